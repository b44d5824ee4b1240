/* The grammar of GL_EXT_spirv_intrinsics, with which a shader spells SPIR-V of its own. */
#include "glsl/lower/lower.h"
#include "glsl/parse/parse.h"

static uint32_t parse_word(translator *t)
{
    int64_t number = 0;
    constant_integer(t, parse_assignment(t), "this number of SPIR-V's", &number);
    return (uint32_t)number;
}

static const char *parse_string(translator *t)
{
    if (next_is(t, TOKEN_STRING))
        return token_string(t->source, advance(t));
    syntax_error(t, "a string");
    return "";
}

static void parse_needs(translator *t, intrinsic *parsed, bool are_extensions)
{
    expect(t, TOKEN_LEFT_BRACKET);
    do {
        if (are_extensions)
            VECTOR_PUSH(t->memory, &parsed->extensions, parse_string(t));
        else
            VECTOR_PUSH(t->memory, &parsed->capabilities, parse_word(t));
    } while (accept(t, TOKEN_COMMA));
    expect(t, TOKEN_RIGHT_BRACKET);
}

/* Reads the arguments of the form "name = value". Returns whether others follow. */
static bool parse_named_arguments(translator *t, intrinsic *parsed)
{
    do {
        const token *name = t->token;
        if (name->kind != TOKEN_IDENTIFIER || name[1].kind != TOKEN_ASSIGN)
            return true;
        const char *text = name_text(t, name->value);
        t->token += 2;
        if (strcmp(text, "extensions") == 0 || strcmp(text, "capabilities") == 0) {
            parse_needs(t, parsed, text[0] == 'e');
        } else if (strcmp(text, "set") == 0) {
            parsed->set = parse_string(t);
        } else if (strcmp(text, "id") == 0) {
            parsed->opcode = parse_word(t);
        } else {
            t->token = name;
            syntax_error(t, "extensions, capabilities, set or id");
        }
    } while (accept(t, TOKEN_COMMA));
    return false;
}

static void parse_execution_mode(translator *t, intrinsic *parsed)
{
    ir_raw_declarations *raw = &t->module->raw;
    uint32_t start = raw->modes.count;
    VECTOR_PUSH(t->module->memory, &raw->modes, 0);
    if (!parse_named_arguments(t, parsed))
        syntax_error(t, "the number of a mode");
    do
        VECTOR_PUSH(t->module->memory, &raw->modes, parse_word(t));
    while (accept(t, TOKEN_COMMA));
    raw->modes.items[start] = raw->modes.count - start - 1;
    if (raw->modes.items[start] > LIMIT_OPERANDS)
        diag_limit(t->ctx, t->token->location, "operands", LIMIT_OPERANDS);
    require_intrinsic(t, parsed);
    expect(t, TOKEN_RIGHT_PAREN);
    expect(t, TOKEN_SEMICOLON);
}

void parse_intrinsic(translator *t)
{
    const token *at = advance(t);
    intrinsic *parsed = ARENA_NEW(t->memory, intrinsic);
    expect(t, TOKEN_LEFT_PAREN);
    if (at->kind == TOKEN_SPIRV_EXECUTION_MODE) {
        parse_execution_mode(t, parsed);
        return;
    }
    parsed->opcode = UINT32_MAX;
    parse_named_arguments(t, parsed);
    expect(t, TOKEN_RIGHT_PAREN);
    if (parsed->opcode > UINT16_MAX)
        report(t, DIAG_SYNTAX, at->location, "spirv_instruction needs an id from 0 to %d",
               UINT16_MAX);
    statement *unused = NULL;
    t->intrinsic = parsed;
    parse_declaration(t, &unused);
    t->intrinsic = NULL;
}
