/* Writes each shader to the dump folder, and lists it in the folder's index. */
#ifndef LAYER_LIVE_DUMP_H
#define LAYER_LIVE_DUMP_H

#include "layer.h"

/* NULL when memory runs out. After that nothing here can fail a program's call. */
struct dump *dump_create(void);
void dump_destroy(struct dump *state);

/* A pipeline, as the index shows it. */
typedef struct dump_user {
    uint64_t id;
    const char *name; /* may be NULL */
} dump_user;

/* `stage` may be unknown, and `user` NULL. A `name` that is not NULL stays with the shader. */
void dump_shader(layer_device *device, const shader *code, scl_stage stage, const char *name,
                 const dump_user *user);

#endif
