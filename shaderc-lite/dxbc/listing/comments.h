/* The comments at the head of a listing, where fxc puts signatures and required features. */
#ifndef DXBC_COMMENTS_H
#define DXBC_COMMENTS_H

#include "dxbc/listing/scan.h"
#include "dxbc/read/container.h"

void dxbc_write_comments(text_buffer *out, const dxbc_container *container, dxbc_stage stage);

/* Start one zeroed, but for the first two fields. */
typedef struct comment_reader {
    arena *memory;
    dxbc_container *container;
    dxbc_signature *signature; /* whose heading was the last */
    bool in_rows;
} comment_reader;

/* Reads one comment, from after its slashes. A faulty row of a signature fails the scanner. */
void dxbc_read_comment(comment_reader *reader, scanner *s);

#endif
