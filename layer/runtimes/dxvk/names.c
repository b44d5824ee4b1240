/* DXVK: how it names a shader, and where it dumps one. */
#include "base/files.h"
#include "runtimes/container.h"
#include "runtimes/known.h"
#include "runtimes/sha1.h"
#include "runtimes/wine_path.h"

#include <stdio.h>
#include <stdlib.h>

static const struct stage_prefixes {
    char version_2[5];
    char version_3[5];
} prefixes[SCL_STAGE_COMPUTE + 1] = {
    {"VS_", "vs."}, {"TCS_", "tcs."}, {"TES_", "tes."},
    {"GS_", "gs."}, {"FS_", "fs."},   {"CS_", "cs."},
};

static bool is_prefix_and_hash(const char *name, const char *prefix, size_t bytes)
{
    size_t length = strlen(prefix);
    return strncmp(name, prefix, length) == 0 && count_hex_digits(name + length) == 2 * bytes &&
           !name[length + 2 * bytes];
}

/* Direct3D 9's shaders are named like the others. In version 2 they alone lack Vulkan's memory
 * model, and in version 3 they alone have fixed-function state among their push constants. */
static bool is_direct3d_9(const spirv_module *in, bool is_version_2)
{
    static const char members[][12] = {"alphaRef", "fogColor", "cFSize", "pointSize"};
    for (uint32_t at = 0; (at = spirv_next_global(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        if (is_version_2 && opcode == SpvOpMemoryModel)
            return spirv_operand(in, at, 2) == SpvMemoryModelGLSL450;
        for (size_t i = 0; opcode == SpvOpMemberName && i < COUNT_OF(members); i++)
            if (strncmp(spirv_string(in, at, 3), members[i], strlen(members[i])) == 0)
                return true;
        if (opcode == SpvOpName && strcmp(spirv_string(in, at, 2), "clipPlanes") == 0)
            return true;
    }
    return false;
}

bool dxvk_identify(const spirv_module *in, const char *name, runtime_origin *origin)
{
    if (origin->stage > SCL_STAGE_COMPUTE)
        return false;
    const struct stage_prefixes *prefix = &prefixes[origin->stage];
    bool is_fixed_function = strncmp(name, "FF_", 3) == 0;
    bool is_version_2 =
        is_prefix_and_hash(name + (is_fixed_function ? 3 : 0), prefix->version_2, SHA1_BYTES);
    bool is_stream_output = origin->stage == SCL_STAGE_GEOMETRY &&
                            is_prefix_and_hash(name, "xfb.", CONTAINER_CHECKSUM_BYTES);
    if (!is_version_2 && !is_stream_output &&
        !is_prefix_and_hash(name, prefix->version_3, CONTAINER_CHECKSUM_BYTES))
        return false;
    origin->has_stream_output |= is_stream_output;
    origin->has_dxbc = !is_fixed_function && !is_direct3d_9(in, is_version_2);
    origin->runtime = !origin->has_dxbc ? RUNTIME_DXVK_DIRECT3D_9
                      : is_version_2    ? RUNTIME_DXVK_2
                                        : RUNTIME_DXVK_3;
    return true;
}

static void write_name(char name[RUNTIME_NAME_BYTES], const char *prefix, const uint8_t *hash,
                       size_t size)
{
    name = stpcpy(name, prefix);
    for (size_t i = 0; i < size; i++)
        snprintf(name + 2 * i, 3, "%02x", hash[i]);
}

/* Version 2 hashes all the bytes that the game passed, and version 3 takes the checksum. */
static void name_source(char name[RUNTIME_NAME_BYTES], runtime_kind runtime, scl_stage stage,
                        const uint8_t *bytes, size_t size)
{
    uint8_t digest[SHA1_BYTES];
    if (runtime == RUNTIME_DXVK_2) {
        sha1(bytes, size, digest);
        write_name(name, prefixes[stage].version_2, digest, sizeof digest);
    } else {
        write_name(name, prefixes[stage].version_3, bytes + CONTAINER_CHECKSUM_OFFSET,
                   CONTAINER_CHECKSUM_BYTES);
    }
}

size_t runtime_source_names(const void *dxbc, size_t size,
                            char names[RUNTIME_SOURCE_NAMES][RUNTIME_NAME_BYTES])
{
    scl_stage stage = container_stage(container_open(dxbc, size));
    if (stage == SCL_STAGE_UNKNOWN)
        return 0;
    name_source(names[0], RUNTIME_DXVK_2, stage, dxbc, size);
    name_source(names[1], RUNTIME_DXVK_3, stage, dxbc, size);
    return RUNTIME_SOURCE_NAMES;
}

const void *runtime_read_source(pool *memory, const runtime_origin *origin, size_t *size)
{
    const char *folder = secure_getenv("DXVK_SHADER_DUMP_PATH");
    folder = origin->has_dxbc && folder && *folder ? path_from_wine(memory, folder) : NULL;
    const char *path = folder ? pool_printf(memory, "%s/%s.dxbc", folder, origin->name) : NULL;
    size_t file_size = 0;
    const char *bytes = path ? file_read(memory, path, &file_size) : NULL;
    if (!bytes)
        return NULL;
    /* For stream output with no geometry shader, DXVK makes one from the stage before. */
    byte_span container = container_open(bytes, file_size);
    if (container_stage(container) != origin->stage)
        return NULL;
    /* The name of a shader with stream output also hashes a declaration, which is not to be had. */
    char name[RUNTIME_NAME_BYTES];
    name_source(name, origin->runtime, origin->stage, container.bytes, file_size);
    if (!origin->has_stream_output && strcmp(name, origin->name) != 0)
        return NULL;
    *size = container.size;
    return bytes;
}
