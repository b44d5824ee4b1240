/* Calls: choosing among the overloads of a name, the shader's own and the built-in ones alike. */
#include "glsl/check/check.h"

enum {
    MOST_CANDIDATES_SHOWN = 8,
    NO_FIT = 100,
};

typedef enum fit {
    FITS_NOT,
    FITS_CONVERTED,
    FITS_EXACTLY,
} fit;

static const glsl_type *parameter_type(const candidate *overload, uint32_t index)
{
    return overload->function != NULL ? overload->function->parameters[index]->type
                                      : overload->parameters[index];
}

static storage_class parameter_direction(const candidate *overload, uint32_t index)
{
    if (overload->function != NULL)
        return overload->function->parameters[index]->direction;
    char mark = overload->marks[index];
    return mark == '>' ? STORAGE_OUT : mark == '&' ? STORAGE_INOUT : STORAGE_IN;
}

/* Lower is better. Widening keeps the kind of number, and so beats turning it into a float. */
static uint32_t conversion_cost(ir_type from, ir_type to)
{
    if (ir_is_float(from) || ir_is_integer(to))
        return (to - from) / 4;
    return SCALAR_KIND_COUNT + (to - IR_F16) / 4;
}

static uint32_t argument_cost(const translator *t, const candidate *overload, const call *site,
                              uint32_t index)
{
    const glsl_type *given = site->arguments[index]->type;
    const glsl_type *wanted = parameter_type(overload, index);
    if (given == wanted || (given->kind == TYPE_SAMPLER && wanted->kind == TYPE_SAMPLER))
        return 0;
    storage_class direction = parameter_direction(overload, index);
    const glsl_type *from = direction == STORAGE_OUT ? wanted : given;
    const glsl_type *to = direction == STORAGE_OUT ? given : wanted;
    if (direction == STORAGE_INOUT || !converts(t, from, to))
        return NO_FIT;
    /* The specification ranks int to uint no higher than int to float. */
    if (t->is_strict && overload->function != NULL && to->scalar == IR_U32)
        return conversion_cost(IR_I32, IR_F32);
    return conversion_cost(from->scalar, to->scalar);
}

static fit fit_of(const translator *t, const candidate *overload, const call *site)
{
    fit result = FITS_EXACTLY;
    for (uint32_t i = 0; i < site->count; i++) {
        uint32_t cost = argument_cost(t, overload, site, i);
        if (cost == NO_FIT)
            return FITS_NOT;
        if (cost != 0)
            result = FITS_CONVERTED;
    }
    return result;
}

static bool is_better(const translator *t, const candidate *first, const candidate *second,
                      const call *site)
{
    bool wins = first->function != NULL && second->function == NULL;
    for (uint32_t i = 0; i < site->count; i++) {
        uint32_t first_cost = argument_cost(t, first, site, i);
        uint32_t second_cost = argument_cost(t, second, site, i);
        if (first_cost > second_cost)
            return false;
        wins |= first_cost < second_cost;
    }
    return wins;
}

/* Notes an overload that fits after conversions. Returns whether it fits with none. */
static bool consider(translator *t, const candidate *overload, const call *site)
{
    fit result = fit_of(t, overload, site);
    if (result == FITS_CONVERTED)
        VECTOR_PUSH(t->memory, &t->candidates, *overload);
    return result == FITS_EXACTLY;
}

static bool is_available(const translator *t, const builtin_function *row)
{
    return in_stage(t, row->stages) && (row->gate == GATE_ALWAYS || allows(t, row->gate));
}

/* Most calls need no conversion, and then T is the kind of the first argument. */
static bool find_exact_builtin(translator *t, const builtin_function *row, const call *site,
                               candidate *found)
{
    ir_type scalar = site->count != 0 ? site->arguments[0]->type->scalar : IR_NONE;
    for (; row != NULL; row = next_overload(row))
        if ((row->kinds == 0 || (row->kinds >> scalar / 4 & 1)) &&
            instantiate(t, row, scalar, site, found) && fit_of(t, found, site) == FITS_EXACTLY &&
            is_available(t, row))
            return true;
    return false;
}

static void consider_row(translator *t, const builtin_function *row, const call *site)
{
    /* No argument converts to a kind that the IR numbers lower. */
    ir_type first = row->kinds != 0 ? site->arguments[0]->type->scalar : IR_F64;
    for (ir_type scalar = first; scalar != IR_NONE && scalar <= IR_F64; scalar += 4) {
        candidate instance;
        if (row->kinds != 0 && !(row->kinds >> scalar / 4 & 1))
            continue;
        if (!instantiate(t, row, scalar, site, &instance))
            return;
        if (consider(t, &instance, site))
            VECTOR_PUSH(t->memory, &t->candidates, instance);
    }
}

