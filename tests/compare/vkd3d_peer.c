/* Translates a DXBC container with vkd3d-shader, at our default bindings, to standard output. */
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vkd3d_shader.h>

static void describe(const scl_resource *resource, struct vkd3d_shader_resource_binding *bindings,
                     struct vkd3d_shader_uav_counter_binding *counters,
                     struct vkd3d_shader_interface_info *interface)
{
    static const enum vkd3d_shader_descriptor_type types[] = {
        ['t'] = VKD3D_SHADER_DESCRIPTOR_TYPE_SRV,
        ['u'] = VKD3D_SHADER_DESCRIPTOR_TYPE_UAV,
        ['b'] = VKD3D_SHADER_DESCRIPTOR_TYPE_CBV,
        ['s'] = VKD3D_SHADER_DESCRIPTOR_TYPE_SAMPLER,
    };
    const scl_register_range *range = resource->registers;
    struct vkd3d_shader_descriptor_binding binding = {resource->set, resource->binding, 1};
    if (range->is_counter)
        counters[interface->uav_counter_count++] = (struct vkd3d_shader_uav_counter_binding){
            range->space, range->first, VKD3D_SHADER_VISIBILITY_ALL, binding, 0};
    else
        bindings[interface->binding_count++] = (struct vkd3d_shader_resource_binding){
            types[(size_t)range->letter],
            range->space,
            range->first,
            VKD3D_SHADER_VISIBILITY_ALL,
            VKD3D_SHADER_BINDING_FLAG_BUFFER | VKD3D_SHADER_BINDING_FLAG_IMAGE,
            binding};
}

static bool translate(const sample *container, const scl_reflection *reflection)
{
    static const enum vkd3d_shader_spirv_extension demote =
        VKD3D_SHADER_SPIRV_EXTENSION_EXT_DEMOTE_TO_HELPER_INVOCATION;
    size_t room = reflection->resource_count + 1;
    struct vkd3d_shader_resource_binding *bindings = checked(calloc(room, sizeof *bindings));
    struct vkd3d_shader_uav_counter_binding *counters = checked(calloc(room, sizeof *counters));
    struct vkd3d_shader_spirv_target_info target = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_SPIRV_TARGET_INFO,
        .environment = VKD3D_SHADER_SPIRV_ENVIRONMENT_VULKAN_1_0,
        .extensions = &demote,
        .extension_count = 1,
    };
    struct vkd3d_shader_interface_info interface = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_INTERFACE_INFO,
        .next = &target,
        .bindings = bindings,
        .uav_counters = counters,
    };
    bool has_arrays = false;
    for (uint32_t i = 0; i < reflection->resource_count; i++) {
        has_arrays |= reflection->resources[i]->count != 1;
        if (reflection->resources[i]->registers)
            describe(reflection->resources[i], bindings, counters, &interface);
    }
    struct vkd3d_shader_compile_info info = {
        .type = VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO,
        .next = &interface,
        .source = {container->code, container->size},
        .source_type = VKD3D_SHADER_SOURCE_DXBC_TPF,
        .target_type = VKD3D_SHADER_TARGET_SPIRV_BINARY,
    };
    struct vkd3d_shader_code out = {0};
    /* Version 1.2 takes a range for its first register, and says nothing. */
    bool succeeded = !has_arrays && vkd3d_shader_compile(&info, &out, NULL) >= 0 &&
                     fwrite(out.code, 1, out.size, stdout) == out.size;
    vkd3d_shader_free_shader_code(&out);
    free(bindings);
    free(counters);
    return succeeded;
}

int main(int argc, char **argv)
{
    if (argc != 2) {
        fputs("usage: vkd3d-peer FILE.dxbc >FILE.spv\n", stderr);
        return 2;
    }
    sample_list files = {0};
    samples_add(&files, argv[1]);
    scl_options *options = options_from("", NULL);
    scl_options_set_reflection(options, true);
    scl_result *ours = scl_compile(files.items->code, files.items->size, argv[1], options);
    bool succeeded =
        scl_result_reflection(ours) && translate(files.items, scl_result_reflection(ours));
    scl_result_free(ours);
    scl_options_free(options);
    samples_free(&files);
    return succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
