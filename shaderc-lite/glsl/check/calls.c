/* Calls: choosing among the overloads of a name, the shader's own and the built-in ones alike. */
#include "glsl/check/nodes.h"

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
    if (from == IR_BF16)
        from = IR_F16;
    if (ir_is_float(from) || ir_is_integer(to))
        return (to - from) / 4;
    return SCALAR_KIND_COUNT + (to - IR_F16) / 4;
}

static uint32_t argument_cost(const checker *c, const candidate *overload, const call *site,
                              uint32_t index)
{
    const glsl_type *given = site->arguments[index]->type;
    const glsl_type *wanted = parameter_type(overload, index);
    if (given == wanted || (given->kind == TYPE_SAMPLER && wanted->kind == TYPE_SAMPLER))
        return 0;
    storage_class direction = parameter_direction(overload, index);
    const glsl_type *from = direction == STORAGE_OUT ? wanted : given;
    const glsl_type *to = direction == STORAGE_OUT ? given : wanted;
    if (direction == STORAGE_INOUT || !converts(c, from, to))
        return NO_FIT;
    /* The specification ranks int to uint no higher than int to float. */
    if (c->unit->is_strict && overload->function != NULL && to->scalar == IR_U32)
        return conversion_cost(IR_I32, IR_F32);
    return conversion_cost(from->scalar, to->scalar);
}

static fit fit_of(const checker *c, const candidate *overload, const call *site)
{
    fit result = FITS_EXACTLY;
    for (uint32_t i = 0; i < site->count; i++) {
        uint32_t cost = argument_cost(c, overload, site, i);
        if (cost == NO_FIT)
            return FITS_NOT;
        if (cost != 0)
            result = FITS_CONVERTED;
    }
    return result;
}

static bool is_better(const checker *c, const candidate *first, const candidate *second,
                      const call *site)
{
    bool wins = first->function != NULL && second->function == NULL;
    for (uint32_t i = 0; i < site->count; i++) {
        uint32_t first_cost = argument_cost(c, first, site, i);
        uint32_t second_cost = argument_cost(c, second, site, i);
        if (first_cost > second_cost)
            return false;
        wins |= first_cost < second_cost;
    }
    return wins;
}

/* Notes an overload that fits after conversions. Returns whether it fits with none. */
static bool consider(checker *c, const candidate *overload, const call *site)
{
    fit result = fit_of(c, overload, site);
    if (result == FITS_CONVERTED)
        VECTOR_PUSH(c->memory, &c->candidates, *overload);
    return result == FITS_EXACTLY;
}

static bool is_available(const checker *c, const builtin_function *row)
{
    return in_stage(c->unit, row->stages) &&
           (row->gate == GATE_ALWAYS || allows(c->unit, row->gate));
}

/* Most calls need no conversion, and then T is the kind of the first argument. */
static bool find_exact_builtin(checker *c, const builtin_function *row, const call *site,
                               candidate *found)
{
    ir_type scalar = site->count != 0 ? site->arguments[0]->type->scalar : IR_NONE;
    for (; row != NULL; row = next_overload(row))
        if ((row->kinds == 0 || (row->kinds >> scalar / 4 & 1)) &&
            instantiate(c, row, scalar, site, found) && fit_of(c, found, site) == FITS_EXACTLY &&
            is_available(c, row))
            return true;
    return false;
}

static void consider_row(checker *c, const builtin_function *row, const call *site)
{
    /* No argument converts to a kind that the IR numbers lower. */
    ir_type first = row->kinds != 0 ? site->arguments[0]->type->scalar : IR_F64;
    for (ir_type scalar = first == IR_BF16 ? IR_F32 : first; scalar != IR_NONE && scalar <= IR_F64;
         scalar += 4) {
        candidate instance;
        if (row->kinds != 0 && !(row->kinds >> scalar / 4 & 1))
            continue;
        if (!instantiate(c, row, scalar, site, &instance))
            return;
        if (consider(c, &instance, site))
            VECTOR_PUSH(c->memory, &c->candidates, instance);
    }
}

static COLD const char *describe_arguments(checker *c, const call *site)
{
    text_buffer text = {.memory = c->memory};
    for (uint32_t i = 0; i < site->count; i++)
        text_printf(&text, "%s%s", i != 0 ? ", " : "",
                    type_name(c->unit, site->arguments[i]->type));
    return text_string(&text);
}

static COLD void note_function(checker *c, const function *overload)
{
    static const char directions[][8] = {[STORAGE_OUT] = "out ", [STORAGE_INOUT] = "inout "};
    text_buffer text = {.memory = c->memory};
    for (uint32_t i = 0; i < overload->parameter_count; i++)
        text_printf(&text, "%s%s%s", i != 0 ? ", " : "",
                    directions[overload->parameters[i]->direction],
                    type_name(c->unit, overload->parameters[i]->type));
    diag_note(c->ctx, overload->location, "candidate: %s %s(%s)",
              type_name(c->unit, overload->result), name_text(c->unit, overload->name),
              text_string(&text));
}

