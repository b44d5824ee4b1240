/* What the layer's tests share: a folder to edit in, compiling, and waiting. */
#ifndef TESTS_LAYER_SUPPORT_H
#define TESTS_LAYER_SUPPORT_H

#include "unit.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    MOST_TRIES = 30000 /* it only keeps a failure from hanging */
};

/* Repeats the statement until the condition holds. */
#define UNTIL(condition, statement)                         \
    for (int tries = 0; statement, !(condition); tries++) { \
        if (tries == MOST_TRIES)                            \
            fail_msg("never came true: %s", #condition);    \
        pause_for(2);                                       \
    }

void pause_for(long milliseconds);

typedef struct code {
    const void *bytes;
    size_t size;
} code;

/* All that these return lasts until workspace_close. */
code text(const char *source);
code formatted(const char *format, ...) __attribute__((format(printf, 1, 2)));
uint64_t hash_of(code content);
uint64_t migoto_hash(code container);
/* The SPIR-V, or what the flags ask for. */
code compiled(const char *source, const char *flags);
/* FOLDER/HASH.EXTENSION, where the folder is "edits" or "dump". */
const char *file_for(const char *folder, code original, const char *extension);
const char *workspace_path(const char *name);
/* `bytes` is NULL if there is no such file. */
code read_file(const char *path);

/* Makes the folder, and saves by renaming, so that the file is never seen half written. */
void save(const char *path, code content);

/* Makes an empty folder with "edits" in it, and clears the layer's settings. */
void workspace_open(void);
void workspace_close(void);
/* These set the environment for the next instance. */
void use_dump(void);
void use_overrides(bool watch);

/* Takes what is written to stderr between the two calls. */
void capture_stderr(void);
const char *captured_stderr(void);

#endif
