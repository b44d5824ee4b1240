/* The dump's index.tsv. Rows are only ever added, so processes can share the file. */
#ifndef LAYER_LIVE_DUMP_INDEX_H
#define LAYER_LIVE_DUMP_INDEX_H

#include "known_shader.h"

#include <sys/types.h>

typedef struct index_row {
    const known_shader *known;
    scl_stage stage;
    bool has_pipeline;
    uint64_t pipeline;
    const char *pipeline_name; /* may be NULL */
} index_row;

typedef struct index_line {
    struct index_line *next;
    char text[];
} index_line;

/* Rows that wait to be written. All zero is none. */
typedef struct index_rows {
    index_line *first;
    index_line *last;
    table seen;
} index_rows;

/* False if it was added before. */
bool index_rows_add(index_rows *rows, const index_row *row);
index_line *index_rows_take(index_rows *rows);
void index_rows_release(index_rows *rows);

typedef struct index_file {
    int file; /* -1 until it is opened */
    off_t read;
    table lines;        /* their hashes, whichever process wrote them */
    bool is_locked_out; /* another process would not let go of the lock */
} index_file;

/* Writes the lines that the file lacks, and frees them. Returns 0, or a value of errno. */
int index_append(index_file *index, const char *folder, index_line *lines);
void index_close(index_file *index);

#endif
