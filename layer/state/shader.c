/* A shader's code as a program or a file gave it, and what can be told without compiling it. */
#include "shader.h"

#include "base/table.h"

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

shader *shader_describe(pool *memory, const void *code, size_t size)
{
    shader made = {.hash = hash_bytes(code, size, 0), .code = code, .size = size};
    made.header_size = scl_detect_header(code, size, &made.stage);
    made.language = scl_detect_language(code, size);
    /* What only looks like SPIR-V goes to the compiler, which says what is wrong with it. */
    if (made.language == SCL_LANGUAGE_SPIRV && !is_spirv(code, size))
        made.language = SCL_LANGUAGE_UNKNOWN;
    made.name =
        pool_printf(memory, "%016" PRIx64 ".%s", made.hash, shader_extension(&made, made.stage));
    return made.name ? pool_copy(memory, &made, sizeof made) : NULL;
}

shader *shader_copy(pool *memory, const shader *original)
{
    shader made = *original;
    made.code = pool_copy(memory, original->code, original->size);
    made.name = pool_copy_string(memory, original->name);
    return made.code && made.name ? pool_copy(memory, &made, sizeof made) : NULL;
}