static COLD const char *describe_arguments(translator *t, const call *site)
{
    text_buffer text = {.memory = t->memory};
    for (uint32_t i = 0; i < site->count; i++)
        text_printf(&text, "%s%s", i != 0 ? ", " : "", type_name(t, site->arguments[i]->type));
    return text_string(&text);
}

static COLD void note_function(translator *t, const function *overload)
{
    static const char directions[][8] = {[STORAGE_OUT] = "out ", [STORAGE_INOUT] = "inout "};
    text_buffer text = {.memory = t->memory};
    for (uint32_t i = 0; i < overload->parameter_count; i++)
        text_printf(&text, "%s%s%s", i != 0 ? ", " : "",
                    directions[overload->parameters[i]->direction],
                    type_name(t, overload->parameters[i]->type));
    diag_note(t->ctx, overload->location, "candidate: %s %s(%s)", type_name(t, overload->result),
              name_text(t, overload->name), text_string(&text));
}

static COLD void report_no_overload(translator *t, const function *overloads,
                                    const builtin_function *rows, const call *site)
{
    const char *name = name_text(t, site->name->value);
    for (const builtin_function *row = rows; row != NULL; row = next_overload(row)) {
        if (site->count != 0 || row->kinds == 0)
            consider_row(t, row, site);
        if (t->candidates.count != 0) {
            if (require_stage(t, row->stages, site->name->location, name))
                require_for_name(
                    t, row->gate, site->name->location,
                    arena_printf(t->memory, "%s(%s)", name, describe_arguments(t, site)));
            return;
        }
    }
    for (const function *overload = overloads; overload != NULL; overload = overload->next_overload)
        for (uint32_t i = 0; i < overload->parameter_count; i++)
            if (overload->parameters[i]->type->kind == TYPE_ERROR)
                return;
    if (!report(t, DIAG_NO_OVERLOAD, site->name->location, "no overload of '%s' takes (%s)", name,
                describe_arguments(t, site)))
        return;
    for (uint32_t shown = 0; overloads != NULL && shown < MOST_CANDIDATES_SHOWN; shown++) {
        note_function(t, overloads);
        overloads = overloads->next_overload;
    }
    for (; rows != NULL && rows->form < FORM_PRINTF; rows = next_overload(rows))
        if (is_available(t, rows))
            diag_note(t->ctx, 0, "candidate: %s", describe_builtin(t, rows, name));
}

static bool choose_best(translator *t, const call *site, candidate *best)
{
    const candidate *leader = &t->candidates.items[0];
    FOR_EACH(other, &t->candidates)
        if (is_better(t, other, leader, site))
            leader = other;
    *best = *leader;
    if (leader->function == NULL)
        return true;
    FOR_EACH(other, &t->candidates) {
        bool may_rank = other->function == NULL || allows(t, GATE_BEST_OVERLOAD);
        if (other == leader || (may_rank && is_better(t, leader, other, site)) ||
            other->function == NULL)
            continue;
        if (report(t, DIAG_AMBIGUOUS_CALL, site->name->location,
                   "several overloads of '%s' take (%s) equally well",
                   name_text(t, site->name->value), describe_arguments(t, site))) {
            note_function(t, leader->function);
            note_function(t, other->function);
        }
        return false;
    }
    return true;
}

static void check_opaque_argument(translator *t, const symbol *parameter,
                                  const expression *argument)
{
    uint32_t kept = IS_READONLY | IS_WRITEONLY | IS_COHERENT | IS_VOLATILE;
    if (t->is_strict)
        kept |= IS_RESTRICT;
    if (argument->kind == EXPRESSION_CONSTRUCT && argument->type->kind == TYPE_IMAGE)
        report(t, DIAG_ARGUMENT, argument->location,
               "%s must be made where it is used, and cannot be passed to a function",
               a_type(t, argument->type));
    else if ((argument->type->holds & HOLDS_IMAGE) && (argument->memory & kept & ~parameter->flags))
        report(t, DIAG_ARGUMENT, argument->location,
               "the parameter lacks a memory qualifier that this image has");
}

static bool check_intrinsic_arguments(translator *t, const function *callee, const call *site)
{
    for (uint32_t i = 0; i < site->count; i++) {
        const symbol *parameter = callee->parameters[i];
        const expression *argument = site->arguments[i];
        symbol *root = root_variable(argument);
        if ((parameter->flags & IS_LITERAL) &&
            (!is_plain_constant(t, argument) || argument->type->kind != TYPE_SCALAR))
            return !report(t, DIAG_NOT_CONSTANT, argument->location,
                           "a spirv_literal needs a constant scalar");
        if (!(parameter->flags & IS_BY_REFERENCE) && parameter->direction == STORAGE_IN) {
            if (argument->type->kind < TYPE_IMAGE && (argument->type->holds & HOLDS_OPAQUE))
                return !report(t, DIAG_ARGUMENT, argument->location,
                               "%s is not one value in SPIR-V", a_type(t, argument->type));
        } else if (root == NULL || root->is_builtin || argument->kind == EXPRESSION_SWIZZLE ||
                   (argument->type->kind < TYPE_IMAGE && (argument->type->holds & HOLDS_OPAQUE))) {
            return !report(t, DIAG_ARGUMENT, argument->location,
                           "this argument needs a variable of the shader's");
        } else {
            root->needs_memory = root->is_written = true;
        }
    }
    return true;
}

