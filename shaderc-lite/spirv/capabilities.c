/* What a module's needs come to: its capabilities, extensions and version, or a refusal. */
#include "base/diagnostics.h"
#include "base/limits.h"
#include "spirv/writer.h"

static const struct feature_row {
    uint16_t capability;
    uint8_t core_version;
    uint8_t least_version;
    char extension[44];
} feature_rows[FEATURE_COUNT] = {
#define FEATURE(name, device, capability, extension, core, least) \
    [FEATURE_##name] = {SpvCapability##capability, core, least, "SPV_" extension},
#include "base/features.def"
#undef FEATURE
};

bool spirv_is_group_feature(feature each)
{
    uint32_t capability = feature_rows[each].capability;
    return (capability >= SpvCapabilityGroupNonUniform &&
            capability <= SpvCapabilityGroupNonUniformQuad) ||
           capability == SpvCapabilityGroupNonUniformRotateKHR ||
           capability == SpvCapabilityQuadControlKHR;
}

uint32_t spirv_least_version(const writer *w)
{
    uint32_t least = 10;
    FOR_EACH(each, &w->needs) {
        if (feature_rows[each->needed].least_version > least)
            least = feature_rows[each->needed].least_version;
    }
    return least;
}

bool spirv_device_lacks(const writer *w, feature wanted)
{
    const options *settings = &w->module->ctx->options;
    if (!options_lacks_feature(settings, wanted))
        return false;
    /* From Vulkan 1.3 on, each format says whether it can be used so. */
    if (wanted == FEATURE_READ_WITHOUT_FORMAT || wanted == FEATURE_WRITE_WITHOUT_FORMAT)
        return w->version < 16 && !options_has_feature(settings, FEATURE_FORMAT_FEATURE_FLAGS);
    return wanted != FEATURE_RAY_PRIMITIVE_CULLING ||
           !options_has_feature(settings, FEATURE_RAY_QUERY);
}

static void check_stage(const writer *w, const ir_requirement *requirement)
{
    static const struct {
        feature needed;
        device_limit stages;
        char what[32];
    } rows[] = {
        {FEATURE_GROUP_OPERATIONS, DEVICE_SUBGROUP_STAGES, "subgroup operations"},
        {FEATURE_SUBGROUP_UNIFORM_CONTROL_FLOW, DEVICE_SUBGROUP_STAGES,
         "subgroup-uniform control flow"},
        {FEATURE_COOPERATIVE_MATRIX, DEVICE_COOPERATIVE_MATRIX_STAGES, "cooperative matrices"},
    };
    context *ctx = w->module->ctx;
    scl_stage stage = w->module->stage;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].needed == requirement->needed &&
            !(device_limit_or(&ctx->options.limits, rows[i].stages, UINT32_MAX) >> stage & 1))
            diag_error(ctx, DIAG_DEVICE_LIMIT, requirement->location,
                       "the device has no %s in the %s stage (%s)", rows[i].what,
                       scl_stage_name(stage), device_limit_name(rows[i].stages));
}

static void report_missing(const writer *w, feature missing, source_location location)
{
    diag_error(w->module->ctx, DIAG_MISSING_FEATURE, location,
               "this needs the feature %s, which the device lacks or has not enabled",
               feature_device_name(missing));
}

static bool repeats_device_feature(const writer *w, const ir_requirement *requirement)
{
    for (const ir_requirement *earlier = w->needs.items; earlier < requirement; earlier++)
        if (strcmp(feature_device_name(earlier->needed),
                   feature_device_name(requirement->needed)) == 0)
            return true;
    return false;
}

/* A capability that the shader spells itself is met by any feature that gives it. */
static void check_raw_capability(const writer *w, uint32_t capability)
{
    feature lacking = FEATURE_NONE;
    for (feature each = FEATURE_NONE + 1; each < FEATURE_COUNT; each++) {
        if (feature_rows[each].capability != capability)
            continue;
        if (!spirv_device_lacks(w, each))
            return;
        lacking = each;
    }
    if (lacking != FEATURE_NONE)
        report_missing(w, lacking, 0);
}

void spirv_report_unmet_needs(const writer *w)
{
    context *ctx = w->module->ctx;
    const ir_requirement *newest = NULL;
    uint32_t version = w->version;
    FOR_EACH(each, &w->needs) {
        if (spirv_device_lacks(w, each->needed)) {
            if (!repeats_device_feature(w, each))
                report_missing(w, each->needed, each->location);
            continue;
        }
        check_stage(w, each);
        if (feature_rows[each->needed].least_version > version) {
            version = feature_rows[each->needed].least_version;
            newest = each;
        }
    }
    FOR_EACH(capability, &w->module->raw.capabilities) {
        check_raw_capability(w, *capability);
    }
    if (newest)
        diag_error(ctx, DIAG_TARGET_TOO_OLD, newest->location,
                   "this needs SPIR-V 1.%u (Vulkan %s), but the target has only SPIR-V 1.%u",
                   version - 10, version == 13 ? "1.1" : "1.2", w->version - 10);
}

static const char *extension_of(const writer *w, feature needed)
{
    /* Either extension of rays has this capability, and the shader may use neither. */
    if (needed == FEATURE_RAY_PRIMITIVE_CULLING)
        needed = feature_set_has(&w->needed, FEATURE_RAY_TRACING) ||
                         spirv_device_lacks(w, FEATURE_RAY_QUERY)
                     ? FEATURE_RAY_TRACING
                     : FEATURE_RAY_QUERY;
    const struct feature_row *row = &feature_rows[needed];
    bool is_core = row->core_version && w->version >= row->core_version;
    return is_core || !row->extension[strlen("SPV_")] ? NULL : row->extension;
}

static bool repeats_capability(const writer *w, const ir_requirement *requirement)
{
    uint32_t capability = feature_rows[requirement->needed].capability;
    for (const ir_requirement *earlier = w->needs.items; earlier < requirement; earlier++)
        if (feature_rows[earlier->needed].capability == capability)
            return true;
    return capability == SpvCapabilityShader;
}

void spirv_write_capabilities(writer *w, section *to)
{
    PUT(w, to, SpvOpCapability, SpvCapabilityShader);
    FOR_EACH(each, &w->needs) {
        if (!repeats_capability(w, each))
            PUT(w, to, SpvOpCapability, feature_rows[each->needed].capability);
    }
    const ir_raw_declarations *raw = &w->module->raw;
    FOR_EACH(capability, &raw->capabilities) {
        PUT(w, to, SpvOpCapability, *capability);
    }
    string_table extensions = {0};
    FOR_EACH(extension, &raw->extensions) {
        string_table_intern(w->memory, &extensions, *extension);
    }
    FOR_EACH(each, &w->needs) {
        const char *extension = extension_of(w, each->needed);
        if (extension)
            string_table_intern(w->memory, &extensions, extension);
    }
    FOR_EACH(name, &extensions.strings) {
        spirv_put_with_text(w, to, SpvOpExtension, NULL, 0, *name,
                            strnlen(*name, LIMIT_NAME_BYTES));
    }
}
