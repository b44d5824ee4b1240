/* A whole listing, and the places in it that diagnostics and -g point to. */
#ifndef DXBC_LISTING_H
#define DXBC_LISTING_H

#include "dxbc/read/program.h"

/* A comment that starts so gives the exact tokens of the next instruction. */
#define ENCODING_COMMENT "// encoded as"
#define OPTIONS_PRAGMA "#pragma liveshader"

typedef struct listing_line {
    source_location location; /* of the first instruction on it */
    uint32_t number;
    uint32_t start; /* of its instruction, in the text */
    uint32_t column;
} listing_line;

typedef struct dxbc_listing {
    context *ctx;
    /* What to list when a place is first needed, unless the shader came as text. */
    const dxbc_container *container;

    const char *text;
    uint32_t size;
    VECTOR(listing_line) lines;
} dxbc_listing;

/* Makes the listing the context's source of places. */
dxbc_listing *dxbc_create_listing(context *ctx);
/* The one that the context has, or NULL. */
dxbc_listing *dxbc_current_listing(const context *ctx);
/* Fills in the text, unless it is there. */
void dxbc_complete_listing(dxbc_listing *listing);

#endif
