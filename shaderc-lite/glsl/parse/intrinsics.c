/* The grammar of GL_EXT_spirv_intrinsics, with which a shader spells SPIR-V of its own. */
#include "glsl/parse/parse.h"

static uint32_t parse_word(parser *p)
{
    int64_t number = 0;
    constant_integer(p->checker, parse_assignment(p), "this number of SPIR-V's", &number);
    return (uint32_t)number;
}

static const char *parse_string(parser *p)
{
    if (next_is(p, TOKEN_STRING))
        return token_string(p->unit->source, advance(p));
    syntax_error(p, "a string");
    return "";
}

static void parse_needs(parser *p, intrinsic *parsed, bool are_extensions)
{
    expect(p, TOKEN_LEFT_BRACKET);
    do {
        if (are_extensions)
            VECTOR_PUSH(p->memory, &parsed->extensions, parse_string(p));
        else
            VECTOR_PUSH(p->memory, &parsed->capabilities, parse_word(p));
    } while (accept(p, TOKEN_COMMA));
    expect(p, TOKEN_RIGHT_BRACKET);
}

/* Reads the arguments of the form "name = value". Returns whether others follow. */
static bool parse_named_arguments(parser *p, intrinsic *parsed)
{
    do {
        const token *name = p->cursor.next;
        if (name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_ASSIGN)
            return true;
        const char *text = name_text(p->unit, name->value);
        p->cursor.next += 2;
        if (strcmp(text, "extensions") == 0 || strcmp(text, "capabilities") == 0) {
            parse_needs(p, parsed, text[0] == 'e');
        } else if (strcmp(text, "set") == 0) {
            parsed->set = parse_string(p);
        } else if (strcmp(text, "id") == 0) {
            parsed->opcode = parse_word(p);
        } else {
            p->cursor.next = name;
            syntax_error(p, "extensions, capabilities, set or id");
        }
    } while (accept(p, TOKEN_COMMA));
    return false;
}

static void parse_execution_mode(parser *p, intrinsic *parsed)
{
    ir_raw_declarations *raw = &p->module->raw;
    uint32_t start = raw->modes.count;
    VECTOR_PUSH(p->module->memory, &raw->modes, 0);
    if (!parse_named_arguments(p, parsed))
        syntax_error(p, "the number of a mode");
    do
        VECTOR_PUSH(p->module->memory, &raw->modes, parse_word(p));
    while (accept(p, TOKEN_COMMA));
    raw->modes.items[start] = raw->modes.count - start - 1;
    if (raw->modes.items[start] > LIMIT_OPERANDS)
        diag_limit(p->ctx, p->cursor.next->location, "operands", LIMIT_OPERANDS);
    require_intrinsic(p->module, parsed);
    expect(p, TOKEN_RIGHT_PAREN);
    expect(p, TOKEN_SEMICOLON);
}

void parse_intrinsic(parser *p)
{
    const token *at = advance(p);
    intrinsic *parsed = ARENA_NEW(p->memory, intrinsic);
    expect(p, TOKEN_LEFT_PAREN);
    if (at->kind == TOKEN_SPIRV_EXECUTION_MODE) {
        parse_execution_mode(p, parsed);
        return;
    }
    parsed->opcode = UINT32_MAX;
    parse_named_arguments(p, parsed);
    expect(p, TOKEN_RIGHT_PAREN);
    if (parsed->opcode > UINT16_MAX)
        report(p->unit, DIAG_SYNTAX, at->location, "spirv_instruction needs an id from 0 to %d",
               UINT16_MAX);
    statement *unused = NULL;
    p->intrinsic = parsed;
    parse_declaration(p, &unused);
    p->intrinsic = NULL;
}
