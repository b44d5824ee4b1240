/* A shader's code as a program or a file gave it, and what can be told without compiling it. */
#include "shader.h"

#include <inttypes.h>

static const VkShaderStageFlagBits stage_bits[] = {
    [SCL_STAGE_VERTEX] = VK_SHADER_STAGE_VERTEX_BIT,
    [SCL_STAGE_TESS_CONTROL] = VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
    [SCL_STAGE_TESS_EVALUATION] = VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
    [SCL_STAGE_GEOMETRY] = VK_SHADER_STAGE_GEOMETRY_BIT,
    [SCL_STAGE_FRAGMENT] = VK_SHADER_STAGE_FRAGMENT_BIT,
    [SCL_STAGE_COMPUTE] = VK_SHADER_STAGE_COMPUTE_BIT,
    [SCL_STAGE_TASK] = VK_SHADER_STAGE_TASK_BIT_EXT,
    [SCL_STAGE_MESH] = VK_SHADER_STAGE_MESH_BIT_EXT,
    [SCL_STAGE_RAY_GENERATION] = VK_SHADER_STAGE_RAYGEN_BIT_KHR,
    [SCL_STAGE_ANY_HIT] = VK_SHADER_STAGE_ANY_HIT_BIT_KHR,
    [SCL_STAGE_CLOSEST_HIT] = VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR,
    [SCL_STAGE_MISS] = VK_SHADER_STAGE_MISS_BIT_KHR,
    [SCL_STAGE_INTERSECTION] = VK_SHADER_STAGE_INTERSECTION_BIT_KHR,
    [SCL_STAGE_CALLABLE] = VK_SHADER_STAGE_CALLABLE_BIT_KHR,
};

scl_stage stage_from_bit(uint32_t bit)
{
    for (size_t stage = 0; stage < COUNT_OF(stage_bits); stage++)
        if (stage_bits[stage] == bit)
            return (scl_stage)stage;
    return SCL_STAGE_UNKNOWN;
}

VkShaderStageFlags stage_to_bit(scl_stage stage)
{
    return stage == SCL_STAGE_UNKNOWN ? 0 : stage_bits[stage];
}

static const struct {
    char name[8];
    char extension[8];
} languages[] = {
    [SCL_LANGUAGE_UNKNOWN] = {"unknown", "bin"}, [SCL_LANGUAGE_GLSL] = {"GLSL", ""},
    [SCL_LANGUAGE_DXBC] = {"DXBC", "dxbc"},      [SCL_LANGUAGE_DXBC_LISTING] = {"DXBC", "asm"},
    [SCL_LANGUAGE_SPIRV] = {"SPIR-V", "spv"},
};

const char *language_name(scl_language language)
{
    return languages[language].name;
}

const char *shader_extension(const shader *code, scl_stage stage)
{
    return code->language == SCL_LANGUAGE_GLSL ? scl_stage_extension(stage)
                                               : languages[code->language].extension;
}

static shader *create(pool *memory, const char *code, size_t size, uint64_t hash)
{
    shader *made = POOL_NEW(memory, shader, 1);
    if (!made)
        return NULL;
    *made =
        (shader){.entry.key = hash, .size = size, .given_size = size, .stage = SCL_STAGE_UNKNOWN};
    uint32_t header[3] = {0};
    if (size >= sizeof header)
        memcpy(header, code, sizeof header);
    if (header[0] == SPIRV_MAGIC && header[1] == 0) {
        made->has_header = true;
        made->stage = stage_from_bit(header[2]);
        made->size -= sizeof header;
        code += sizeof header;
    }
    made->code = pool_copy(memory, code, made->size);
    if (!made->code)
        return NULL;
    made->language = scl_detect_language(made->code, made->size);
    /* What only looks like SPIR-V goes to the compiler, which says what is wrong with it. */
    if (made->language == SCL_LANGUAGE_SPIRV && (made->has_header || !is_spirv(code, size)))
        made->language = SCL_LANGUAGE_UNKNOWN;
    made->name =
        pool_printf(memory, "%016" PRIx64 ".%s", hash, shader_extension(made, made->stage));
    return made->name ? made : NULL;
}

shader *shader_create(pool *memory, const void *code, size_t size)
{
    return create(memory, code, size, hash_bytes(code, size, 0));
}

const shader *shader_intern(shader_store *store, const void *code, size_t size)
{
    uint64_t hash = hash_bytes(code, size, 0);
    pthread_mutex_lock(&store->lock);
    shader *found = (shader *)table_find(&store->by_hash, hash);
    if (!found) {
        found = create(&store->by_hash.memory, code, size, hash);
        if (found)
            table_add(&store->by_hash, &found->entry);
    }
    pthread_mutex_unlock(&store->lock);
    return found;
}

void shader_store_destroy(shader_store *store)
{
    table_release(&store->by_hash);
    pthread_mutex_destroy(&store->lock);
}
