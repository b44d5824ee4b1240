/* libshaderc's options, and our own options that they stand for. */
#include "shaderc_options.h"

#include "cli/count.h"
#include "reasons.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The interface fixes the parameters. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

shaderc_options *shaderc_compile_options_initialize(void)
{
    return calloc(1, sizeof(shaderc_options));
}

shaderc_options *shaderc_compile_options_clone(const shaderc_options *options)
{
    shaderc_options *copy = shaderc_compile_options_initialize();
    if (!copy || !options)
        return copy;
    *copy = *options;
    if (!options->macros)
        return copy;
    copy->macros = malloc(options->macros_size);
    if (!copy->macros) {
        free(copy);
        return NULL;
    }
    memcpy(copy->macros, options->macros, options->macros_size);
    return copy;
}

void shaderc_compile_options_release(shaderc_options *options)
{
    if (options)
        free(options->macros);
    free(options);
}

void shaderc_compile_options_add_macro_definition(shaderc_options *options, const char *name,
                                                  size_t name_length, const char *value,
                                                  size_t value_length)
{
    name_length = strnlen(name, name_length);
    value_length = value ? strnlen(value, value_length) : 0;
    size_t size = sizeof "-D=" + name_length + value_length;
    char *longer = realloc(options->macros, options->macros_size + size);
    options->ran_out |= !longer;
    if (!longer)
        return;
    snprintf(longer + options->macros_size, size, "-D%.*s=%.*s", (int)name_length, name,
             (int)value_length, value ? value : "");
    options->macros = longer;
    options->macros_size += size;
}

SHADERC_SET(include_callbacks, shaderc_resolver resolve, shaderc_releaser release, void *user)
{
    options->resolve = resolve;
    options->release = release;
    options->user = user;
}

SHADERC_SET(forced_version_profile, int version, int profile)
{
    options->prelude = (prelude){.version = version, .profile = profile};
}

SHADERC_SET(optimization_level, int level)
{
    enum {
        NONE,
        SIZE,
    };
    options->skips_passes = level == NONE;
    options->shrinks = level == SIZE;
}

SHADERC_SET(target_env, int api, uint32_t version)
{
    options->targets_opengl = api != 0;
    options->vulkan_version = version;
}

SHADERC_SET(limit, int limit, int value)
{
    if (limit < 0 || limit >= GLSL_LIMIT_COUNT)
        return;
    options->limits.given[limit] = true;
    options->limits.values[limit] = value;
}

/* The last kind of resource is HLSL's alone. */
static void set_base(shaderc_options *options, scl_stage stage, int resource, uint32_t base)
{
    if (stage != SCL_STAGE_UNKNOWN && resource >= 0 && resource < SHADERC_RESOURCE_COUNT)
        options->bases[stage][resource] = base;
}

SHADERC_SET(binding_base, int resource, uint32_t base)
{
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++)
        set_base(options, stage, resource, base);
}

SHADERC_SET(binding_base_for_stage, int kind, int resource, uint32_t base)
{
    bool is_default = false;
    set_base(options, shaderc_stage_of(kind, &is_default), resource, base);
}

/* clang-format off */
SHADERC_SET(source_language, int language) { options->is_hlsl = language != 0; }
SHADERC_SET(generate_debug_info) { options->debug_info = true; }
SHADERC_SET(suppress_warnings) { options->no_warnings = true; }
SHADERC_SET(warnings_as_errors) { options->warnings_are_errors = true; }
SHADERC_SET(target_spirv, int version) { options->spirv_version = version; }
SHADERC_SET(auto_bind_uniforms, bool on) { options->binds = on; }
SHADERC_SET(auto_combined_image_sampler, bool on) { options->combines = on; }
SHADERC_SET(auto_map_locations, bool on) { options->locates = on; }
SHADERC_SET(vulkan_rules_relaxed, bool on) { options->relaxed = on; }
SHADERC_SET(invert_y, bool on) { options->inverts_y = on; }
SHADERC_SET(nan_clamp, bool on) { options->clamps_nan = on; }
SHADERC_SET(hlsl_offsets, bool on) { options->hlsl_offsets = on; }

/* We always keep the bindings, and an optimiser that runs out of ids leaves the module alone. */
SHADERC_SET(preserve_bindings, bool on) {}
SHADERC_SET(max_id_bound, uint32_t bound) {}

/* These apply to HLSL alone. */
SHADERC_SET(hlsl_io_mapping, bool on) {}
SHADERC_SET(hlsl_functionality1, bool on) {}
SHADERC_SET(hlsl_16bit_types, bool on) {}
SHADERC_SET(hlsl_register_set_and_binding, const char *name, const char *set, const char *binding) {}
SHADERC_SET(hlsl_register_set_and_binding_for_stage, int kind, const char *name, const char *set, const char *binding) {}
/* clang-format on */

