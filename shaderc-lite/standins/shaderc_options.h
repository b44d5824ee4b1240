/* libshaderc's options, and our own options that they stand for. */
#ifndef STANDINS_SHADERC_OPTIONS_H
#define STANDINS_SHADERC_OPTIONS_H

#include "cli/prelude.h"
#include "limits.h"
#include "shaderc_api.h"

enum {
    SHADERC_RESOURCE_COUNT = 5
};

struct shaderc_options {
    char *macros; /* each is "-DNAME=VALUE" and a NUL */
    size_t macros_size;
    bool ran_out; /* of memory, in a call that cannot say so */
    prelude prelude;
    shaderc_resolver resolve;
    shaderc_releaser release;
    void *user;
    bool skips_passes;
    bool shrinks;
    bool targets_opengl;
    uint32_t vulkan_version; /* 0 unless it is given, as is the next */
    int spirv_version;
    glsl_limits limits;
    uint32_t bases[SCL_STAGE_CALLABLE + 1][SHADERC_RESOURCE_COUNT];
    bool is_hlsl, hlsl_offsets, debug_info, no_warnings, warnings_are_errors, binds, relaxed,
        locates, combines, inverts_y, clamps_nan;
};

/* Unknown for a kind that names none. Stores whether a pragma may overrule it. */
scl_stage shaderc_stage_of(int kind, bool *is_default);
/* The minor version of the SPIR-V that the options ask for, or -1. */
int shaderc_spirv_minor(const shaderc_options *options);
/* NULL, or why these options cannot be compiled with. */
const char *shaderc_refusal(const shaderc_options *options);
/* NULL when memory runs out. */
scl_options *shaderc_translate_options(const shaderc_options *options);

#endif
