/* One call of each translator, as a program that already has it set up would make it. */
#include "bench.h"

#include <shaderc/shaderc.h>
#include <string.h>
#include <vkd3d_shader.h>

static const shaderc_shader_kind shaderc_kinds[] = {
    [SCL_STAGE_VERTEX] = shaderc_vertex_shader,
    [SCL_STAGE_TESS_CONTROL] = shaderc_tess_control_shader,
    [SCL_STAGE_TESS_EVALUATION] = shaderc_tess_evaluation_shader,
    [SCL_STAGE_GEOMETRY] = shaderc_geometry_shader,
    [SCL_STAGE_FRAGMENT] = shaderc_fragment_shader,
    [SCL_STAGE_COMPUTE] = shaderc_compute_shader,
    [SCL_STAGE_TASK] = shaderc_task_shader,
    [SCL_STAGE_MESH] = shaderc_mesh_shader,
    [SCL_STAGE_RAY_GENERATION] = shaderc_raygen_shader,
    [SCL_STAGE_ANY_HIT] = shaderc_anyhit_shader,
    [SCL_STAGE_CLOSEST_HIT] = shaderc_closesthit_shader,
    [SCL_STAGE_MISS] = shaderc_miss_shader,
    [SCL_STAGE_INTERSECTION] = shaderc_intersection_shader,
    [SCL_STAGE_CALLABLE] = shaderc_callable_shader,
};

scl_stage stage_of_path(const char *path)
{
    const char *end = path + strlen(path);
    if (end - path > 5 && strcmp(end - 5, ".glsl") == 0)
        end -= 5;
    const char *dot = memrchr(path, '.', (size_t)(end - path));
    for (scl_stage stage = 0; dot && stage < (scl_stage)COUNT_OF(shaderc_kinds); stage++) {
        const char *extension = scl_stage_extension(stage);
        if (dot + 1 + strlen(extension) == end &&
            memcmp(dot + 1, extension, strlen(extension)) == 0)
            return stage;
    }
    return SCL_STAGE_UNKNOWN;
}

static size_t keep(spirv *kept, const void *bytes, size_t size)
{
    if (kept && size) {
        kept->words = memcpy(reallocate(NULL, size), bytes, size);
        kept->count = size / sizeof(uint32_t);
    }
    return size;
}

size_t translate_with(const scl_options *options, const shader *input, spirv *kept)
{
    scl_result *result = scl_compile(input->code, input->size, input->path, options);
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    size_t size = words ? keep(kept, words, count * sizeof *words) : 0;
    scl_result_free(result);
    return size;
}

static size_t translate_with_vkd3d(const shader *input, spirv *kept)
{
    static const struct vkd3d_shader_compile_option strip = {
        VKD3D_SHADER_COMPILE_OPTION_STRIP_DEBUG, 1};
    struct vkd3d_shader_compile_info info = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
        .source = {input->code, input->size},
        .source_type = VKD3D_SHADER_SOURCE_DXBC_TPF,
        .target_type = VKD3D_SHADER_TARGET_SPIRV_BINARY,
        .options = &strip,
        .option_count = 1,
    };
    struct vkd3d_shader_code out = {0};
    if (vkd3d_shader_compile(&info, &out, NULL) < 0)
        return 0;
    size_t size = keep(kept, out.code, out.size);
    vkd3d_shader_free_shader_code(&out);
    return size;
}

static size_t translate_with_shaderc(const shader *input, spirv *kept)
{
    static shaderc_compiler_t compiler;
    static shaderc_compile_options_t options;
    if (!compiler) {
        compiler = shaderc_compiler_initialize();
        options = shaderc_compile_options_initialize();
        shaderc_compile_options_set_optimization_level(options, shaderc_optimization_level_zero);
        shaderc_compile_options_set_auto_bind_uniforms(options, true);
        shaderc_compile_options_set_auto_map_locations(options, true);
    }
    shaderc_compile_options_set_target_env(options, shaderc_target_env_vulkan,
                                           shaderc_env_version_vulkan_1_0 | input->peer_vulkan_minor
                                                                                << 12);
    scl_stage stage = stage_of_path(input->path);
    shaderc_shader_kind kind =
        stage == SCL_STAGE_UNKNOWN ? shaderc_glsl_infer_from_source : shaderc_kinds[stage];
    shaderc_compilation_result_t result = shaderc_compile_into_spv(
        compiler, input->code, input->size, kind, input->path, "main", options);
    size_t size = 0;
    if (shaderc_result_get_compilation_status(result) == shaderc_compilation_status_success)
        size = keep(kept, shaderc_result_get_bytes(result), shaderc_result_get_length(result));
    shaderc_result_release(result);
    return size;
}

size_t translate(translator which, const shader *input, spirv *kept)
{
    if (which == OURS)
        return translate_with(NULL, input, kept);
    return input->language == SCL_LANGUAGE_DXBC ? translate_with_vkd3d(input, kept)
                                                : translate_with_shaderc(input, kept);
}
