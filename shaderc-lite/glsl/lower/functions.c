/* Functions and calls.
 *
 * A lone sampler or texture is passed as a pointer. Other opaque values have no one type in SPIR-V
 * (an image has a format, and a struct or array is spread over leaves), so a function is lowered
 * once for each set of leaves that it is given, and takes only the element as an argument. So is a
 * sampler that was picked at run time, since only the function knows whether that is uniform. */
#include "glsl/lower/state.h"

typedef struct bound_resource {
    const opaque_leaf *leaves; /* NULL for a descriptor that is an argument itself */
    ir_value element;          /* a constant, or IR_NONE if it is an argument */
    bool is_non_uniform;
    bool is_value; /* an acceleration structure that was made from an address */
} bound_resource;

struct function_copy {
    function *original;
    ir_value value;
    bound_resource *resources; /* one for each parameter; NULL if none is opaque */
    function_copy *next;
};

static bool is_lone_descriptor(const glsl_type *type)
{
    return type->kind >= TYPE_IMAGE && !(type->holds & (HOLDS_IMAGE | HOLDS_COUNTER | HOLDS_QUERY));
}

static bool binds_alike(const function *callee, const bound_resource *first,
                        const bound_resource *second)
{
    for (uint32_t i = 0; first != NULL && i < callee->parameter_count; i++)
        if (first[i].leaves != second[i].leaves || first[i].element != second[i].element ||
            first[i].is_non_uniform != second[i].is_non_uniform ||
            first[i].is_value != second[i].is_value)
            return false;
    return true;
}

