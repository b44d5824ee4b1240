/* A shader's code as a program or a file gave it, and what can be told without compiling it. */
#ifndef LAYER_SHADER_H
#define LAYER_SHADER_H

#include "base/table.h"

#include <pthread.h>
#include <shaderc-lite/scl.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

typedef struct shader {
    table_entry entry; /* the key is the hash of the code */
    const char *name;  /* for diagnostics */
    const char *code;
    size_t size;
    size_t header_size; /* of the three words that may come before GLSL text */
    scl_language language;
    scl_stage stage; /* if a header or a file's extension says */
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
    return words[0] == SpvMagicNumber && words[1] != 0;
}

/* Each copies the code, and returns NULL when memory runs out. */
shader *shader_create(pool *memory, const void *code, size_t size);
const shader *shader_intern(shader_store *store, const void *code, size_t size);
void shader_store_destroy(shader_store *store);

/* "GLSL", "DXBC", "SPIR-V" or "unknown". */
const char *language_name(scl_language language);
/* That of a file with the code as it was given. */
const char *shader_extension(const shader *code, scl_stage stage);

static inline VkShaderStageFlags stage_to_bit(scl_stage stage)
{
    return stage == SCL_STAGE_UNKNOWN ? 0 : 1U << stage;
}

#endif
