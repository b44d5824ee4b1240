/* Stands in for vkd3d_shader_compile, and gives the DXBC back with an options trailer. vkd3d hands
 * that to Vulkan as if it were SPIR-V, and the layer translates it.
 *
 * Whatever cannot go that way is left to vkd3d's own translator. vkd3d first scans each shader with
 * that translator's reader, so the adapter also answers for the shaders that it cannot read. */
#include "flags.h"
#include "runtimes/container.h"
#include "scan.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>

enum {
    TAG_AND_SIZE_BYTES = 8 /* which start a trailer */
};

static bool is_switched_on(const char *variable)
{
    const char *value = getenv(variable);
    return value && strcmp(value, "1") == 0;
}

/* Flags that the shader already carries go last, so that they win. */
static void copy_own_flags(FILE *out, byte_span rest)
{
    if (rest.size >= TAG_AND_SIZE_BYTES && memcmp(rest.bytes, "SCLO", 4) == 0 &&
        span_word(rest, 1) <= rest.size - TAG_AND_SIZE_BYTES)
        fwrite(rest.bytes + TAG_AND_SIZE_BYTES, 1, span_word(rest, 1), out);
}

static bool add_trailer(const struct vkd3d_shader_compile_info *info, struct vkd3d_shader_code *out)
{
    static const enum vkd3d_shader_visibility visibilities[] = {
        [SCL_STAGE_VERTEX] = VKD3D_SHADER_VISIBILITY_VERTEX,
        [SCL_STAGE_TESS_CONTROL] = VKD3D_SHADER_VISIBILITY_HULL,
        [SCL_STAGE_TESS_EVALUATION] = VKD3D_SHADER_VISIBILITY_DOMAIN,
        [SCL_STAGE_GEOMETRY] = VKD3D_SHADER_VISIBILITY_GEOMETRY,
        [SCL_STAGE_FRAGMENT] = VKD3D_SHADER_VISIBILITY_PIXEL,
        [SCL_STAGE_COMPUTE] = VKD3D_SHADER_VISIBILITY_COMPUTE,
    };
    const byte_span container = container_open(info->source.code, info->source.size);
    size_t size = container.size;
    scl_stage stage = container_stage(container);
    if (stage == SCL_STAGE_UNKNOWN)
        return false;

    /* vkd3d_shader_free_shader_code is free(), which suits this memory. */
    char *bytes = NULL;
    size_t total = 0;
    FILE *stream = open_memstream(&bytes, &total);
    if (!stream)
        return false;
    fwrite(container.bytes, 1, size, stream);
    fwrite("SCLO\0\0\0", 1, TAG_AND_SIZE_BYTES, stream);
    bool is_whole = write_flags(stream, info, visibilities[stage]);
    copy_own_flags(stream, (byte_span){container.bytes + size, info->source.size - size});
    uint32_t length = (uint32_t)((size_t)ftell(stream) - size - TAG_AND_SIZE_BYTES);
    fwrite("\0\0", 1, (0 - length) % 4, stream);
    is_whole &= !ferror(stream);
    if (fclose(stream) != 0 || !is_whole || !bytes) {
        free(bytes);
        return false;
    }
    memcpy(bytes + size + 4, &length, sizeof length);
    *out = (struct vkd3d_shader_code){bytes, total};
    return true;
}

/* RTLD_NEXT would miss a vkd3d that the program opened privately, as Wine does. The caller's own
 * reference keeps the library loaded. */
static void *find_in_vkd3d(const char *name)
{
    void *library = dlopen("libvkd3d-shader.so.1", RTLD_LAZY | RTLD_NOLOAD);
    if (!library)
        return NULL;
    void *function = dlsym(library, name);
    dlclose(library);
    return function;
}

/* With the layer off, the driver would get the DXBC, and crash. */
static bool is_for_the_layer(const struct vkd3d_shader_compile_info *info)
{
    return is_switched_on("ENABLE_LIVESHADER") && !getenv("DISABLE_LIVESHADER") &&
           info->type == VKD3D_SHADER_STRUCTURE_TYPE_COMPILE_INFO &&
           info->source_type == VKD3D_SHADER_SOURCE_DXBC_TPF &&
           info->target_type == VKD3D_SHADER_TARGET_SPIRV_BINARY;
}

__attribute__((visibility("default"))) int
vkd3d_shader_compile(const struct vkd3d_shader_compile_info *compile_info,
                     struct vkd3d_shader_code *out, char **messages)
{
    if (messages)
        *messages = NULL;
    if (is_for_the_layer(compile_info) && add_trailer(compile_info, out))
        return VKD3D_OK;
    PFN_vkd3d_shader_compile compile = (PFN_vkd3d_shader_compile)find_in_vkd3d(__func__);
    return compile ? compile(compile_info, out, messages) : VKD3D_ERROR;
}

__attribute__((visibility("default"))) int
vkd3d_shader_scan(const struct vkd3d_shader_compile_info *compile_info, char **messages)
{
    if (messages)
        *messages = NULL;
    PFN_vkd3d_shader_scan scan = (PFN_vkd3d_shader_scan)find_in_vkd3d(__func__);
    int result = scan ? scan(compile_info, messages) : VKD3D_ERROR;
    return result < 0 && is_for_the_layer(compile_info) && scan_descriptors(compile_info) ? VKD3D_OK
                                                                                          : result;
}
