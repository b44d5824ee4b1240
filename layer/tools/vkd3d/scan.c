/* Describes a shader's descriptors to vkd3d, from our own reflection. */
#include "scan.h"

#include <shaderc-lite/scl.h>
#include <stdlib.h>

static enum vkd3d_shader_resource_type shape_of(const scl_resource *resource)
{
    static const enum vkd3d_shader_resource_type textures[][2] = {
        [SCL_DIMENSION_1D] = {VKD3D_SHADER_RESOURCE_TEXTURE_1D,
                              VKD3D_SHADER_RESOURCE_TEXTURE_1DARRAY},
        [SCL_DIMENSION_2D] = {VKD3D_SHADER_RESOURCE_TEXTURE_2D,
                              VKD3D_SHADER_RESOURCE_TEXTURE_2DARRAY},
        [SCL_DIMENSION_3D] = {VKD3D_SHADER_RESOURCE_TEXTURE_3D},
        [SCL_DIMENSION_CUBE] = {VKD3D_SHADER_RESOURCE_TEXTURE_CUBE,
                                VKD3D_SHADER_RESOURCE_TEXTURE_CUBEARRAY},
    };
    if (resource->kind == SCL_RESOURCE_SAMPLER)
        return VKD3D_SHADER_RESOURCE_NONE;
    if (resource->multisampled)
        return resource->arrayed ? VKD3D_SHADER_RESOURCE_TEXTURE_2DMSARRAY
                                 : VKD3D_SHADER_RESOURCE_TEXTURE_2DMS;
    bool is_image = resource->kind == SCL_RESOURCE_SAMPLED_IMAGE ||
                    resource->kind == SCL_RESOURCE_STORAGE_IMAGE;
    return is_image ? textures[resource->dimension][resource->arrayed]
                    : VKD3D_SHADER_RESOURCE_BUFFER;
}

/* Reflection does not say which views are read, or which samplers compare. libvkd3d reads neither.
 */
static struct vkd3d_shader_descriptor_info describe(const scl_resource *resource)
{
    const scl_register_range *range = resource->registers;
    scl_type_kind kind = resource->type ? resource->type->kind : SCL_TYPE_UINT;
    return (struct vkd3d_shader_descriptor_info){
        .type = range->letter == 't'   ? VKD3D_SHADER_DESCRIPTOR_TYPE_SRV
                : range->letter == 'u' ? VKD3D_SHADER_DESCRIPTOR_TYPE_UAV
                : range->letter == 'b' ? VKD3D_SHADER_DESCRIPTOR_TYPE_CBV
                                       : VKD3D_SHADER_DESCRIPTOR_TYPE_SAMPLER,
        .register_space = range->space,
        .register_index = range->first,
        .resource_type = shape_of(resource),
        .resource_data_type = kind == SCL_TYPE_FLOAT ? VKD3D_SHADER_RESOURCE_DATA_FLOAT
                              : kind == SCL_TYPE_INT ? VKD3D_SHADER_RESOURCE_DATA_INT
                                                     : VKD3D_SHADER_RESOURCE_DATA_UINT,
        .flags = range->letter == 'u' ? VKD3D_SHADER_DESCRIPTOR_INFO_FLAG_UAV_READ : 0,
        .count = resource->count ? resource->count : ~0U,
    };
}

/* vkd3d_shader_free_scan_descriptor_info is free(), which suits this memory. */
static bool fill(const scl_reflection *reflection, struct vkd3d_shader_scan_descriptor_info *out)
{
    out->descriptor_count = 0;
    out->descriptors = calloc(reflection->resource_count + 1, sizeof *out->descriptors);
    for (uint32_t i = 0; out->descriptors && i < reflection->resource_count; i++) {
        const scl_resource *resource = reflection->resources[i];
        /* A counter comes straight after its view. */
        if (resource->registers && resource->registers->is_counter)
            out->descriptors[out->descriptor_count - 1].flags |=
                VKD3D_SHADER_DESCRIPTOR_INFO_FLAG_UAV_COUNTER;
        else if (resource->registers)
            out->descriptors[out->descriptor_count++] = describe(resource);
    }
    return out->descriptors != NULL;
}

bool scan_descriptors(const struct vkd3d_shader_compile_info *info)
{
    struct vkd3d_shader_scan_descriptor_info *out = (void *)info->next;
    if (!out || out->type != VKD3D_SHADER_STRUCTURE_TYPE_SCAN_DESCRIPTOR_INFO || out->next)
        return false;
    scl_options *options = scl_options_create(NULL);
    if (!options)
        return false;
    scl_options_set_reflection(options, true);
    /* The bindings are of no interest here, and this far apart they cannot clash. */
    scl_options_parse(options,
                      "-fsyntax-only -fvk-s-shift 800000000 all -fvk-b-shift 1600000000 all "
                      "-fvk-u-shift 2400000000 all --counter-shift 3200000000 all");
    scl_result *result = scl_compile(info->source.code, info->source.size, NULL, options);
    const scl_reflection *reflection = scl_result_reflection(result);
    bool succeeded =
        reflection && scl_result_language(result) == SCL_LANGUAGE_DXBC && fill(reflection, out);
    scl_result_free(result);
    scl_options_free(options);
    return succeeded;
}
