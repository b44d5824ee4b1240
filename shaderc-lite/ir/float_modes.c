/* Direct3D's rules for denormals, infinities and NaN, as far as the device is known to have them.
 */
#include "ir/float_modes.h"

#include "ir/types.h"

void ir_set_direct3d_float_modes(ir_module *module, bool has_doubles)
{
    static const struct {
        uint8_t mode;
        uint8_t needed;
        uint8_t bits;
    } modes[] = {
        {IR_MODE_FLUSH_DENORMALS_32, FEATURE_FLUSH_DENORMALS_32, 32},
        {IR_MODE_PRESERVE_SPECIAL_32, FEATURE_PRESERVE_SPECIAL_32, 32},
        {IR_MODE_PRESERVE_DENORMALS_64, FEATURE_PRESERVE_DENORMALS_64, 64},
        {IR_MODE_PRESERVE_SPECIAL_64, FEATURE_PRESERVE_SPECIAL_64, 64},
    };
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (options_has_feature(&module->ctx->options, (feature)modes[i].needed) &&
            (modes[i].bits == 32 || has_doubles))
            ir_set_mode(module, (ir_mode)modes[i].mode, modes[i].bits, 0, 0);
}

bool ir_has_doubles(const ir_module *module)
{
    FOR_EACH(function, &module->functions) {
        IR_FOR_EACH_INSTRUCTION(value, module, function) {
            ir_type type = ir_type_of(module, value);
            if (ir_is_scalar_or_vector(type) && ir_scalar_of(type) == IR_F64)
                return true;
        }
    }
    return false;
}
