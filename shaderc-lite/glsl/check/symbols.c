/* Scopes. Each name leads straight to its innermost symbol, which leads to those that it hides. */
#include "glsl/check/check.h"

void enter_scope(translator *t)
{
    t->scope++;
}

void leave_scope(translator *t)
{
    while (t->scoped.count != 0 && (*VECTOR_LAST(&t->scoped))->scope == t->scope) {
        const symbol *leaving = t->scoped.items[--t->scoped.count];
        t->symbols[leaving->name] = leaving->shadowed;
    }
    if (t->float_precision_scope > t->scope)
        t->float_precision_scope = 0;
    t->scope--;
}

symbol *new_symbol(translator *t, symbol_kind kind, name_id name, source_location location,
                   const glsl_type *type)
{
    symbol *made = ARENA_NEW(t->memory, symbol);
    made->kind = (uint8_t)kind;
    made->name = name;
    made->location = location;
    made->type = type;
    return made;
}

void declare_symbol(translator *t, symbol *declared)
{
    if (declared->name == 0)
        return;
    const char *text = name_text(t, declared->name);
    if (text[0] == 'g' && text[1] == 'l' && text[2] == '_' && declared->type != &error_type)
        report(t, DIAG_RESERVED_NAME, declared->location,
               "'%s' starts with gl_, which is reserved for built-ins", text);

    symbol *earlier = t->symbols[declared->name];
    if (earlier != NULL && earlier->scope == t->scope && earlier->type != &error_type &&
        declared->type != &error_type)
        report_redeclared(t, declared->name, declared->location, earlier->location);
    declared->scope = t->scope;
    declared->shadowed = earlier;
    t->symbols[declared->name] = declared;
    if (t->scope != 0)
        VECTOR_PUSH(t->memory, &t->scoped, declared);
}

void report_undeclared(translator *t, const token *name, const char *what)
{
    if (t->resume != NULL)
        return;
    suggestion search = {.wanted = name_text(t, name->value)};
    for (name_id other = 1; other < t->symbol_count; other++) {
        const symbol *known = t->symbols[other];
        if (known != NULL && known->type != &error_type)
            suggest(t, &search, name_text(t, other));
    }
    if (name[1].kind == TOKEN_LEFT_PAREN)
        suggest_builtin_functions(t, &search);
    else
        suggest_builtin_variables(t, &search);
    const glsl_type *hidden = type_of_word(name_word(t, name->value));
    if (hidden != NULL)
        report(t, DIAG_NEEDS_VERSION, name->location,
               "the type '%s' needs a later #version, an #extension or another dialect",
               search.wanted);
    else
        report(t, DIAG_UNDECLARED, name->location, "%s'%s' is not declared%s", what, search.wanted,
               suggestion_text(t, &search));

    /* From here on the name is known, as a fault, so that its other uses are not reported. */
    t->symbols[name->value] =
        new_symbol(t, SYMBOL_VARIABLE, name->value, name->location, &error_type);
}

source_location claim(translator *t, uint32_t kind, uint32_t key, source_location location)
{
    uint32_t *slot = map_slot(t->memory, &t->declared, (uint64_t)kind << 32 | key);
    source_location earlier = *slot;
    if (earlier == 0)
        *slot = location;
    return earlier;
}
