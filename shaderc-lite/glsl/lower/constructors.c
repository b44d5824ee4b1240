/* The instructions for constructors. */
#include "glsl/lower/state.h"

enum {
    MOST_COMPONENTS = 16
};

/* Lists the components of the arguments, converted, until there are enough for `type`. */
static void list_components(lowering *l, const expression *source, const ir_value *values,
                            ir_component *components)
{
    ir_builder *b = &l->builder;
    const glsl_type *type = source->type;
    uint32_t count = 0;
    for (uint32_t i = 0; i < source->count; i++) {
        const glsl_type *given = source->arguments[i]->type;
        for (uint32_t column = 0; column < given->columns && count < type->components; column++) {
            ir_value vector =
                given->kind == TYPE_MATRIX ? ir_extract(b, values[i], column) : values[i];
            if (given->scalar != type->scalar)
                vector = ir_convert(b, ir_vector(type->scalar, given->rows), vector);
            for (uint32_t row = 0; row < given->rows && count < type->components; row++)
                components[count++] = (ir_component){vector, row};
        }
    }
}

/* A matrix from a scalar or another matrix: what that does not give is from the identity. */
static void list_resized(lowering *l, const glsl_type *type, const glsl_type *given, ir_value value,
                         ir_component *components)
{
    ir_builder *b = &l->builder;
    bool is_matrix = given->kind == TYPE_MATRIX;
    ir_value zero = ir_constant_float(l->module, type->scalar, 0);
    ir_value diagonal = is_matrix ? ir_constant_float(l->module, type->scalar, 1)
                                  : ir_convert(b, type->scalar, value);
    for (uint32_t column = 0; column < type->columns; column++) {
        ir_value vector =
            is_matrix && column < given->columns
                ? ir_convert(b, ir_vector(type->scalar, given->rows), ir_extract(b, value, column))
                : IR_NONE;
        for (uint32_t row = 0; row < type->rows; row++)
            *components++ = vector != IR_NONE && row < given->rows
                                ? (ir_component){vector, row}
                                : (ir_component){row == column ? diagonal : zero, 0};
    }
}

static NOT_INLINED ir_value construct_numeric(lowering *l, const expression *source,
                                              const ir_value *values)
{
    ir_builder *b = &l->builder;
    const glsl_type *type = source->type;
    const glsl_type *first = source->arguments[0]->type;
    if (first->rows == type->rows && first->columns == type->columns)
        return convert_value(l, type, values[0]);
    if (first->kind == TYPE_SCALAR && type->kind == TYPE_VECTOR && source->count == 1)
        return ir_splat(b, ir_convert(b, type->scalar, values[0]), type->rows);
    ir_component components[MOST_COMPONENTS];
    if (type->kind == TYPE_MATRIX && source->count == 1 && first->kind != TYPE_VECTOR)
        list_resized(l, type, first, values[0], components);
    else
        list_components(l, source, values, components);

    ir_value columns[4] = {IR_NONE};
    for (uint32_t i = 0; i < type->columns; i++)
        columns[i] = ir_gather(b, components + i * type->rows, type->rows);
    return type->kind == TYPE_MATRIX
               ? ir_construct(b, type_to_ir(l->unit, type), columns, type->columns)
               : columns[0];
}

static ir_value convert_address(lowering *l, const glsl_type *type, const glsl_type *given,
                                ir_value value)
{
    ir_builder *b = &l->builder;
    if (type->kind == TYPE_ACCELERATION_STRUCTURE)
        return IR_EMIT(b, IR_U_TO_ACCELERATION_STRUCTURE, type->ir, value);
    if (type->kind == TYPE_SCALAR || given->kind == TYPE_SCALAR)
        return IR_EMIT(b, type->kind == TYPE_SCALAR ? IR_POINTER_TO_U : IR_U_TO_POINTER, type->ir,
                       value);
    return ir_bitcast(b, type->ir, value);
}

static NOT_INLINED ir_value combine_sampler(lowering *l, const expression *source)
{
    ir_value parts[2];
    for (uint32_t i = 0; i < COUNT_OF(parts); i++) {
        place found;
        lower_place(l, source->arguments[i], &found);
        found.is_non_uniform |= (source->traits & TRAIT_NON_UNIFORM) != 0;
        parts[i] = load_place(l, &found);
        if (l->ctx->options.combines_samplers)
            return parts[0];
    }
    if (source->type->dimension == DIMENSION_BUFFER)
        return parts[0];
    return IR_EMIT(&l->builder, IR_SAMPLED_IMAGE,
                   ir_sampled_image(l->module, ir_type_of(l->module, parts[0])), parts[0],
                   parts[1]);
}

ir_value lower_constructor(lowering *l, const expression *source)
{
    const glsl_type *type = source->type;
    const glsl_type *given = source->arguments[0]->type;
    if (type->kind == TYPE_IMAGE)
        return combine_sampler(l, source);
    uint32_t first = lower_arguments(l, source, 0);
    const ir_value *values = l->values.items + first;
    l->values.count = first;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT)
        return ir_construct(&l->builder, type->ir, values, source->count);
    if (type->kind == TYPE_COOPERATIVE_MATRIX)
        return construct_cooperative_matrix(l, type, given, values[0]);
    if (is_numeric(type) && is_numeric(given))
        return construct_numeric(l, source, values);
    return convert_address(l, type, given, values[0]);
}
