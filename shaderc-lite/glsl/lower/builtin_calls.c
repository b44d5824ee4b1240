/* The instructions for built-in functions, other than those of textures and images. */
#include "glsl/lower/state.h"

/* A call whose arguments have been evaluated, with room for two more operands before them. */
typedef struct evaluated_call {
    const expression *source;
    ir_op op;     /* the variant for the first argument's type */
    ir_type type; /* IR_NONE for void */
    ir_value *values;
    uint32_t count;
} evaluated_call;

enum {
    SPARE_OPERANDS = 2
};

static ir_value emit(lowering *l, const evaluated_call *site)
{
    return ir_emit(&l->builder, site->op, site->type, site->values, site->count);
}

static void prepend(evaluated_call *site, uint32_t operand)
{
    *--site->values = operand;
    site->count++;
}

static ir_value word(lowering *l, uint32_t number)
{
    return ir_u32(l->module, number);
}

/* ---- Barriers and atomics ------------------------------------------------------------------- */

static ir_value fence_semantics(lowering *l, uint32_t memory)
{
    if (!in_stage(l->unit, IN_WORKGROUP))
        memory &= ~(uint32_t)IR_SEMANTICS_WORKGROUP;
    return word(l, memory | IR_SEMANTICS_ACQUIRE_RELEASE);
}

static void emit_barrier(lowering *l, ir_scope scope)
{
    ir_value memory_scope = word(l, scope);
    ir_value semantics =
        fence_semantics(l, scope == IR_SCOPE_SUBGROUP ? ALL_MEMORY : IR_SEMANTICS_WORKGROUP);
    if (scope == IR_SCOPE_SUBGROUP) {
        ir_require(l->module, FEATURE_SUBGROUP, l->builder.location);
    } else if (in_stage(l->unit, IN_CONTROL) && l->module->vulkan_memory_model) {
        semantics = fence_semantics(l, IR_SEMANTICS_OUTPUT);
    } else if (in_stage(l->unit, IN_CONTROL)) {
        memory_scope = word(l, IR_SCOPE_INVOCATION);
        semantics = word(l, 0);
    }
    IR_EMIT(&l->builder, IR_CONTROL_BARRIER, IR_NONE, word(l, scope), memory_scope, semantics);
}

static void emit_fence(lowering *l, const builtin_function *row)
{
    ir_scope scope = row->form == FORM_SUBGROUP_FENCE ? IR_SCOPE_SUBGROUP
                     : row->form == FORM_GROUP_FENCE  ? IR_SCOPE_WORKGROUP
                     : l->module->vulkan_memory_model ? IR_SCOPE_QUEUE_FAMILY
                                                      : IR_SCOPE_DEVICE;
    if (scope == IR_SCOPE_SUBGROUP)
        ir_require(l->module, FEATURE_SUBGROUP, l->builder.location);
    IR_EMIT(&l->builder, IR_MEMORY_BARRIER, IR_NONE, word(l, scope),
            fence_semantics(l, row->detail));
}

/* GLSL gives the kinds of storage and the order apart; SPIR-V wants no storage without an order. */
static ir_value merge_semantics(lowering *l, const ir_value pair[2])
{
    uint32_t semantics = ir_default_word(l->module, pair[1]);
    return word(l, semantics & ~(uint32_t)IR_SEMANTICS_VOLATILE
                       ? semantics | ir_default_word(l->module, pair[0])
                       : semantics);
}

ir_value emit_atomic(lowering *l, ir_op op, ir_value pointer, ir_value value, ir_value comparator,
                     const ir_value *scopes)
{
    ir_type type = ir_pointee(l->module, pointer);
    op = variant_for(op, type);
    /* SPIRV-Cross needs a variable behind an atomic to write Metal. */
    pointer = ir_through_variable(&l->builder, pointer);
    if (scopes == NULL)
        return ir_atomic(&l->builder, op, pointer, value, comparator);
    uint32_t operands[6] = {pointer, word(l, ir_default_word(l->module, scopes[0])),
                            merge_semantics(l, scopes + 1)};
    uint32_t count = 3;
    if (comparator != IR_NONE)
        operands[count++] = merge_semantics(l, scopes + 3);
    if (value != IR_NONE)
        operands[count++] = value;
    if (comparator != IR_NONE)
        operands[count++] = comparator;
    return ir_emit(&l->builder, op, op != IR_ATOMIC_STORE ? type : IR_NONE, operands, count);
}