static COLD void report_no_overload(checker *c, const function *overloads,
                                    const builtin_function *rows, const call *site)
{
    const char *name = name_text(c->unit, site->name->value);
    for (const builtin_function *row = rows; row != NULL; row = next_overload(row)) {
        if (site->count != 0 || row->kinds == 0)
            consider_row(c, row, site);
        if (c->candidates.count != 0) {
            if (require_stage(c->unit, row->stages, site->name->location, name))
                require_for_name(
                    c->unit, row->gate, site->name->location,
                    arena_printf(c->memory, "%s(%s)", name, describe_arguments(c, site)));
            return;
        }
    }
    for (const function *overload = overloads; overload != NULL; overload = overload->next_overload)
        for (uint32_t i = 0; i < overload->parameter_count; i++)
            if (overload->parameters[i]->type->kind == TYPE_ERROR)
                return;
    if (!report(c->unit, DIAG_NO_OVERLOAD, site->name->location, "no overload of '%s' takes (%s)",
                name, describe_arguments(c, site)))
        return;
    for (uint32_t shown = 0; overloads != NULL && shown < MOST_CANDIDATES_SHOWN; shown++) {
        note_function(c, overloads);
        overloads = overloads->next_overload;
    }
    for (; rows != NULL && rows->form < FORM_PRINTF; rows = next_overload(rows))
        if (is_available(c, rows))
            diag_note(c->ctx, 0, "candidate: %s", describe_builtin(c, rows, name));
}

static bool choose_best(checker *c, const call *site, candidate *best)
{
    const candidate *leader = &c->candidates.items[0];
    FOR_EACH(other, &c->candidates)
        if (is_better(c, other, leader, site))
            leader = other;
    *best = *leader;
    if (leader->function == NULL)
        return true;
    FOR_EACH(other, &c->candidates) {
        bool may_rank = other->function == NULL || allows(c->unit, GATE_BEST_OVERLOAD);
        if (other == leader || (may_rank && is_better(c, leader, other, site)) ||
            other->function == NULL)
            continue;
        if (report(c->unit, DIAG_AMBIGUOUS_CALL, site->name->location,
                   "several overloads of '%s' take (%s) equally well",
                   name_text(c->unit, site->name->value), describe_arguments(c, site))) {
            note_function(c, leader->function);
            note_function(c, other->function);
        }
        return false;
    }
    return true;
}

static void check_opaque_argument(checker *c, const symbol *parameter, const expression *argument)
{
    uint32_t kept = IS_READONLY | IS_WRITEONLY | IS_COHERENT | IS_VOLATILE;
    if (c->unit->is_strict)
        kept |= IS_RESTRICT;
    if (argument->kind == EXPRESSION_CONSTRUCT && argument->type->kind == TYPE_IMAGE)
        report(c->unit, DIAG_ARGUMENT, argument->location,
               "%s must be made where it is used, and cannot be passed to a function",
               a_type(c->unit, argument->type));
    else if ((argument->type->holds & HOLDS_IMAGE) && (argument->memory & kept & ~parameter->flags))
        report(c->unit, DIAG_ARGUMENT, argument->location,
               "the parameter lacks a memory qualifier that this image has");
}

static bool check_intrinsic_arguments(checker *c, const function *callee, const call *site)
{
    for (uint32_t i = 0; i < site->count; i++) {
        const symbol *parameter = callee->parameters[i];
        const expression *argument = site->arguments[i];
        symbol *root = root_variable(argument);
        if ((parameter->flags & IS_LITERAL) &&
            (!is_plain_constant(c, argument) || argument->type->kind != TYPE_SCALAR))
            return !report(c->unit, DIAG_NOT_CONSTANT, argument->location,
                           "a spirv_literal needs a constant scalar");
        if (!(parameter->flags & IS_BY_REFERENCE) && parameter->direction == STORAGE_IN) {
            if (argument->type->kind < TYPE_IMAGE && (argument->type->holds & HOLDS_OPAQUE))
                return !report(c->unit, DIAG_ARGUMENT, argument->location,
                               "%s is not one value in SPIR-V", a_type(c->unit, argument->type));
        } else if (root == NULL || root->is_builtin ||
                   (argument->kind == EXPRESSION_SWIZZLE && argument->count != 1) ||
                   (argument->type->kind < TYPE_IMAGE && (argument->type->holds & HOLDS_OPAQUE))) {
            return !report(c->unit, DIAG_ARGUMENT, argument->location,
                           "this argument needs a variable of the shader's");
        } else {
            root->needs_memory = root->is_written = true;
        }
    }
    return true;
}

