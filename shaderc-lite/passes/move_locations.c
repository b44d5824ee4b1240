/* Direct3D gives a geometry shader 32 input registers, and some devices have 16 locations. Inputs
 * past the last move to free locations, and the stage before exchanges the same pairs. */
#include "base/diagnostics.h"
#include "ir/layout.h"
#include "ir/resources.h"
#include "passes/passes.h"

static bool is_placed(const ir_variable *variable, ir_storage storage)
{
    return variable->storage == storage && ir_has(&variable->decorations, IR_LOCATION) &&
           variable->decorations.values[IR_LOCATION] < SCL_EXCHANGED_LOCATIONS;
}

static void exchange(ir_module *module, ir_storage storage,
                     const uint8_t others[SCL_EXCHANGED_LOCATIONS])
{
    FOR_EACH(each, &module->variables) {
        if (!is_placed(*each, storage))
            continue;
        uint32_t *location = &(*each)->decorations.values[IR_LOCATION];
        uint32_t count = ir_location_count(module, ir_varying_type(module, *each));
        for (uint32_t i = *location;
             count > 1 && i < SCL_EXCHANGED_LOCATIONS && i - *location < count; i++)
            if (others[i] != i)
                diag_fatal(module->ctx, DIAG_DEVICE_LIMIT, (*each)->location,
                           "location %u must move for the geometry shader to fit the device, and "
                           "this output takes several",
                           i);
        *location = others[*location];
    }
}

static void move_inputs(ir_module *module, uint32_t limit)
{
    uint32_t used = 0;
    FOR_EACH(each, &module->variables)
        if (is_placed(*each, IR_STORAGE_INPUT) && (*each)->flags & IR_VARIABLE_USED)
            used |= 1U << (*each)->decorations.values[IR_LOCATION];
    /* If they cannot fit, the check of the limits says so. */
    if (!(used >> limit) || (uint32_t)__builtin_popcount(used) > limit)
        return;
    uint8_t *others = ARENA_RAW_ARRAY(module->memory, uint8_t, SCL_EXCHANGED_LOCATIONS);
    for (size_t i = 0; i < SCL_EXCHANGED_LOCATIONS; i++)
        others[i] = (uint8_t)i;
    for (uint32_t high = limit; high < SCL_EXCHANGED_LOCATIONS; high++) {
        if (!(used >> high & 1))
            continue;
        uint32_t low = (uint32_t)__builtin_ctz(~used);
        used |= 1U << low;
        others[low] = (uint8_t)high;
        others[high] = (uint8_t)low;
    }
    exchange(module, IR_STORAGE_INPUT, others);
    module->exchanged_inputs = others;
}

void pass_move_locations(ir_module *module)
{
    const options *settings = &module->ctx->options;
    int64_t limit = device_limit_or(&settings->limits, DEVICE_GEOMETRY_INPUTS, INT64_MAX) / 4;
    if (module->stage == SCL_STAGE_GEOMETRY && !module->glsl_version && limit > 0 &&
        limit < SCL_EXCHANGED_LOCATIONS)
        move_inputs(module, (uint32_t)limit);
    if (settings->exchanges_outputs)
        exchange(module, IR_STORAGE_OUTPUT, settings->exchanged_outputs);
}
