/* The tessellator's spacing, winding and point mode, which SPIR-V allows in either of its stages.
 */
#include "ir/tessellator.h"

/* In the order of the bits. */
static const uint8_t modes[] = {IR_MODE_SPACING_EQUAL,          IR_MODE_SPACING_FRACTIONAL_EVEN,
                                IR_MODE_SPACING_FRACTIONAL_ODD, IR_MODE_VERTEX_ORDER_CW,
                                IR_MODE_VERTEX_ORDER_CCW,       IR_MODE_POINT_MODE};

void ir_set_tessellator(ir_module *module, uint32_t bits)
{
    if (module->stage != SCL_STAGE_TESS_CONTROL && module->stage != SCL_STAGE_TESS_EVALUATION)
        return;
    uint32_t kept = 0;
    FOR_EACH(setting, &module->modes)
        if (!memchr(modes, (int)setting->mode, sizeof modes))
            module->modes.items[kept++] = *setting;
    module->modes.count = kept;
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        if (bits >> i & 1)
            ir_set_mode(module, (ir_mode)modes[i], 0, 0, 0);
}