static expression *build_call(translator *t, const candidate *chosen, const call *site)
{
    bool is_sound = true;
    for (uint32_t i = 0; i < site->count; i++) {
        expression **argument = &site->arguments[i];
        storage_class direction = parameter_direction(chosen, i);
        bool is_atomic = chosen->function == NULL && direction == STORAGE_INOUT;
        if (direction != STORAGE_OUT && !is_atomic)
            is_sound &= !is_error(readable_or_warn(t, *argument));
        if (direction != STORAGE_IN && !(is_atomic && chosen->builtin->detail == IR_ATOMIC_LOAD))
            is_sound &= check_writable(t, *argument);
        else if (is_sound && is_numeric((*argument)->type))
            *argument = convert(t, *argument, parameter_type(chosen, i));
        else if (chosen->function != NULL && chosen->function->intrinsic == NULL &&
                 ((*argument)->type->holds & HOLDS_OPAQUE))
            check_opaque_argument(t, chosen->function->parameters[i], *argument);
    }
    if (!is_sound || chosen->result->kind == TYPE_ERROR ||
        (chosen->function == NULL ? !check_builtin_rules(t, site, chosen)
                                  : chosen->function->intrinsic != NULL &&
                                        !check_intrinsic_arguments(t, chosen->function, site)))
        return &t->error;

    expression *made =
        new_expression(t, chosen->function != NULL ? EXPRESSION_CALL : EXPRESSION_BUILTIN,
                       chosen->result, site->name->location);
    if (chosen->function != NULL) {
        made->callee = chosen->function;
        made->traits = made->callee->is_non_uniform ? TRAIT_NON_UNIFORM : 0;
        note_call(t, made->callee, made->location);
    } else {
        made->builtin = chosen->builtin;
    }
    if (chosen->function != NULL || chosen->builtin->form >= FORM_HINT)
        made->traits |= TRAIT_VARIES | TRAIT_GUARDED;
    return fold_with_arguments(t, made, site);
}

static expression *resolve(translator *t, function *overloads, const builtin_function *rows,
                           const call *site)
{
    candidate chosen;
    chosen.builtin = NULL;
    t->candidates.count = 0;
    for (function *overload = overloads; overload != NULL; overload = overload->next_overload) {
        context_spend(t->ctx, site->count + 2U, site->name->location, "choose among overloads");
        chosen.function = overload;
        chosen.result = overload->result;
        if (overload->parameter_count == site->count && consider(t, &chosen, site))
            return build_call(t, &chosen, site);
    }
    if (rows != NULL && rows->form >= FORM_PRINTF) {
        bool has_image = site->count != 0 && site->arguments[0]->type->kind == TYPE_IMAGE;
        if (overloads == NULL || (t->candidates.count == 0 && has_image))
            return check_builtin_by_rule(t, rows, site);
        rows = NULL;
    }
    if (find_exact_builtin(t, rows, site, &chosen))
        return build_call(t, &chosen, site);

    for (const builtin_function *row = rows; row != NULL; row = next_overload(row))
        if (site->count != 0 && is_available(t, row))
            consider_row(t, row, site);
    if (t->candidates.count == 0) {
        report_no_overload(t, overloads, rows, site);
        return &t->error;
    }
    return choose_best(t, site, &chosen) ? build_call(t, &chosen, site) : &t->error;
}

expression *check_call(translator *t, const call *site)
{
    const symbol *named = t->symbols[site->name->value];
    const builtin_function *rows = find_builtin_function(name_word(t, site->name->value));
    if (named == NULL && rows == NULL) {
        report_undeclared(t, site->name, "the function ");
        return &t->error;
    }
    if (named != NULL && named->kind != SYMBOL_FUNCTION) {
        if (named->type != &error_type &&
            report(t, DIAG_NOT_A_VALUE, site->name->location, "'%s' is %s here, not a function",
                   name_text(t, named->name), a_type(t, named->type)))
            diag_note(t->ctx, named->location, "it is declared here");
        return &t->error;
    }
    for (uint32_t i = 0; i < site->count; i++)
        if (is_error(site->arguments[i]))
            return &t->error;
    return resolve(t, named != NULL ? named->overloads : NULL, rows, site);
}
