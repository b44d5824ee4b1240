/* Declarations of functions, and the rules for the graph of calls. */
#include "glsl/check/state.h"

enum {
    NOT_VISITED,
    BEING_VISITED,
    VISITED,
};

symbol *check_parameter(checker *c, qualifiers *given, const declarator *declared,
                        bool is_intrinsic)
{
    const glsl_type *type = declared->type;
    storage_class direction = given->storage == STORAGE_NONE ? STORAGE_IN : given->storage;
    if ((given->flags & IS_BY_REFERENCE) && !is_intrinsic)
        direction = STORAGE_INOUT;
    bool takes_memory = (type->holds & (HOLDS_IMAGE | HOLDS_REFERENCE)) || !c->unit->is_strict;
    if (direction > STORAGE_INOUT) {
        report(c->unit, DIAG_QUALIFIER, given->location, "a parameter cannot be '%s'",
               storage_spelling(direction));
        direction = STORAGE_IN;
    }
    check_flags(c, given,
                HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM | IS_BY_REFERENCE |
                    (is_intrinsic ? IS_LITERAL : 0) | (direction == STORAGE_IN ? IS_CONST : 0) |
                    (takes_memory ? MEMORY_QUALIFIERS : 0),
                "this parameter");
    check_layout_places(c, given, type->holds & HOLDS_IMAGE ? ON_IMAGE : 0, "a parameter");
    check_declared_type(c, given, declared);
    if (is_unsized_array(type))
        report(c->unit, DIAG_ARRAY_SIZE, declared->location, "an array parameter needs a size");
    if ((type->holds & HOLDS_OPAQUE) && direction != STORAGE_IN) {
        if (!(type->holds & HOLDS_QUERY))
            report(c->unit, DIAG_QUALIFIER, declared->location, "%s can only be an 'in' parameter",
                   a_type(c->unit, type));
        direction = STORAGE_IN;
    }
    symbol *parameter = new_symbol(c, SYMBOL_VARIABLE, declared->name, declared->location, type);
    parameter->direction = (uint8_t)direction;
    parameter->flags =
        given->flags & ~(uint32_t)(type->holds & HOLDS_IMAGE ? 0 : MEMORY_QUALIFIERS);
    return parameter;
}

static bool has_parameters(const function *overload, symbol *const *parameters, uint32_t count)
{
    if (overload->parameter_count != count)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (overload->parameters[i]->type != parameters[i]->type ||
            parameters[i]->type == &error_type)
            return false;
    return true;
}

static void check_agreement(checker *c, const function *earlier, const declarator *declared,
                            symbol *const *parameters, bool has_body)
{
    const char *fault = NULL;
    bool is_second_main =
        has_body && earlier->is_defined && earlier == c->shader.main && c->earlier_objects != NULL;
    if (has_body && earlier->is_defined)
        fault = "already has a body";
    else if (earlier->result != declared->type && declared->type != &error_type)
        fault = "was declared with another result type";
    for (uint32_t i = 0; fault == NULL && i < earlier->parameter_count; i++)
        if (earlier->parameters[i]->direction != parameters[i]->direction ||
            (c->unit->is_strict &&
             ((earlier->parameters[i]->flags ^ parameters[i]->flags) & IS_CONST)))
            fault = "was declared with other qualifiers on its parameters";
    if (fault != NULL &&
        report(c->unit, is_second_main ? DIAG_LINK_DUPLICATE_STAGE : DIAG_FUNCTION,
               declared->location, "'%s' %s", name_text(c->unit, declared->name), fault))
        diag_note(c->ctx, earlier->location, "the other declaration is here");
}

static void check_header(checker *c, const qualifiers *given, const declarator *declared,
                         uint32_t count)
{
    const glsl_type *result = declared->type;
    if (given->storage != STORAGE_NONE || given->slots != 0)
        report(c->unit, DIAG_QUALIFIER, given->location,
               "a function's result cannot have a storage or a layout");
    check_flags(c, given,
                HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM | (c->unit->is_strict ? 0 : IS_CONST),
                "a function's result");
    if (result->kind != TYPE_VOID)
        check_declared_type(c, given, declared);
    if (result->holds & (HOLDS_OPAQUE | HOLDS_UNSIZED))
        report(c->unit, DIAG_DECLARED_TYPE, declared->location, "a function cannot return %s",
               a_type(c->unit, result));
    else if (result->kind == TYPE_ARRAY)
        require(c->unit, GATE_120, declared->location, "returning an array");
    if (count > LIMIT_PARAMETERS)
        diag_limit(c->ctx, declared->location, "parameters", LIMIT_PARAMETERS);

    glsl_word word = name_word(c->unit, declared->name);
    if (word == WORD_main && (count != 0 || result->kind > TYPE_VOID))
        report(c->unit, DIAG_FUNCTION, declared->location, "main must be 'void main()'");
    if (c->unit->is_strict && c->unit->is_es && c->unit->version >= 300) {
        const builtin_function *builtin = find_builtin_function(word);
        if (builtin != NULL && allows(c->unit, builtin->gate) && in_stage(c->unit, builtin->stages))
            report(c->unit, DIAG_FUNCTION, declared->location,
                   "GLSL ES cannot overload the built-in '%s'", name_text(c->unit, declared->name));
    }
    if (c->scope != 0 && c->unit->is_strict && (c->unit->is_es || c->unit->version >= 120))
        report(c->unit, DIAG_FUNCTION, declared->location,
               "a function cannot be declared inside another");
}