static ir_value copy_of(lowering *l, function *callee, bound_resource *resources,
                        const ir_value *arguments, uint32_t count)
{
    uint32_t copy_count = 0;
    for (const function_copy *copy = callee->copies; copy != NULL;
         copy = copy->next, copy_count++) {
        if (binds_alike(callee, resources, copy->resources))
            return copy->value;
        context_spend(l->ctx, callee->parameter_count, l->builder.location, "pass resources");
    }
    if (copy_count != 0 && ++l->extra_copies > LIMIT_FUNCTION_COPIES)
        diag_limit(l->ctx, callee->location, "sets of resources passed to functions",
                   LIMIT_FUNCTION_COPIES);
    if (count > LIMIT_PARAMETERS)
        diag_limit(l->ctx, callee->location, "parameters", LIMIT_PARAMETERS);

    ir_type *types = ARENA_RAW_ARRAY(l->memory, ir_type, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = ir_type_of(l->module, arguments[i]);
    function_copy *made = ARENA_NEW(l->memory, function_copy);
    *made = (function_copy){callee,
                            ir_add_function(l->module, name_text(l->unit, callee->name),
                                            type_to_ir(l->unit, callee->result), types, count,
                                            callee->location),
                            resources, callee->copies};
    callee->copies = made;
    VECTOR_PUSH(l->memory, &l->copies, made);
    return made->value;
}

static NOT_INLINED void pass_resource(lowering *l, const expression *argument,
                                      bound_resource *bound)
{
    place found;
    lower_place(l, argument, &found);
    if (found.leaves == NULL) {
        bound->is_value = true;
        VECTOR_PUSH(l->memory, &l->values, found.value);
        return;
    }
    if (is_lone_descriptor(argument->type) && !is_in_heap(root_variable(argument)) &&
        root_variable(argument)->element == IR_NONE &&
        (found.element == IR_NONE || ir_is_constant(l->module, found.element))) {
        VECTOR_PUSH(l->memory, &l->values, place_pointer(l, &found));
        return;
    }
    ir_value element = found.element != IR_NONE ? ir_convert(&l->builder, IR_I32, found.element)
                                                : ir_i32(l->module, 0);
    bool is_constant = ir_is_constant(l->module, element);
    *bound = (bound_resource){found.leaves, is_constant ? element : IR_NONE,
                              found.is_non_uniform && !is_constant, false};
    if (type_to_ir(l->unit, argument->type) != IR_NONE)
        VECTOR_PUSH(l->memory, &l->values, load_place(l, &found));
    if (!is_constant)
        VECTOR_PUSH(l->memory, &l->values, element);
}

/* The callee can reach a local of ours only through its parameter, so that needs no copy. */
static bool can_pass_directly(const lowering *l, const expression *source, uint32_t index)
{
    const expression *argument = source->arguments[index];
    if (argument->kind != EXPRESSION_VARIABLE || argument->variable->storage != STORAGE_NONE ||
        argument->type != source->callee->parameters[index]->type)
        return false;
    for (uint32_t i = 0; i < source->count; i++) {
        const expression *other = source->arguments[i];
        while (other->kind >= EXPRESSION_MEMBER && other->kind <= EXPRESSION_SWIZZLE)
            other = other->left;
        bool is_same = other->kind == EXPRESSION_VARIABLE && other->variable == argument->variable;
        bool is_shared =
            i != index && is_same && source->callee->parameters[i]->direction != STORAGE_IN;
        if (is_shared || (i > index && (source->arguments[i]->traits & TRAIT_GUARDED)))
            return false;
    }
    return l->ctx->options.optimize;
}

/* What is to be copied back to an argument after the call. */
typedef struct result_copy {
    place target;
    ir_value temporary;
} result_copy;

static ir_value pass_by_pointer(lowering *l, const expression *source, uint32_t index,
                                result_copy *copy)
{
    const symbol *parameter = source->callee->parameters[index];
    lower_place(l, source->arguments[index], &copy->target);
    context_spend(l->ctx, source->count, source->location, "pass results back");
    if (can_pass_directly(l, source, index))
        return copy->target.pointer;
    copy->temporary =
        ir_add_local(&l->builder, type_to_ir(l->unit, parameter->type), NULL, IR_NONE);
    if (parameter->direction == STORAGE_INOUT)
        ir_store(&l->builder, copy->temporary, load_place(l, &copy->target));
    return copy->temporary;
}

/* The arguments are in `l->values`, from `next` on. */
static void bind_parameters(lowering *l, const function *callee, const bound_resource *resources,
                            uint32_t next)
{
    for (uint32_t i = 0; i < callee->parameter_count; i++) {
        symbol *parameter = callee->parameters[i];
        if (parameter->direction != STORAGE_IN) {
            parameter->value = l->values.items[next++];
            parameter->needs_memory = true;
        } else if (type_to_ir(l->unit, parameter->type) != IR_NONE) {
            bind_local(l, parameter, l->values.items[next++]);
        }
        if (resources == NULL || !(parameter->type->holds & HOLDS_OPAQUE))
            continue;
        const bound_resource *bound = &resources[i];
        parameter->leaves = bound->leaves;
        parameter->element = IR_NONE;
        if (bound->leaves != NULL)
            parameter->element =
                bound->element != IR_NONE ? bound->element : l->values.items[next++];
        else if (!bound->is_value)
            parameter->leaves = arena_copy(
                l->memory, &(opaque_leaf){l->values.items[next++], false, 0}, sizeof(opaque_leaf));
        if (is_lone_descriptor(parameter->type))
            parameter->value = bound->is_value ? l->values.items[next++] : IR_NONE;
        if (bound->is_non_uniform)
            parameter->element = ir_non_uniform(&l->builder, parameter->element);
    }
}

/* Takes the arguments off `l->values`. */
static ir_value call_or_inline(lowering *l, const expression *source, bound_resource *resources,
                               uint32_t first)
{
    ir_builder *b = &l->builder;
    ir_value result = IR_NONE;
    if (b->block == IR_NONE) {
        if (source->type->kind != TYPE_VOID)
            result = ir_undefined(l->module, type_to_ir(l->unit, source->type));
    } else if (choose_to_inline(l, source->callee)) {
        uint32_t flags = b->flags;
        b->flags = 0;
        bind_parameters(l, source->callee, resources, first);
        result = lower_in_place(l, source->callee);
        b->flags = flags;
        b->location = source->location;
    } else {
        const ir_value *arguments = l->values.items + first;
        uint32_t count = l->values.count - first;
        result =
            ir_call(b, copy_of(l, source->callee, resources, arguments, count), arguments, count);
    }
    l->values.count = first;
    return result;
}

ir_value lower_call(lowering *l, const expression *source)
{
    ir_builder *b = &l->builder;
    function *callee = source->callee;
    bound_resource *resources = NULL;
    result_copy *copies = NULL;
    uint32_t first = l->values.count;
    for (uint32_t i = 0; i < source->count; i++) {
        const expression *argument = source->arguments[i];
        if (argument->type->holds & HOLDS_OPAQUE) {
            resources = resources != NULL ? resources
                                          : ARENA_ARRAY(l->memory, bound_resource, source->count);
            pass_resource(l, argument, &resources[i]);
        } else if (callee->parameters[i]->direction != STORAGE_IN) {
            copies = copies != NULL ? copies : ARENA_ARRAY(l->memory, result_copy, source->count);
            VECTOR_PUSH(l->memory, &l->values, pass_by_pointer(l, source, i, &copies[i]));
        } else {
            VECTOR_PUSH(l->memory, &l->values, lower_expression(l, argument));
        }
    }
    b->location = source->location;
    ir_value result = call_or_inline(l, source, resources, first);
    for (uint32_t i = 0; copies != NULL && i < source->count; i++)
        if (copies[i].temporary != IR_NONE)
            store_place(
                l, &copies[i].target,
                convert_value(l, source->arguments[i]->type, ir_load(b, copies[i].temporary)));
    return result;
}

void lower_return(lowering *l, ir_value value)
{
    if (l->builder.function == l->module->entry_point && !in_stage(l->unit, IN_GEOMETRY))
        adjust_position(l);
    ir_return(&l->builder, value);
}

static void initialize_globals(lowering *l)
{
    if (in_stage(l->unit, IN_FRAGMENT))
        fetch_render_targets(l);
    FOR_EACH(global, &l->shader->globals) {
        const symbol *variable = *global;
        if (variable->storage != STORAGE_PRIVATE || variable->initializer == NULL ||
            variable->initializer->kind == EXPRESSION_CONSTANT)
            continue;
        ir_value value = lower_precisely_if(l, variable->flags & IS_PRECISE, variable->initializer);
        if (variable->is_used)
            ir_store(&l->builder, variable->value, value);
    }
}

/* A demoted invocation does reach the end, but nothing uses what it returns. */
static void check_end(lowering *l, const function *lowered)
{
    if (l->builder.block != IR_NONE && lowered->result->kind != TYPE_VOID && !lowered->discards)
        diag_warning(l->ctx, DIAG_MISSING_RETURN, lowered->location,
                     "'%s' can reach its end without returning %s",
                     name_text(l->unit, lowered->name), a_type(l->unit, lowered->result));
}

void lower_functions(lowering *l)
{
    ir_builder *b = &l->builder;
    l->module->entry_point = copy_of(l, l->shader->main, NULL, NULL, 0);

    for (uint32_t i = 0; i < l->copies.count; i++) {
        const function_copy *copy = l->copies.items[i];
        b->location = copy->original->location;
        l->function = copy->original;
        ir_begin_function(b, copy->value);
        for (uint32_t j = 0; j < ir_function_of(l->module, copy->value)->parameter_count; j++)
            VECTOR_PUSH(l->memory, &l->values, ir_parameter(l->module, copy->value, j));
        bind_parameters(l, copy->original, copy->resources, 0);
        l->values.count = 0;
        if (i == 0)
            initialize_globals(l);
        lower_statements(l, copy->original->body);
        if (i == 0)
            lower_return(l, IR_NONE);
        if (copy->next == NULL)
            check_end(l, copy->original);
        ir_end_function(b);
    }
}
