/* A shader's code as a program or a file gave it, and what can be told without compiling it. */
#ifndef LAYER_STATE_SHADER_H
#define LAYER_STATE_SHADER_H

#include "base/pool.h"

#include <shaderc-lite/scl.h>
#include <spirv/unified1/spirv.h>
#include <string.h>

typedef struct shader {
    uint64_t hash;
    const char *name; /* for diagnostics */
    const char *code;
    size_t size;
    size_t header_size; /* of the three words that may come before GLSL text */
    scl_language language;
    scl_stage stage; /* if a header or a file's extension says */
} shader;

/* A version of 0 marks the header before GLSL text, and fewer than five words are no module. */
static inline bool is_spirv(const void *code, size_t size)
{
    uint32_t words[2];
    if (size < 5 * sizeof(uint32_t))
        return false;
    memcpy(words, code, sizeof words);
    return words[0] == SpvMagicNumber && words[1] != 0;
}

/* Each returns NULL when memory runs out. The first borrows the code, and the second copies it. */
shader *shader_describe(pool *memory, const void *code, size_t size);
shader *shader_copy(pool *memory, const shader *original);

/* "GLSL", "DXBC", "SPIR-V" or "unknown". */
const char *language_name(scl_language language);
/* That of a file with the code as it was given. */
const char *shader_extension(const shader *code, scl_stage stage);

static inline VkShaderStageFlags stage_to_bit(scl_stage stage)
{
    return stage == SCL_STAGE_UNKNOWN ? 0 : 1U << stage;
}

#endif
