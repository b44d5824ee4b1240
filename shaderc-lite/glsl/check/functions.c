/* Declarations of functions, and the rules for the graph of calls. */
#include "glsl/check/check.h"

enum {
    NOT_VISITED,
    BEING_VISITED,
    VISITED,
};

symbol *check_parameter(translator *t, qualifiers *given, const declarator *declared)
{
    const glsl_type *type = declared->type;
    storage_class direction = given->storage == STORAGE_NONE ? STORAGE_IN : given->storage;
    bool takes_memory = (type->holds & (HOLDS_IMAGE | HOLDS_REFERENCE)) || !t->is_strict;
    if (direction > STORAGE_INOUT) {
        report(t, DIAG_QUALIFIER, given->location, "a parameter cannot be '%s'",
               storage_spelling(direction));
        direction = STORAGE_IN;
    }
    check_flags(t, given,
                HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM |
                    (t->intrinsic != NULL ? IS_LITERAL | IS_BY_REFERENCE : 0) |
                    (direction == STORAGE_IN ? IS_CONST : 0) |
                    (takes_memory ? MEMORY_QUALIFIERS : 0),
                "this parameter");
    check_layout_places(t, given, type->holds & HOLDS_IMAGE ? ON_IMAGE : 0, "a parameter");
    check_declared_type(t, given, declared);
    if (is_unsized_array(type))
        report(t, DIAG_ARRAY_SIZE, declared->location, "an array parameter needs a size");
    if ((type->holds & HOLDS_OPAQUE) && direction != STORAGE_IN) {
        if (!(type->holds & HOLDS_QUERY))
            report(t, DIAG_QUALIFIER, declared->location, "%s can only be an 'in' parameter",
                   a_type(t, type));
        direction = STORAGE_IN;
    }
    symbol *parameter = new_symbol(t, SYMBOL_VARIABLE, declared->name, declared->location, type);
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

static void check_agreement(translator *t, const function *earlier, const declarator *declared,
                            symbol *const *parameters, bool has_body)
{
    const char *fault = NULL;
    if (has_body && earlier->is_defined)
        fault = "already has a body";
    else if (earlier->result != declared->type && declared->type != &error_type)
        fault = "was declared with another result type";
    for (uint32_t i = 0; fault == NULL && i < earlier->parameter_count; i++)
        if (earlier->parameters[i]->direction != parameters[i]->direction ||
            (t->is_strict && ((earlier->parameters[i]->flags ^ parameters[i]->flags) & IS_CONST)))
            fault = "was declared with other qualifiers on its parameters";
    if (fault != NULL && report(t, DIAG_FUNCTION, declared->location, "'%s' %s",
                                name_text(t, declared->name), fault))
        diag_note(t->ctx, earlier->location, "the other declaration is here");
}

static void check_header(translator *t, const qualifiers *given, const declarator *declared,
                         uint32_t count)
{
    const glsl_type *result = declared->type;
    if (given->storage != STORAGE_NONE || given->slots != 0)
        report(t, DIAG_QUALIFIER, given->location,
               "a function's result cannot have a storage or a layout");
    check_flags(t, given,
                HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM | (t->is_strict ? 0 : IS_CONST),
                "a function's result");
    if (result->kind != TYPE_VOID)
        check_declared_type(t, given, declared);
    if (result->holds & (HOLDS_OPAQUE | HOLDS_UNSIZED))
        report(t, DIAG_DECLARED_TYPE, declared->location, "a function cannot return %s",
               a_type(t, result));
    else if (result->kind == TYPE_ARRAY)
        require(t, GATE_120, declared->location, "returning an array");
    if (count > LIMIT_PARAMETERS)
        diag_limit(t->ctx, declared->location, "parameters", LIMIT_PARAMETERS);

    glsl_word word = name_word(t, declared->name);
    if (word == WORD_main && (count != 0 || result->kind > TYPE_VOID))
        report(t, DIAG_FUNCTION, declared->location, "main must be 'void main()'");
    if (t->is_strict && t->is_es && t->version >= 300) {
        const builtin_function *builtin = find_builtin_function(word);
        if (builtin != NULL && allows(t, builtin->gate) && in_stage(t, builtin->stages))
            report(t, DIAG_FUNCTION, declared->location,
                   "GLSL ES cannot overload the built-in '%s'", name_text(t, declared->name));
    }
    if (t->scope != 0 && t->is_strict && (t->is_es || t->version >= 120))
        report(t, DIAG_FUNCTION, declared->location,
               "a function cannot be declared inside another");
}

/* A prototype inside a function names the same function as one outside, so the symbol is global. */
static symbol *function_symbol(translator *t, const declarator *declared)
{
    symbol **link = &t->symbols[declared->name];
    while (*link != NULL && (*link)->scope != 0)
        link = &(*link)->shadowed;
    if (*link != NULL && (*link)->kind == SYMBOL_FUNCTION)
        return *link;
    symbol *made = new_symbol(t, SYMBOL_FUNCTION, declared->name, declared->location, &void_type);
    /* It may hide a global variable or type, but only until its scope ends. */
    if (t->scope == 0 || *link != NULL)
        declare_symbol(t, made);
    else
        *link = made;
    return made;
}

function *declare_function(translator *t, const qualifiers *given, const declarator *declared,
                           symbol **parameters, uint32_t count, bool has_body)
{
    check_header(t, given, declared, count);
    function **link = &function_symbol(t, declared)->overloads;
    for (uint32_t seen = 0; *link != NULL && !has_parameters(*link, parameters, count); seen++) {
        if (seen == LIMIT_OVERLOADS)
            diag_limit(t->ctx, declared->location, "overloads of one name", LIMIT_OVERLOADS);
        context_spend(t->ctx, count + 1U, declared->location, "tell overloads apart");
        link = &(*link)->next_overload;
    }
    function *named = *link;
    if (named != NULL) {
        check_agreement(t, named, declared, parameters, has_body);
        for (uint32_t i = 0; i < count; i++)
            parameters[i]->flags |= named->parameters[i]->flags & IS_NON_UNIFORM;
    } else {
        named = *link = ARENA_NEW(t->memory, function);
        VECTOR_PUSH(t->memory, &t->functions, named);
    }
    if (has_body || named->name == 0) {
        named->name = declared->name;
        named->location = declared->location;
        named->result = declared->type;
        named->parameters = parameters;
        named->parameter_count = count;
        named->intrinsic = t->intrinsic;
        named->is_defined = has_body || t->intrinsic != NULL;
    }
    named->is_precise |= (given->flags & IS_PRECISE) != 0;
    named->is_non_uniform |= (given->flags & IS_NON_UNIFORM) != 0;
    if (name_word(t, declared->name) == WORD_main && t->intrinsic == NULL)
        t->main = named;
    return named;
}

void note_call(translator *t, function *callee, source_location location)
{
    if (callee->discards || !callee->is_defined)
        t->discard_count++;
    call_site **list = t->function != NULL ? &t->function->calls : &t->global_calls;
    if (*list != NULL && (*list)->callee == callee)
        return;
    call_site *site = arena_allocate(t->memory, sizeof *site);
    *site = (call_site){callee, location, *list};
    *list = site;
}

/* A search in depth with its own stack, since a chain of calls may be of any length. */
static void visit_calls(translator *t, call_site *calls, bool needs_bodies)
{
    function start = {.calls = calls};
    VECTOR(function *) path = {0};
    VECTOR_PUSH(t->memory, &path, &start);
    while (path.count != 0) {
        function *caller = *VECTOR_LAST(&path);
        const call_site *site = caller->calls;
        if (site == NULL) {
            caller->visit = VISITED;
            path.count--;
            continue;
        }
        caller->calls = site->next;
        const char *name = name_text(t, site->callee->name);
        if (site->callee->visit == BEING_VISITED)
            report(t, DIAG_RECURSION, site->location,
                   "this call of '%s' is recursive, which GLSL forbids", name);
        if (site->callee->visit != NOT_VISITED)
            continue;
        if (!site->callee->is_defined && needs_bodies)
            report(t, DIAG_UNDEFINED_FUNCTION, site->location, "'%s' is declared, but has no body",
                   name);
        site->callee->visit = BEING_VISITED;
        VECTOR_PUSH(t->memory, &path, site->callee);
    }
}

void check_call_graph(translator *t)
{
    bool is_whole = t->ctx->options.mode != MODE_SYNTAX_ONLY;
    if (t->main != NULL && t->main->is_defined)
        visit_calls(t, &(call_site){t->main, t->main->location, t->global_calls}, is_whole);
    else if (is_whole && t->ctx->error_count == 0)
        report(t, DIAG_UNDEFINED_FUNCTION, 0, "the shader has no main()");
    if (t->is_strict)
        FOR_EACH(other, &t->functions)
            if ((*other)->visit == NOT_VISITED)
                visit_calls(t, &(call_site){*other, (*other)->location, NULL}, false);
}