static ir_value lower_atomic(lowering *l, const evaluated_call *site)
{
    ir_op op = site->source->builtin->detail;
    const ir_value *values = site->values;
    uint32_t operands = op == IR_ATOMIC_LOAD ? 1 : op == IR_ATOMIC_COMPARE_EXCHANGE ? 3 : 2;
    if (site->count < operands) {
        /* A counter's increment gives the old value, and its decrement the new one. */
        ir_value old = emit_atomic(l, op, values[0], word(l, 1), IR_NONE, NULL);
        return op == IR_ATOMIC_SUB ? ir_binary(&l->builder, IR_ISUB, old, word(l, 1)) : old;
    }
    return emit_atomic(l, op, values[0], operands > 1 ? values[operands - 1] : IR_NONE,
                       operands > 2 ? values[1] : IR_NONE,
                       site->count > operands ? values + operands : NULL);
}

/* ---- Others --------------------------------------------------------------------------------- */

static ir_value lower_subgroup(lowering *l, evaluated_call *site)
{
    ir_builder *b = &l->builder;
    builtin_form form = site->source->builtin->form;
    if (form >= FORM_REDUCTION && form <= FORM_CLUSTERED)
        prepend(site, IR_GROUP_REDUCE + form - FORM_REDUCTION);
    if (form >= FORM_PARTITIONED_REDUCTION && form <= FORM_PARTITIONED_EXCLUSIVE) {
        ir_require(l->module, FEATURE_SUBGROUP_PARTITIONED, b->location);
        prepend(site, IR_GROUP_PARTITIONED_REDUCE + form - FORM_PARTITIONED_REDUCTION);
    }
    prepend(site, word(l, IR_SCOPE_SUBGROUP));
    if (form == FORM_QUAD_SWAP)
        return IR_EMIT(b, IR_SUBGROUP_QUAD_SWAP, site->type, site->values[0], site->values[1],
                       word(l, site->source->builtin->detail));
    if (form != FORM_BALLOT_64)
        return emit(l, site);
    site->type = ir_vector(IR_U32, 4);
    return low_ballot(l, emit(l, site));
}

static void emit_vertex(lowering *l, const evaluated_call *site)
{
    bool emits = site->op == IR_EMIT_VERTEX || site->op == IR_EMIT_STREAM_VERTEX;
    if (l->unit->is_strict && site->count != 0 &&
        ir_default_word(l->module, site->values[0]) != 0 &&
        l->shader->outputs.layout[LAYOUT_PRIMITIVE] != PRIMITIVE_POINTS)
        report(l->unit, DIAG_LAYOUT_CONFLICT, l->builder.location,
               "a stream other than 0 needs 'layout(points) out;'");
    ir_value position = emits ? adjust_position(l) : IR_NONE;
    emit(l, site);
    if (position != IR_NONE)
        ir_store(&l->builder, l->position, position);
}

static ir_value payload_pointer(const lowering *l, ir_op op, ir_value location)
{
    storage_class family = payload_storage(op);
    return l->shader->globals
        .items[map_get(&l->shader->payloads,
                       (uint64_t)family << 32 | ir_default_word(l->module, location)) -
               1]
        ->value;
}

static void check_mesh_counts(lowering *l, const ir_value counts[2])
{
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t most = l->shader->outputs.layout[i == 0 ? LAYOUT_VERTICES : LAYOUT_PRIMITIVES];
        if (ir_is_constant(l->module, counts[i]) && ir_default_word(l->module, counts[i]) > most)
            report(l->unit, DIAG_ARGUMENT, l->builder.location,
                   "this count is above %s, which is %u",
                   i == 0 ? "max_vertices" : "max_primitives", most);
    }
}

static ir_value integer_dot_product(lowering *l, const evaluated_call *site)
{
    ir_type first = ir_type_of(l->module, site->values[0]);
    ir_type second = ir_type_of(l->module, site->values[1]);
    bool is_packed = ir_components(first) == 1;
    bool is_four_bytes = ir_components(first) == 4 && ir_bits(first) == 8;
    ir_require(l->module,
               is_packed       ? FEATURE_DOT_PRODUCT_PACKED
               : is_four_bytes ? FEATURE_DOT_PRODUCT_4X8
                               : FEATURE_DOT_PRODUCT_ALL,
               l->builder.location);
    /* Of two with different signs, the signed one comes first. */
    bool swaps = ir_is_signed(second) && !ir_is_signed(first);
    ir_op op = site->op +
               (first != second       ? IR_SUDOT
                : ir_is_signed(first) ? IR_SDOT
                                      : IR_UDOT) -
               IR_SDOT;
    uint32_t operands[4] = {site->values[swaps], site->values[!swaps],
                            site->count == 3 ? site->values[2] : 0};
    return ir_emit(&l->builder, op, site->type, operands, site->count + is_packed);
}

/* GLSL has these overloads, but Vulkan has no instruction for them. */
static ir_value refuse_width(lowering *l, const expression *source, const char *what)
{
    report(l->unit, DIAG_UNSUPPORTED, source->location,
           "Vulkan cannot %s %s, so this part of GL_EXT_shader_explicit_arithmetic_types is not "
           "supported",
           what, a_type(l->unit, source->type));
    return ir_zero(l->module, source->type->ir);
}

