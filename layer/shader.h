/* A shader's code as a program or a file gave it, and what can be told without compiling it. */
#ifndef LAYER_SHADER_H
#define LAYER_SHADER_H

#include "table.h"

#include <pthread.h>
#include <shaderc-lite/scl.h>
#include <string.h>

#define SPIRV_MAGIC UINT32_C(0x07230203)

typedef struct shader {
    table_entry entry; /* the key is the hash of all that was given */
    const char *name;  /* for diagnostics */
    const char *code;  /* after any three-word header */
    size_t size;
    size_t given_size;
    scl_language language;
    scl_stage stage; /* if a header or a file's extension says */
    bool has_header;
} shader;

/* Dumping and overriding keep one copy of each shader for as long as the device lives. */
typedef struct shader_store {
    pthread_mutex_t lock;
    table by_hash;
} shader_store;

/* A version of 0 marks the header before GLSL text, and fewer than five words are no module. */
static inline bool is_spirv(const void *code, size_t size)
{
    uint32_t words[2];
    if (size < 5 * sizeof(uint32_t))
        return false;
    memcpy(words, code, sizeof words);
    return words[0] == SPIRV_MAGIC && words[1] != 0;
}

/* Each copies the code, and returns NULL when memory runs out. */
shader *shader_create(pool *memory, const void *code, size_t size);
const shader *shader_intern(shader_store *store, const void *code, size_t size);
void shader_store_destroy(shader_store *store);

/* "GLSL", "DXBC", "SPIR-V" or "unknown". */
const char *language_name(scl_language language);
/* That of a file with the code as it was given. */
const char *shader_extension(const shader *code, scl_stage stage);

scl_stage stage_from_bit(uint32_t bit);
VkShaderStageFlags stage_to_bit(scl_stage stage);

#endif
