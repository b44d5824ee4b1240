/* What is known of the runtimes that turn a game's shaders into SPIR-V: which one made a module,
 * from what source, and how another shader can take that module's place. The code that these
 * functions are given must be aligned, but need not be valid. */
#ifndef LAYER_RUNTIMES_RUNTIMES_H
#define LAYER_RUNTIMES_RUNTIMES_H

#include "base/pool.h"

#include <shaderc-lite/scl.h>

typedef enum runtime_kind {
    RUNTIME_NONE,
    RUNTIME_DXVK_2, /* Direct3D 10 and 11 */
    RUNTIME_DXVK_3,
    RUNTIME_DXVK_DIRECT3D_9,
    RUNTIME_VKD3D_PROTON,
} runtime_kind;

enum {
    RUNTIME_NAME_BYTES = 96,
    RUNTIME_LOCATIONS = 32, /* of a stage's inputs */
};

typedef struct runtime_origin {
    runtime_kind runtime;
    scl_stage stage;
    /* The source is DXBC that the runtime can dump, and overrides are in Direct3D's terms. If not,
     * the name is all that there is to hash, and overrides are in the terms of one of its modules.
     */
    bool has_dxbc;
    bool has_stream_output;
    /* The runtime's name for the source: letters, digits, '_' and '.', and never a '.' first. */
    char name[RUNTIME_NAME_BYTES];
} runtime_origin;

/* False, with a zeroed origin, if no known runtime named the module's source. It stops before the
 * functions, and allocates nothing. */
bool runtime_identify(const uint32_t *words, size_t word_count, runtime_origin *origin);
/* "DXVK 2" and so on. */
const char *runtime_name(runtime_kind runtime);

/* The game's DXBC, up to its declared size, from the folder that DXVK_SHADER_DUMP_PATH names. NULL
 * if it is not there, or is not that shader. */
const void *runtime_read_source(pool *memory, const runtime_origin *origin, size_t *size);

enum {
    RUNTIME_SOURCE_NAMES = 2
};

/* The name that each runtime which takes DXBC would give it. Returns how many there are: none if it
 * is no container. */
size_t runtime_source_names(const void *dxbc, size_t size,
                            char names[RUNTIME_SOURCE_NAMES][RUNTIME_NAME_BYTES]);

/* Where the origin has no DXBC, the fit is by name: it suits GLSL that was made from any module of
 * the same source. */
typedef struct fit_request {
    const uint32_t *words; /* the runtime's module */
    size_t word_count;
    const runtime_origin *origin;
    scl_stage stage;
    const char *entry;
    const void *source; /* the game's DXBC, or NULL */
    size_t source_size;
    bool compiles_source; /* what will be compiled is that DXBC itself, and no override */
    /* For each location, a bit for each component that the stage before writes; NULL if that is not
     * known. An override's other inputs then read as zero, as in Direct3D. */
    const uint8_t *supplied;
} fit_request;

/* Specialisation constants keep the runtime's ids, so one fit serves every pipeline that has the
 * module, and the stage's VkSpecializationInfo goes down as it is. */
typedef struct fit_outcome {
    const scl_fit *fit;  /* for scl_options_set_fit, or NULL */
    const char *refusal; /* if it is NULL: why, with no capital or full stop */
    bool needs_source;   /* it was refused only because the request has no DXBC */
} fit_outcome;

/* The outcome lives in the pool, and points into nothing of the request. */
fit_outcome runtime_fit(pool *memory, const fit_request *request);
/* For GLSL with the default bindings, in place of DXBC that the program passed with flags that move
 * them. `original` is that DXBC's result, with SPIR-V and reflection. */
fit_outcome runtime_fit_to_translation(pool *memory, const scl_result *original);

#endif
