/* A shader's code as a program or a file gave it, and what can be told without compiling it. */
#include "shader.h"

#include <inttypes.h>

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
    *made = (shader){.entry.key = hash, .code = pool_copy(memory, code, size), .size = size};
    if (!made->code)
        return NULL;
    made->header_size = scl_detect_header(code, size, &made->stage);
    made->language = scl_detect_language(code, size);
    /* What only looks like SPIR-V goes to the compiler, which says what is wrong with it. */
    if (made->language == SCL_LANGUAGE_SPIRV && !is_spirv(code, size))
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
