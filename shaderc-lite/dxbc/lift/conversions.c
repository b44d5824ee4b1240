/* Lifts the conversions that SPIR-V defines more loosely than Direct3D does. */
#include "dxbc/lift/lifter.h"

enum {
    MOST_VISITS = 48 /* for one component, which also bounds the recursion */
};

/* ---- What the driver can be left with ------------------------------------------------------- */

/* A driver sees through a store and a load, and into the stage before. */
static bool is_bound_by_the_program(const lifter *l, ir_value pointer)
{
    ir_value root = ir_pointer_root(l->module, pointer);
    if (ir_op_of(l->module, root) != IR_VARIABLE)
        return false;
    const ir_variable *variable = ir_variable_of(l->module, root);
    if (variable->storage == IR_STORAGE_INPUT)
        return l->shader->program.stage == DXBC_VERTEX &&
               !ir_has(&variable->decorations, IR_BUILTIN);
    if (variable->storage == IR_STORAGE_BUFFER)
        return variable->registers.letter == 't';
    return variable->storage == IR_STORAGE_UNIFORM || variable->storage == IR_STORAGE_PUSH_CONSTANT;
}

/* Whether it depends on a resource or a vertex, whichever way the shader branches. A loop's phi has
 * no second value yet, and so does not: the driver may unroll the loop. */
static bool is_unforeseeable(const lifter *l, ir_component part, uint32_t *visits)
{
    const ir_module *module = l->module;
    if (!part.value || ++*visits > MOST_VISITS)
        return false;
    ir_op op = ir_op_of(module, part.value);
    uint32_t count = ir_at(module, part.value)->operand_count;
    if (op == IR_LOAD)
        return is_bound_by_the_program(l, ir_operands(module, part.value)[0]);
    if (op == IR_PHI || op == IR_SELECT) {
        for (uint32_t i = op == IR_SELECT; i < count; i += op == IR_SELECT ? 1 : 2)
            if (!is_unforeseeable(l, operand_of(module, part, i), visits))
                return false;
        return true;
    }
    if (op == IR_NCLAMP || !ir_op_is(op, IR_FAMILY_FLOAT | IR_FAMILY_GEOMETRY | IR_FAMILY_INTEGER |
                                             IR_FAMILY_CONVERSION | IR_FAMILY_MOVE))
        return ir_op_is(op, IR_FAMILY_TEXELS);
    for (uint32_t i = 0; i < count; i++)
        if (is_unforeseeable(l, operand_of(module, part, i), visits))
            return true;
    return false;
}

/* AMD's instructions give Direct3D's results, but Mesa does not where it works the value out
 * itself: from a constant, or by cancelling a conversion from an integer. */
static bool leaves_to_driver(const lifter *l, ir_value value)
{
    ir_type type = ir_type_of(l->module, value);
    if (!l->ctx->options.native_conversions || ir_scalar_of(type) != IR_F32)
        return false;
    for (uint32_t i = 0; i < ir_components(type); i++) {
        ir_component part = ir_trace(l->module, (ir_component){value, i});
        if (ir_op_is(ir_op_of(l->module, part.value), IR_FAMILY_CONVERSION) ||
            !is_unforeseeable(l, part, &(uint32_t){0}))
            return false;
    }
    return true;
}

/* ---- The conversions ------------------------------------------------------------------------ */

/* Saturates, and gives 0 for NaN. No float is the largest integer, so that end needs a select. */
ir_value to_integer(lifter *l, ir_op op, ir_value value)
{
    ir_builder *b = l->b;
    bool is_signed = op == IR_F_TO_S;
    ir_type type = with_scalar_of(l, value, IR_U32);
    if (leaves_to_driver(l, value))
        return IR_EMIT(b, op, type, value);
    double least = is_signed ? -0x1p31 : 0;
    double too_large = is_signed ? 0x1p31 : 0x1p32;
    float_bounds known = find_float_bounds(l, value);
    ir_value raised =
        known.low >= least ? value : ir_binary(b, IR_NMAX, value, float_like(l, value, least));
    ir_value result = IR_EMIT(b, op, type, raised);
    if (known.high >= too_large) {
        ir_value is_large = ir_binary(b, IR_FGE, value, float_like(l, value, too_large));
        result = ir_select(
            b, is_large, ir_constant(l->module, type, is_signed ? INT32_MAX : UINT32_MAX), result);
    }
    if (!is_signed || !known.may_be_nan)
        return result;
    ir_value is_nan = ir_unary(b, IR_IS_NAN, value);
    return ir_select(b, is_nan, ir_zero(l->module, type), result);
}

ir_value from_half(lifter *l, ir_value value)
{
    ir_component parts[4];
    uint32_t count = ir_components(ir_type_of(l->module, value));
    for (uint32_t i = 0; i < count; i++)
        parts[i] = (ir_component){
            IR_EMIT(l->b, IR_UNPACK_HALF_2X16, ir_vector(IR_F32, 2), ir_extract(l->b, value, i)),
            0};
    return ir_gather(l->b, parts, count);
}

/* Direct3D rounds toward zero, and SPIR-V's packing leaves the rounding to the driver. A half that
 * came out larger is one step too far, be it a denormal or infinity. */
ir_value to_half(lifter *l, ir_value value)
{
    ir_builder *b = l->b;
    ir_component parts[4];
    uint32_t count = ir_components(ir_type_of(l->module, value));
    for (uint32_t i = 0; i < count; i++) {
        ir_component pair[] = {{value, i}, {ir_zero(l->module, IR_F32), 0}};
        parts[i] = (ir_component){IR_EMIT(b, IR_PACK_HALF_2X16, IR_U32, ir_gather(b, pair, 2)), 0};
    }
    ir_value half = ir_gather(b, parts, count);
    if (leaves_to_driver(l, value))
        return half;
    ir_value size = ir_unary(b, IR_FABS, from_half(l, half));
    ir_value is_larger = ir_binary(b, IR_FGT, size, ir_unary(b, IR_FABS, value));
    return ir_binary(b, IR_ISUB, half, ir_convert(b, ir_type_of(l->module, half), is_larger));
}
