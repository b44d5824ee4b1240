/* Spells what vkd3d asks of its translator as our flags.
 *
 * In vkd3d's lists the first entry that fits wins, and in ours the last, so they go in reverse. */
#include "flags.h"

#include <string.h>

/* How every struct in vkd3d's chain starts. */
typedef struct chain_link {
    enum vkd3d_shader_structure_type type;
    const void *next;
} chain_link;

static bool is_visible(enum vkd3d_shader_visibility visibility, enum vkd3d_shader_visibility stage)
{
    return visibility == VKD3D_SHADER_VISIBILITY_ALL || visibility == stage;
}

static bool write_binding(FILE *out, const char *flag, char letter, unsigned number, unsigned space,
                          const struct vkd3d_shader_descriptor_binding *binding)
{
    fprintf(out, "%s %c%u %u %u %u\n", flag, letter, number, space, binding->binding, binding->set);
    return binding->count <= 1;
}

static bool write_resource(FILE *out, const struct vkd3d_shader_resource_binding *resource)
{
    static const char letters[] = {
        [VKD3D_SHADER_DESCRIPTOR_TYPE_SRV] = 't',
        [VKD3D_SHADER_DESCRIPTOR_TYPE_UAV] = 'u',
        [VKD3D_SHADER_DESCRIPTOR_TYPE_CBV] = 'b',
        [VKD3D_SHADER_DESCRIPTOR_TYPE_SAMPLER] = 's',
    };
    if ((size_t)resource->type >= sizeof letters)
        return false;
    /* A root signature does not say what a t or u register holds, so vkd3d binds it both ways. */
    char letter = letters[resource->type];
    bool is_for_buffers =
        (letter == 't' || letter == 'u') && !(resource->flags & VKD3D_SHADER_BINDING_FLAG_IMAGE);
    return write_binding(out, is_for_buffers ? "--bind-buffer" : "-fvk-bind-register", letter,
                         resource->register_index, resource->register_space, &resource->binding);
}

static bool write_interface(FILE *out, const struct vkd3d_shader_interface_info *info,
                            enum vkd3d_shader_visibility stage)
{
    bool is_whole = info->combined_sampler_count == 0;
    for (unsigned i = info->binding_count; i--;)
        if (is_visible(info->bindings[i].shader_visibility, stage))
            is_whole &= write_resource(out, &info->bindings[i]);
    for (unsigned i = info->uav_counter_count; i--;) {
        const struct vkd3d_shader_uav_counter_binding *counter = &info->uav_counters[i];
        if (is_visible(counter->shader_visibility, stage))
            is_whole &= write_binding(out, "--bind-counter", 'u', counter->register_index,
                                      counter->register_space, &counter->binding) &&
                        counter->offset == 0;
    }
    for (unsigned i = info->push_constant_buffer_count; i--;) {
        const struct vkd3d_shader_push_constant_buffer *buffer = &info->push_constant_buffers[i];
        if (is_visible(buffer->shader_visibility, stage) && buffer->size)
            fprintf(out, "--push-constants b%u %u %u %u\n", buffer->register_index,
                    buffer->register_space, buffer->offset, buffer->size);
    }
    return is_whole;
}

static bool write_stream_output(FILE *out, const struct vkd3d_shader_transform_feedback_info *info)
{
    for (unsigned i = 0; i < info->element_count; i++) {
        const struct vkd3d_shader_transform_feedback_element *element = &info->elements[i];
        const char *semantic = element->semantic_name ? element->semantic_name : "-";
        if (!*semantic || strpbrk(semantic, "\" \t\r\n\v\f\\"))
            return false;
        fprintf(out, "--stream-output %u %s %u %u %u %u\n", element->stream_index, semantic,
                element->semantic_index, element->component_index, element->component_count,
                element->output_slot);
    }
    for (unsigned i = 0; i < info->buffer_stride_count; i++)
        fprintf(out, "--stream-stride %u %u\n", i, info->buffer_strides[i]);
    return true;
}

static void write_swizzle(FILE *out, unsigned target, unsigned swizzle)
{
    fprintf(out, "--output-swizzle %u ", target);
    for (unsigned i = 0; i < 4; i++)
        fputc("rgba"[swizzle >> VKD3D_SHADER_SWIZZLE_SHIFT(i) & 3], out);
    fputc('\n', out);
}

static bool write_target(FILE *out, const struct vkd3d_shader_spirv_target_info *info)
{
    if (info->environment == VKD3D_SHADER_SPIRV_ENVIRONMENT_OPENGL_4_5 ||
        (info->entry_point && strcmp(info->entry_point, "main") != 0))
        return false;
    for (unsigned i = 0; i < info->extension_count; i++)
        if (info->extensions[i] == VKD3D_SHADER_SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION)
            fputs("--feature=shaderDemoteToHelperInvocation\n", out);
    for (unsigned i = 0; i < info->parameter_count; i++) {
        const struct vkd3d_shader_parameter *parameter = &info->parameters[i];
        if (parameter->name != VKD3D_SHADER_PARAMETER_NAME_RASTERIZER_SAMPLE_COUNT ||
            parameter->type != VKD3D_SHADER_PARAMETER_TYPE_IMMEDIATE_CONSTANT)
            return false;
        if (parameter->u.immediate_constant.u.u32)
            fprintf(out, "--sample-count=%u\n", parameter->u.immediate_constant.u.u32);
    }
    if (info->dual_source_blending)
        fputs("--dual-source-blend\n", out);
    for (unsigned i = 0; i < info->output_swizzle_count; i++)
        if (info->output_swizzles[i] != VKD3D_SHADER_NO_SWIZZLE)
            write_swizzle(out, i, info->output_swizzles[i]);
    return true;
}

static bool write_link(FILE *out, const void *link, enum vkd3d_shader_visibility stage)
{
    switch (((const chain_link *)link)->type) {
    case VKD3D_SHADER_STRUCTURE_TYPE_INTERFACE_INFO:
        return write_interface(out, link, stage);
    case VKD3D_SHADER_STRUCTURE_TYPE_TRANSFORM_FEEDBACK_INFO:
        return write_stream_output(out, link);
    case VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO:
        return write_target(out, link);
    default:
        return false;
    }
}

/* Of vkd3d's options, only the one for storage buffers changes what a shader is bound to. */
static bool has_default_options(const struct vkd3d_shader_compile_info *info)
{
    for (unsigned i = 0; i < info->option_count; i++)
        if (info->options[i].name != VKD3D_SHADER_COMPILE_OPTION_STRIP_DEBUG &&
            info->options[i].name != VKD3D_SHADER_COMPILE_OPTION_FORMATTING &&
            (info->options[i].name != VKD3D_SHADER_COMPILE_OPTION_BUFFER_UAV ||
             info->options[i].value != VKD3D_SHADER_COMPILE_OPTION_BUFFER_UAV_STORAGE_TEXEL_BUFFER))
            return false;
    return true;
}

bool write_flags(FILE *out, const struct vkd3d_shader_compile_info *info,
                 enum vkd3d_shader_visibility stage)
{
    /* With no binding table, the caller is a tool that wants SPIR-V, and not a Vulkan program. */
    bool has_interface = false;
    fputs("--texel-buffers --texel-counters\n", out);
    for (const chain_link *link = info->next; link; link = link->next) {
        if (!write_link(out, link, stage))
            return false;
        has_interface |= link->type == VKD3D_SHADER_STRUCTURE_TYPE_INTERFACE_INFO;
    }
    return has_interface && has_default_options(info);
}