static expression *build_call(checker *c, const candidate *chosen, const call *site)
{
    bool is_sound = true;
    for (uint32_t i = 0; i < site->count; i++) {
        expression **argument = &site->arguments[i];
        storage_class direction = parameter_direction(chosen, i);
        bool is_atomic = chosen->function == NULL && direction == STORAGE_INOUT;
        if (direction != STORAGE_OUT && !is_atomic)
            is_sound &= !is_error(readable_leniently(c, *argument));
        if (direction != STORAGE_IN && !(is_atomic && chosen->builtin->detail == IR_ATOMIC_LOAD))
            is_sound &= check_writable(c, *argument);
        else if (is_sound && is_numeric((*argument)->type))
            *argument = convert(c, *argument, parameter_type(chosen, i));
        else if (chosen->function != NULL && chosen->function->intrinsic == NULL &&
                 ((*argument)->type->holds & HOLDS_OPAQUE))
            check_opaque_argument(c, chosen->function->parameters[i], *argument);
    }
    if (!is_sound || chosen->result->kind == TYPE_ERROR ||
        (chosen->function == NULL ? !check_builtin_rules(c, site, chosen)
                                  : chosen->function->intrinsic != NULL &&
                                        !check_intrinsic_arguments(c, chosen->function, site)))
        return &c->error;

    expression *made =
        new_expression(c, chosen->function != NULL ? EXPRESSION_CALL : EXPRESSION_BUILTIN,
                       chosen->result, site->name->location);
    if (chosen->function != NULL) {
        made->callee = chosen->function;
        made->traits = made->callee->is_non_uniform ? TRAIT_NON_UNIFORM : 0;
        note_call(c, made->callee, made->location);
    } else {
        made->builtin = chosen->builtin;
    }
    if (chosen->function != NULL || chosen->builtin->form >= FORM_HINT)
        made->traits |= TRAIT_VARIES | TRAIT_GUARDED;
    return fold_with_arguments(c, made, site);
}

static NOT_INLINED expression *resolve(checker *c, function *overloads,
                                       const builtin_function *rows, const call *site)
{
    candidate chosen;
    chosen.builtin = NULL;
    c->candidates.count = 0;
    for (function *overload = overloads; overload != NULL; overload = overload->next_overload) {
        context_spend(c->ctx, site->count + 2U, site->name->location, "choose among overloads");
        chosen.function = overload;
        chosen.result = overload->result;
        if (overload->parameter_count == site->count && consider(c, &chosen, site))
            return build_call(c, &chosen, site);
    }
    if (rows != NULL && rows->form >= FORM_PRINTF) {
        bool has_image =
            site->count != 0 && (site->arguments[0]->type->kind == TYPE_IMAGE ||
                                 site->arguments[0]->type->kind == TYPE_COOPERATIVE_MATRIX);
        if (overloads == NULL || (c->candidates.count == 0 && has_image))
            return check_builtin_by_rule(c, rows, site);
        rows = NULL;
    }
    if (find_exact_builtin(c, rows, site, &chosen))
        return build_call(c, &chosen, site);

    for (const builtin_function *row = rows; row != NULL; row = next_overload(row))
        if (site->count != 0 && is_available(c, row))
            consider_row(c, row, site);
    if (c->candidates.count == 0) {
        report_no_overload(c, overloads, rows, site);
        return &c->error;
    }
    return choose_best(c, site, &chosen) ? build_call(c, &chosen, site) : &c->error;
}

static bool has_exact_arguments(const candidate *overload, const call *site)
{
    for (uint32_t i = 0; i < site->count; i++)
        if (site->arguments[i]->type != overload->parameters[i] ||
            (site->arguments[i]->memory & IS_WRITEONLY))
            return false;
    return true;
}

/* Most calls are of a pure built-in that the version has, with arguments of just the right types,
 * and then no rule is left to check. Otherwise NULL. */
static expression *call_plain_builtin(checker *c, const builtin_function *row, const call *site)
{
    ir_type scalar = site->count != 0 ? site->arguments[0]->type->scalar : IR_NONE;
    for (; row != NULL && row->form < FORM_HINT; row = next_overload(row)) {
        candidate found;
        if ((row->kinds != 0 && !(row->kinds >> scalar / 4 & 1)) ||
            !instantiate(c, row, scalar, site, &found) || !has_exact_arguments(&found, site))
            continue;
        if ((row->gate != GATE_ALWAYS && !c->unit->opened[row->gate]) ||
            !in_stage(c->unit, row->stages))
            return NULL;
        expression *made =
            new_expression(c, EXPRESSION_BUILTIN, found.result, site->name->location);
        made->builtin = row;
        return fold_with_arguments(c, made, site);
    }
    return NULL;
}

expression *check_call(checker *c, const call *site)
{
    const symbol *named = c->symbols[site->name->value];
    const builtin_function *rows = find_builtin_function(name_word(c->unit, site->name->value));
    expression *plain = named == NULL ? call_plain_builtin(c, rows, site) : NULL;
    if (plain != NULL)
        return plain;
    if (named == NULL && rows == NULL) {
        report_undeclared(c, site->name, "the function ");
        return &c->error;
    }
    if (named != NULL && named->kind != SYMBOL_FUNCTION) {
        if (named->type != &error_type &&
            report(c->unit, DIAG_NOT_A_VALUE, site->name->location,
                   "'%s' is %s here, not a function", name_text(c->unit, named->name),
                   a_type(c->unit, named->type)))
            diag_note(c->ctx, named->location, "it is declared here");
        return &c->error;
    }
    for (uint32_t i = 0; i < site->count; i++)
        if (is_error(site->arguments[i]))
            return &c->error;
    return resolve(c, named != NULL ? named->overloads : NULL, rows, site);
}