bool shaderc_parse_version_profile(const char *text, int *version, int *profile)
{
    return prelude_read_version(text, version, profile);
}

scl_stage shaderc_stage_of(int kind, bool *is_default)
{
    static const struct {
        int forced;
        int unless_pragma;
    } kinds[] = {
        [SCL_STAGE_VERTEX] = {0, 7},           [SCL_STAGE_FRAGMENT] = {1, 8},
        [SCL_STAGE_COMPUTE] = {2, 9},          [SCL_STAGE_GEOMETRY] = {3, 10},
        [SCL_STAGE_TESS_CONTROL] = {4, 11},    [SCL_STAGE_TESS_EVALUATION] = {5, 12},
        [SCL_STAGE_RAY_GENERATION] = {14, 20}, [SCL_STAGE_ANY_HIT] = {15, 21},
        [SCL_STAGE_CLOSEST_HIT] = {16, 22},    [SCL_STAGE_MISS] = {17, 23},
        [SCL_STAGE_INTERSECTION] = {18, 24},   [SCL_STAGE_CALLABLE] = {19, 25},
        [SCL_STAGE_TASK] = {26, 28},           [SCL_STAGE_MESH] = {27, 29},
    };
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++) {
        *is_default = kinds[stage].forced != kind;
        if (kinds[stage].forced == kind || kinds[stage].unless_pragma == kind)
            return stage;
    }
    return SCL_STAGE_UNKNOWN;
}

int shaderc_spirv_minor(const shaderc_options *options)
{
    static const int of_vulkan[] = {0, 3, 5, 6};
    uint32_t vulkan_minor = options->vulkan_version >> 12 & 0x3ff;
    if (options->spirv_version)
        return options->spirv_version >> 8 & 0xff;
    if (!options->vulkan_version)
        return -1;
    return of_vulkan[vulkan_minor < COUNT_OF(of_vulkan) ? vulkan_minor : COUNT_OF(of_vulkan) - 1];
}

const char *shaderc_refusal(const shaderc_options *options)
{
    if (options->is_hlsl)
        return NO_HLSL;
    if (options->targets_opengl)
        return NO_OPENGL;
    if (options->hlsl_offsets)
        return NO_HLSL_OFFSETS;
    return shaderc_spirv_minor(options) > 6 ? "SPIR-V 1.6 is the latest that can be made" : NULL;
}

static bool pass_switches(const shaderc_options *options, scl_options *ours)
{
    const struct {
        bool on;
        const char *flags;
    } switches[] = {
        {true, STRICT_FLAGS},
        {options->skips_passes, "-O0"},
        {options->debug_info, "-g"},
        {options->no_warnings, "-w"},
        {options->warnings_are_errors, "-Werror"},
        {options->binds || options->relaxed, "-fauto-bind-uniforms"},
        {options->locates, "-fauto-map-locations"},
        {options->combines, "-fauto-combined-image-sampler"},
        {options->inverts_y, "-fvk-invert-y"},
        {options->clamps_nan, "-fnan-clamp"},
    };
    for (size_t i = 0; i < COUNT_OF(switches); i++)
        if (switches[i].on && scl_options_parse(ours, switches[i].flags))
            return false;
    return true;
}

static bool pass_bases(const shaderc_options *options, scl_options *ours)
{
    static const char kinds[SHADERC_RESOURCE_COUNT][8] = {"image", "sampler", "texture", "ubo",
                                                          "ssbo"};
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++) {
        for (size_t kind = 0; kind < SHADERC_RESOURCE_COUNT; kind++) {
            if (!options->bases[stage][kind])
                continue;
            char flag[64];
            snprintf(flag, sizeof flag, "--binding-base %s %s all %u", kinds[kind],
                     scl_stage_extension(stage), options->bases[stage][kind]);
            if (scl_options_parse(ours, flag))
                return false;
        }
    }
    return true;
}

static bool pass_macros(const shaderc_options *options, scl_options *ours)
{
    for (size_t at = 0, taken = 0; at < options->macros_size;
         at += strlen(options->macros + at) + 1)
        if (scl_options_parse_words(ours, &(const char *){options->macros + at}, 1, &taken))
            return false;
    return true;
}

scl_options *shaderc_translate_options(const shaderc_options *options)
{
    scl_options *ours = options->ran_out ? NULL : scl_options_create(NULL);
    if (!ours || !pass_switches(options, ours) || !pass_bases(options, ours) ||
        !pass_macros(options, ours) || !limits_define(&options->limits, ours)) {
        scl_options_free(ours);
        return NULL;
    }
    if (shaderc_spirv_minor(options) >= 0)
        scl_options_set_spirv_version(ours, (uint32_t)shaderc_spirv_minor(options));
    return ours;
}