static ir_value lower_effect(lowering *l, evaluated_call *site)
{
    ir_builder *b = &l->builder;
    const builtin_function *row = site->source->builtin;
    ir_value *values = site->values;
    switch ((builtin_form)row->form) {
    case FORM_DERIVATIVE:
        if (site->source->type->scalar == IR_F64)
            return refuse_width(l, site->source, "take the derivative of");
        if (!has_derivatives(l))
            return ir_zero(l->module, site->type);
        if (l->ctx->options.lower_left_origin &&
            (site->op == IR_DDY || site->op == IR_DDY_FINE || site->op == IR_DDY_COARSE))
            values[0] = ir_unary(b, IR_FNEG, values[0]);
        values[0] = ir_convert(b, ir_with_scalar(site->type, IR_F32), values[0]);
        return ir_convert(b, site->type, ir_unary(b, site->op, values[0]));
    case FORM_EMIT:
        emit_vertex(l, site);
        return IR_NONE;
    case FORM_BARRIER:
        emit_barrier(l, row->detail);
        return IR_NONE;
    case FORM_DEVICE_FENCE:
    case FORM_GROUP_FENCE:
    case FORM_SUBGROUP_FENCE:
        emit_fence(l, row);
        return IR_NONE;
    case FORM_SCOPED_BARRIER:
        site->count--;
        values[site->count - 1] = merge_semantics(l, values + site->count - 1);
        for (uint32_t i = 0; i + 1 < site->count; i++)
            values[i] = word(l, ir_default_word(l->module, values[i]));
        return emit(l, site);
    case FORM_ATOMIC:
    case FORM_COUNTER:
        return lower_atomic(l, site);
    case FORM_DOT_PRODUCT:
        return integer_dot_product(l, site);
    case FORM_CLOCK:
        return IR_EMIT(b, IR_READ_CLOCK, site->type, word(l, row->detail));
    case FORM_MESH_COUNTS:
        check_mesh_counts(l, values);
        return emit(l, site);
    case FORM_LAUNCH:
        if (l->task_payload != NULL)
            return IR_EMIT(b, site->op, IR_NONE, values[0], values[1], values[2],
                           l->task_payload->value);
        return emit(l, site);
    case FORM_PAYLOAD:
        values += payload_argument(site->op, site->count);
        *values = payload_pointer(l, site->op, *values);
        return emit(l, site);
    case FORM_INTERSECTION:
        values[1] = word(l, ir_default_word(l->module, values[1]));
        return emit(l, site);
    default:
        return row->form >= FORM_SUBGROUP && row->form <= FORM_BALLOT_64 ? lower_subgroup(l, site)
                                                                         : emit(l, site);
    }
}

static ir_value median(ir_builder *b, ir_op least, ir_op greatest, const ir_value values[3])
{
    ir_value low = ir_binary(b, least, values[0], values[1]);
    ir_value high = ir_binary(b, greatest, values[0], values[1]);
    return ir_binary(b, greatest, low, ir_binary(b, least, high, values[2]));
}

static ir_value lower_pure(lowering *l, const evaluated_call *site)
{
    ir_builder *b = &l->builder;
    const glsl_type *type = site->source->type;
    ir_value *values = site->values;
    switch (site->source->builtin->form) {
    case FORM_SPLAT:
        for (uint32_t i = 0; i < site->count; i++)
            if (site->source->arguments[i]->type->kind == TYPE_SCALAR)
                values[i] = ir_splat(b, values[i], type->rows);
        return emit(l, site);
    case FORM_SELECT:
        return ir_select(b, values[2], values[1], values[0]);
    case FORM_BITCAST:
        return ir_bitcast(b, site->type, values[0]);
    case FORM_COLUMNS:
        return apply_to_columns(l, site->op, type, values[0], values[1]);
    case FORM_SIZED_BITS:
        return sized_bits(l, site->op, site->type, values);
    case FORM_EXTREME:
        return ir_binary(b, site->op, ir_binary(b, site->op, values[0], values[1]), values[2]);
    case FORM_MEDIAN:
        return median(b, site->op, variant_for(IR_FMAX, type->scalar), values);
    case FORM_ZERO:
        return ir_zero(l->module, site->type);
    case FORM_HINT:
        return site->type != IR_NONE ? values[0] : IR_NONE;
    default:
        if (site->op == IR_DOT && site->type == IR_BF16)
            ir_require(l->module, FEATURE_BFLOAT16_DOT, b->location);
        return site->op == IR_DOT ? ir_binary(b, IR_DOT, values[0], values[1]) : emit(l, site);
    }
}

