/* Scopes. Each name leads straight to its innermost symbol, which leads to those that it hides. */
#include "glsl/check/state.h"

const symbol *find_symbol(const checker *c, name_id name)
{
    return c->symbols[name];
}

bool is_at_top_level(const checker *c)
{
    return c->scope == 0;
}

void enter_scope(checker *c)
{
    c->scope++;
}

void leave_scope(checker *c)
{
    while (c->scoped.count != 0 && (*VECTOR_LAST(&c->scoped))->scope == c->scope) {
        const symbol *leaving = c->scoped.items[--c->scoped.count];
        c->symbols[leaving->name] = leaving->shadowed;
    }
    leave_precision_scope(c);
    c->scope--;
}

symbol *new_symbol(checker *c, symbol_kind kind, name_id name, source_location location,
                   const glsl_type *type)
{
    symbol *made = ARENA_NEW(c->memory, symbol);
    made->kind = (uint8_t)kind;
    made->name = name;
    made->location = location;
    made->type = type;
    return made;
}

void declare_symbol(checker *c, symbol *declared)
{
    if (declared->name == 0)
        return;
    const char *text = name_text(c->unit, declared->name);
    if (text[0] == 'g' && text[1] == 'l' && text[2] == '_' && declared->type != &error_type &&
        !(declared->flags & IS_RAW_BUILTIN))
        report(c->unit, DIAG_RESERVED_NAME, declared->location,
               "'%s' starts with gl_, which is reserved for built-ins", text);

    symbol *earlier = c->symbols[declared->name];
    if (earlier != NULL && earlier->scope == c->scope && earlier->type != &error_type &&
        declared->type != &error_type)
        report_redeclared(c->unit, declared->name, declared->location, earlier->location);
    declared->scope = c->scope;
    declared->shadowed = earlier;
    c->symbols[declared->name] = declared;
    if (c->scope != 0)
        VECTOR_PUSH(c->memory, &c->scoped, declared);
}

/* Returns whether the name is that of a function further down. */
static bool report_later_definition(checker *c, const token *name)
{
    if (name[1].kind != TOKEN_LEFT_PAREN)
        return false;
    const token *at = name + 1;
    while (at->kind != TOKEN_END &&
           !(at->kind == TOKEN_IDENTIFIER && at->value == name->value &&
             at[1].kind == TOKEN_LEFT_PAREN &&
             (at[-1].kind == TOKEN_TYPE_NAME || at[-1].kind == TOKEN_IDENTIFIER)))
        at++;
    if (at->kind == TOKEN_END)
        return false;
    report(c->unit, DIAG_UNDECLARED, name->location,
           "'%s' is called before it is declared; move it up, or put a prototype first",
           name_text(c->unit, name->value));
    diag_note(c->ctx, at->location, "it is declared later, here");
    return true;
}

void report_undeclared(checker *c, const token *name, const char *what)
{
    if (is_lost(c->unit))
        return;
    suggestion search = {.wanted = name_text(c->unit, name->value)};
    for (name_id other = 1; other < c->symbol_count; other++) {
        const symbol *known = c->symbols[other];
        if (known != NULL && known->type != &error_type)
            suggest(c->unit, &search, name_text(c->unit, other));
    }
    if (name[1].kind == TOKEN_LEFT_PAREN)
        suggest_builtin_functions(c->unit, &search);
    else
        suggest_builtin_variables(c->unit, &search);
    if (strstr(search.wanted, "BlockedInterleavedARM") != NULL)
        report(c->unit, DIAG_UNSUPPORTED, name->location,
               "extension not supported: GL_ARM_cooperative_matrix_layouts, which has '%s'",
               search.wanted);
    else if (!report_closed_word(c->unit, name) && !report_later_definition(c, name))
        report(c->unit, DIAG_UNDECLARED, name->location, "%s'%s' is not declared%s", what,
               search.wanted, suggestion_text(c->unit, &search));

    /* From here on the name is known, as a fault, so that its other uses are not reported. */
    c->symbols[name->value] =
        new_symbol(c, SYMBOL_VARIABLE, name->value, name->location, &error_type);
}

source_location claim(checker *c, uint32_t kind, uint32_t key, source_location location)
{
    uint32_t *slot = map_slot(c->memory, &c->declared, (uint64_t)kind << 32 | key);
    source_location earlier = *slot;
    if (earlier == 0)
        *slot = location;
    return earlier;
}
