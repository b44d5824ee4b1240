/* What is known of one of the program's shaders, and the hashes that name it. */
#ifndef LAYER_LIVE_KNOWN_SHADER_H
#define LAYER_LIVE_KNOWN_SHADER_H

#include "base/table.h"
#include "runtimes/runtimes.h"
#include "state/shader.h"

#include <stdatomic.h>

enum {
    DEBUG_NAME_BYTES = 128
};

typedef struct source_hashes {
    uint64_t source; /* 0 for none */
    uint64_t migoto; /* 0 unless the source is DXBC */
} source_hashes;

typedef struct known_shader {
    table_entry entry; /* the key is the module hash */
    uint64_t hash;     /* the one that a mod should name: its source's, if it has one */
    source_hashes hashes;
    const runtime_origin *origin; /* NULL unless a runtime made it */
    bool has_bytecode;            /* the game's own DXBC can be read */
    scl_language language;
    size_t size;
    const shader *code;             /* NULL unless the device watches */
    const char *_Atomic debug_name; /* printable, or NULL */
    _Atomic uint32_t last_bound;    /* the tick, or 0 */
    struct dumped_shader *dumped;   /* the dump's own, under its lock */
} known_shader;

/* One use of a shader. A SPIR-V module may have several entry points. */
typedef struct shader_use {
    known_shader *shader; /* NULL if the layer has not kept it */
    scl_stage stage;
    const char *entry;
    bool has_siblings;
    bool is_first;   /* of the module's entry points */
    bool is_default; /* of its stage's: the one named main, or else the first */
} shader_use;

/* The program's name for it, or else its runtime's, or "". */
static inline const char *known_shader_name(const known_shader *known)
{
    const char *given = atomic_load(&known->debug_name);
    return given ? given : known->origin ? known->origin->name : "";
}

#endif