/* modf, frexp, and the arithmetic that gives a carry or a high part. */
static NOT_INLINED ir_value lower_pair(lowering *l, const expression *source)
{
    ir_builder *b = &l->builder;
    ir_op op = source->builtin->detail;
    uint32_t inputs = op == IR_MODF || op == IR_FREXP ? 1 : 2;
    ir_value values[2];
    place *targets = ARENA_RAW_ARRAY(l->memory, place, source->count - inputs);
    for (uint32_t i = 0; i < source->count; i++) {
        if (i < inputs)
            values[i] = lower_expression(l, source->arguments[i]);
        else
            lower_place(l, source->arguments[i], &targets[i - inputs]);
    }
    ir_type type = source->arguments[0]->type->ir;
    ir_value pair = ir_emit(
        b, op, ir_pair(l->module, type, op == IR_FREXP ? ir_with_scalar(type, IR_I32) : type),
        values, inputs);
    for (uint32_t i = inputs; i < source->count; i++)
        store_place(l, &targets[i - inputs],
                    convert_value(l, source->arguments[i]->type, ir_extract(b, pair, i == inputs)));
    return source->type->kind != TYPE_VOID ? ir_extract(b, pair, 0) : IR_NONE;
}

/* The whole vector is interpolated, and any swizzle is applied to the result. */
static NOT_INLINED ir_value lower_interpolation(lowering *l, const expression *source)
{
    ir_op op = source->builtin->detail;
    if (source->type->scalar != IR_F32)
        return refuse_width(l, source, "choose where to interpolate");
    place input;
    lower_place(l, source->arguments[0], &input);
    ir_value operands[2] = {
        input.pointer, source->count > 1 ? lower_expression(l, source->arguments[1]) : IR_NONE};
    if (op == IR_INTERPOLATE_OFFSET)
        operands[1] = flip_window_y(l, operands[1]);
    input.value = ir_emit(&l->builder, op, input.type->ir, operands, source->count);
    input.pointer = IR_NONE;
    return load_place(l, &input);
}

static NOT_INLINED void fetch_vertex_positions(lowering *l, const expression *source)
{
    ir_value query = lower_pointer(l, source->arguments[0]);
    place target;
    lower_place(l, source->arguments[2], &target);
    store_place(l, &target,
                IR_EMIT(&l->builder, IR_QUERY_VERTEX_POSITIONS, target.type->ir, query,
                        word(l, ir_default_word(l->module, source->arguments[1]->constant))));
}

static NOT_INLINED ir_value finish_call(lowering *l, const expression *source, uint32_t first)
{
    const builtin_function *row = source->builtin;
    bool has_op = row->form < FORM_BARRIER || row->form > FORM_SUBGROUP_FENCE;
    evaluated_call site = {
        .source = source,
        .op = has_op && row->kinds != 0
                  ? variant_for(row->detail, source->arguments[0]->type->scalar)
                  : row->detail,
        .type = source->type->kind != TYPE_VOID ? type_to_ir(l->unit, source->type) : IR_NONE,
        .values = l->values.items + first + SPARE_OPERANDS,
        .count = source->count,
    };
    l->values.count = first;
    /* No specification says so, but OpenGL's drivers pass over a NaN, and its shaders rely on that.
     */
    if ((l->unit->is_strict || l->ctx->options.clamps_nan) && row->form <= FORM_SPLAT)
        site.op = site.op == IR_FMIN     ? IR_NMIN
                  : site.op == IR_FMAX   ? IR_NMAX
                  : site.op == IR_FCLAMP ? IR_NCLAMP
                                         : site.op;
    return row->form <= FORM_HINT ? lower_pure(l, &site) : lower_effect(l, &site);
}

ir_value lower_builtin_call(lowering *l, const expression *source)
{
    builtin_form form = source->builtin->form;
    if (form == FORM_COOPERATIVE)
        return lower_cooperative_call(l, source);
    if (form == FORM_PAIR)
        return lower_pair(l, source);
    if (form == FORM_INTERPOLATE)
        return lower_interpolation(l, source);
    if (form == FORM_INTERSECTION && source->count == 3) {
        fetch_vertex_positions(l, source);
        return IR_NONE;
    }
    uint32_t first = l->values.count;
    VECTOR_RESERVE(l->memory, &l->values, SPARE_OPERANDS);
    l->values.count += SPARE_OPERANDS;
    uint32_t pointers = form == FORM_ATOMIC || form == FORM_COUNTER;
    while (pointers < source->count && source->arguments[pointers]->type->kind == TYPE_RAY_QUERY)
        pointers++;
    for (uint32_t i = 0; i < pointers; i++)
        VECTOR_PUSH(l->memory, &l->values, lower_pointer(l, source->arguments[i]));
    lower_arguments(l, source, pointers);
    return finish_call(l, source, first);
}
