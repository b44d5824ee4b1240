/* Writes each shader to the dump folder. The program's thread only leaves word; a thread of the
 * layer's writes the files. */
#ifndef LAYER_LIVE_DUMP_H
#define LAYER_LIVE_DUMP_H

#include "known_shader.h"
#include "live.h"

/* NULL when memory runs out. After that nothing here can fail a program's call. */
struct dump *dump_create(live *owner);
/* Writes all that is left, and ends the thread. It waits for at most that long; with 0, for ever.
 */
void dump_finish(struct dump *state, unsigned seconds);
void dump_destroy(struct dump *state);

typedef enum dump_occasion {
    DUMP_FOR_MODULE, /* code whose stage is unknown waits for it */
    DUMP_FOR_FAULTY_MODULE,
    DUMP_FOR_PIPELINE, /* the caller adds its row to the index */
} dump_occasion;

/* `code` may be NULL if the shader has been given here before. */
void dump_shader(struct dump *state, known_shader *known, const shader *code, scl_stage stage,
                 dump_occasion occasion);

/* A pipeline, as the index shows it. */
typedef struct dump_user {
    uint64_t id;
    const char *name; /* may be NULL */
} dump_user;

/* Adds a row to the index. `stage` may be unknown, and `user` NULL. */
void dump_list(struct dump *state, known_shader *known, scl_stage stage, const dump_user *user);

#endif
