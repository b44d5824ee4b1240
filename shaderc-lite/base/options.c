/* Making options, and the changes to them that must be checked. */
#include "base/options.h"

void options_init(options *settings)
{
    settings->optimize = true;
    settings->stage = SCL_STAGE_UNKNOWN;
    for (size_t target = 0; target < OUTPUT_SWIZZLE_COUNT; target++)
        memcpy(settings->output_swizzles[target], (const uint8_t[]){0, 1, 2, 3}, 4);
}

void options_copy(options *copy, const options *original)
{
    *copy = *original;
    copy->binding_bases.capacity = 0;
    copy->macros.capacity = 0;
    copy->include_folders.capacity = 0;
    copy->shifts.capacity = 0;
    copy->bindings.capacity = 0;
    copy->push_constants.capacity = 0;
    copy->stream_outputs.capacity = 0;
}

bool options_set_feature(options *settings, const char *name, bool present)
{
    bool found = false;
    for (feature each = FEATURE_NONE; *name && each < FEATURE_COUNT; each++) {
        if (strcmp(name, feature_device_name(each)) != 0)
            continue;
        feature_set_put(&settings->present, each, present);
        feature_set_put(&settings->absent, each, !present);
        found = true;
    }
    return found;
}

bool options_set_previous_outputs(options *settings, scl_register_parts outputs)
{
    if (outputs.count && !outputs.items)
        return false;
    for (uint32_t i = 0; i < outputs.count; i++) {
        const scl_register_part *part = &outputs.items[i];
        uint32_t mask = part->mask;
        bool has_gap = (mask + (mask & -mask)) & mask;
        if (!mask || mask > 15 || has_gap || part->number >= 32 || part->place >= 128 ||
            part->kind > SCL_PART_CULL_DISTANCE)
            return false;
    }
    settings->previous_outputs = outputs;
    return true;
}

bool options_exchange_outputs(options *settings, const uint8_t others[SCL_EXCHANGED_LOCATIONS])
{
    for (uint32_t i = 0; i < SCL_EXCHANGED_LOCATIONS; i++)
        if (others[i] >= SCL_EXCHANGED_LOCATIONS || others[others[i]] != i)
            return false;
    memcpy(settings->exchanged_outputs, others, sizeof settings->exchanged_outputs);
    settings->exchanges_outputs = true;
    return true;
}