/* A prototype inside a function names the same function as one outside, so the symbol is global. */
static symbol *function_symbol(checker *c, const declarator *declared)
{
    symbol **link = &c->symbols[declared->name];
    while (*link != NULL && (*link)->scope != 0)
        link = &(*link)->shadowed;
    if (*link != NULL && (*link)->kind == SYMBOL_FUNCTION)
        return *link;
    symbol *made = new_symbol(c, SYMBOL_FUNCTION, declared->name, declared->location, &void_type);
    const symbol *other = earlier_object_symbol(c, declared->name);
    if (other != NULL && other->kind == SYMBOL_FUNCTION)
        made->overloads = other->overloads;
    /* It may hide a global variable or type, but only until its scope ends. */
    if (c->scope == 0 || *link != NULL)
        declare_symbol(c, made);
    else
        *link = made;
    return made;
}

function *declare_function(checker *c, const qualifiers *given, const declarator *declared,
                           symbol **parameters, uint32_t count, bool has_body,
                           intrinsic *instruction)
{
    check_header(c, given, declared, count);
    function **link = &function_symbol(c, declared)->overloads;
    for (uint32_t seen = 0; *link != NULL && !has_parameters(*link, parameters, count); seen++) {
        if (seen == LIMIT_OVERLOADS)
            diag_limit(c->ctx, declared->location, "overloads of one name", LIMIT_OVERLOADS);
        context_spend(c->ctx, count + 1U, declared->location, "tell overloads apart");
        link = &(*link)->next_overload;
    }
    function *named = *link;
    if (named != NULL) {
        check_agreement(c, named, declared, parameters, has_body);
        for (uint32_t i = 0; i < count; i++)
            parameters[i]->flags |= named->parameters[i]->flags & IS_NON_UNIFORM;
    } else {
        named = *link = ARENA_NEW(c->memory, function);
        VECTOR_PUSH(c->memory, &c->functions, named);
    }
    if (has_body || named->name == 0) {
        named->name = declared->name;
        named->location = declared->location;
        named->result = declared->type;
        named->parameters = parameters;
        named->parameter_count = count;
        named->intrinsic = instruction;
        named->is_defined = has_body || instruction != NULL;
    }
    named->is_relaxed = given->flags & IS_RELAXED;
    named->is_precise |= (given->flags & IS_PRECISE) != 0;
    named->is_non_uniform |= (given->flags & IS_NON_UNIFORM) != 0;
    if (name_word(c->unit, declared->name) == WORD_main && instruction == NULL)
        c->shader.main = named;
    return named;
}

void note_call(checker *c, function *callee, source_location location)
{
    if (callee->discards || !callee->is_defined)
        c->body.discard_count++;
    call_site **list = c->body.function != NULL ? &c->body.function->calls : &c->global_calls;
    if (*list != NULL && (*list)->callee == callee) {
        (*list)->times++;
        return;
    }
    call_site *site = arena_allocate(c->memory, sizeof *site);
    *site = (call_site){callee, location, 1, *list};
    *list = site;
}

/* A search in depth with its own stack, since a chain of calls may be of any length. */
static void visit_calls(checker *c, call_site *calls, bool needs_bodies)
{
    function start = {.calls = calls};
    VECTOR(function *) path = {0};
    VECTOR_PUSH(c->memory, &path, &start);
    while (path.count != 0) {
        function *caller = *VECTOR_LAST(&path);
        const call_site *site = caller->calls;
        if (site == NULL) {
            caller->visit = VISITED;
            path.count--;
            continue;
        }
        caller->calls = site->next;
        site->callee->call_count += needs_bodies ? site->times : 0;
        const char *name = name_text(c->unit, site->callee->name);
        if (site->callee->visit == BEING_VISITED)
            report(c->unit, DIAG_RECURSION, site->location,
                   "this call of '%s' is recursive, which GLSL forbids", name);
        if (site->callee->visit != NOT_VISITED)
            continue;
        if (!site->callee->is_defined && needs_bodies)
            report(c->unit, DIAG_UNDEFINED_FUNCTION, site->location,
                   "'%s' is declared, but has no body", name);
        site->callee->visit = BEING_VISITED;
        VECTOR_PUSH(c->memory, &path, site->callee);
    }
}

void check_call_graph(checker *c)
{
    bool is_whole = c->ctx->options.mode != MODE_SYNTAX_ONLY;
    if (c->shader.main != NULL && c->shader.main->is_defined)
        visit_calls(c, &(call_site){c->shader.main, c->shader.main->location, 0, c->global_calls},
                    is_whole);
    else if (is_whole && c->ctx->error_count == 0)
        report(c->unit, DIAG_UNDEFINED_FUNCTION, 0, "the shader has no main()");
    if (c->unit->is_strict)
        FOR_EACH(other, &c->functions)
            if ((*other)->visit == NOT_VISITED)
                visit_calls(c, &(call_site){*other, (*other)->location, 0, NULL}, false);
}
