/* Defining macros. */
#include "glsl/preprocessor/macros.h"

#include "base/encoding.h"
#include "base/stage.h"
#include "glsl/preprocessor/directives.h"
#include "glsl/preprocessor/language.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/locations.h"

static const char stage_macros[STAGE_COUNT][36] = {
    [SCL_STAGE_VERTEX] = "GL_VERTEX_SHADER",
    [SCL_STAGE_TESS_CONTROL] = "GL_TESSELLATION_CONTROL_SHADER",
    [SCL_STAGE_TESS_EVALUATION] = "GL_TESSELLATION_EVALUATION_SHADER",
    [SCL_STAGE_GEOMETRY] = "GL_GEOMETRY_SHADER",
    [SCL_STAGE_FRAGMENT] = "GL_FRAGMENT_SHADER",
    [SCL_STAGE_COMPUTE] = "GL_COMPUTE_SHADER",
    [SCL_STAGE_RAY_GENERATION] = "GL_RAY_GENERATION_SHADER_EXT",
    [SCL_STAGE_ANY_HIT] = "GL_ANY_HIT_SHADER_EXT",
    [SCL_STAGE_CLOSEST_HIT] = "GL_CLOSEST_HIT_SHADER_EXT",
    [SCL_STAGE_MISS] = "GL_MISS_SHADER_EXT",
    [SCL_STAGE_INTERSECTION] = "GL_INTERSECTION_SHADER_EXT",
    [SCL_STAGE_CALLABLE] = "GL_CALLABLE_SHADER_EXT",
};

/* Those that start with "GL_", which are all 1. */
static bool is_feature_macro(preprocessor *pp, token name)
{
    const char *text = name_of(pp, name)->text;
    const glsl_source *source = &pp->source;
    if (strcmp(text, "GL_ES") == 0 || strcmp(text, "GL_es_profile") == 0)
        return is_es(pp);
    if (strcmp(text, "GL_core_profile") == 0)
        return !is_es(pp) && source->version >= 150;
    if (strcmp(text, "GL_compatibility_profile") == 0)
        return source->profile == PROFILE_COMPATIBILITY;
    if (strcmp(text, "GL_FRAGMENT_PRECISION_HIGH") == 0)
        return is_es(pp) || source->version >= 130;
    if (source->stage != SCL_STAGE_UNKNOWN && strcmp(text, stage_macros[source->stage]) == 0)
        return !is_strict_opengl(pp);
    return language_offers_extension(pp, name);
}

bool macro_is_predefined(preprocessor *pp, token name, uint32_t *value)
{
    const char *text = name_of(pp, name)->text;
    if (text[0] == 'G') {
        *value = 1;
        return is_feature_macro(pp, name);
    }
    if (text[0] == 'V') {
        /* A shader too old for Vulkan's GLSL was written for OpenGL. */
        *value = 100;
        return pp->ctx->options.dialect == DIALECT_VULKAN ||
               (!is_strict_opengl(pp) && pp->source.version >= (is_es(pp) ? 310U : 140U));
    }
    if (strcmp(text, "__VERSION__") == 0)
        *value = pp->source.version;
    else if (strcmp(text, "__LINE__") == 0)
        /* Inside a macro it is the line where that macro's use ends, which is how far reading has
         * got. */
        *value = location_line(pp, name.location < FIRST_MACRO_LOCATION
                                       ? name.location
                                       : location_of(pp, pp->input.cursor));
    else if (strcmp(text, "__FILE__") == 0)
        *value = location_file_number(pp, name.location);
    else
        return false;
    return true;
}

bool macro_is_defined(preprocessor *pp, token name)
{
    uint32_t index = pp->name_states.items[name.value].macro;
    uint32_t value = 0;
    return index == MAYBE_PREDEFINED ? macro_is_predefined(pp, name, &value) : index != NO_MACRO;
}

static bool is_reserved(preprocessor *pp, token name)
{
    const char *text = name_of(pp, name)->text;
    if (name_of(pp, name)->word == WORD_defined)
        return true;
    if (pp->name_states.items[name.value].macro != MAYBE_PREDEFINED)
        return false;
    if (text[0] == '_')
        return macro_is_defined(pp, name);
    /* A header that spells an extension in intrinsics defines that extension's macro. */
    return text[0] == 'G' && !pp->input.is_options &&
           !language_has_enabled(pp, "GL_EXT_spirv_intrinsics");
}

static bool read_macro_name(preprocessor *pp, token *name)
{
    *name = lex_token(pp, NULL);
    if (name->kind != TOKEN_IDENTIFIER)
        return directive_expected(pp, *name, "a macro's name");
    if (!is_reserved(pp, *name))
        return true;
    diag_error(pp->ctx, DIAG_RESERVED_MACRO, name->location,
               "'%s' is reserved, so it cannot be defined or undefined", name_of(pp, *name)->text);
    return false;
}

/* The parameter's position, or the count of parameters if there is none of that name. */
static uint32_t find_parameter(const preprocessor *pp, const macro *defined, token name)
{
    uint32_t position = 0;
    while (position < defined->parameter_count &&
           pp->bodies.items[defined->first + position].value != name.value)
        position++;
    return position;
}

static bool read_parameters(preprocessor *pp, macro *defined)
{
    if (lex_accept(pp, ")"))
        return true;
    do {
        token name = lex_token(pp, NULL);
        if (name.kind != TOKEN_IDENTIFIER)
            return directive_expected(pp, name, "a parameter's name");
        if (find_parameter(pp, defined, name) < defined->parameter_count) {
            diag_error(pp->ctx, DIAG_MALFORMED_DIRECTIVE, name.location,
                       "the macro has two parameters named '%s'", name_of(pp, name)->text);
            return false;
        }
        if (defined->parameter_count++ == LIMIT_PARAMETERS)
            diag_limit(pp->ctx, name.location, "parameters", LIMIT_PARAMETERS);
        VECTOR_PUSH(pp->memory, &pp->bodies, name);
    } while (lex_accept(pp, ","));
    return lex_accept(pp, ")") || directive_expected(pp, lex_token(pp, NULL), "',' or ')'");
}

static void read_body(preprocessor *pp, macro *defined)
{
    for (token next = lex_token(pp, NULL); next.kind != TOKEN_END; next = lex_token(pp, NULL)) {
        defined->length++;
        uint32_t position = next.kind == TOKEN_IDENTIFIER ? find_parameter(pp, defined, next)
                                                          : defined->parameter_count;
        if (position < defined->parameter_count) {
            next = make_token(RAW_PARAMETER, position, next.location);
            defined->parameter_uses++;
        }
        defined->has_operators |= next.kind == TOKEN_PASTE || next.kind == TOKEN_HASH;
        VECTOR_PUSH(pp->memory, &pp->bodies, next);
    }
}

static bool check_operators(preprocessor *pp, const macro *defined)
{
    const token *body = &pp->bodies.items[defined->first + defined->parameter_count];
    for (uint32_t i = 0; i < defined->length; i++) {
        bool is_last = i + 1 == defined->length;
        const char *fault = NULL;
        if (body[i].kind == TOKEN_PASTE && (i == 0 || is_last || body[i + 1].kind == TOKEN_PASTE))
            fault = "'##' needs a token on each side";
        else if (body[i].kind == TOKEN_HASH && defined->is_function && is_strict_opengl(pp))
            fault = "OpenGL's GLSL has no strings, so a macro cannot make one with '#'";
        if (fault) {
            diag_error(pp->ctx, DIAG_BAD_MACRO_OPERATOR, body[i].location, "%s", fault);
            return false;
        }
    }
    return true;
}

static bool are_same(const preprocessor *pp, const macro *a, const macro *b)
{
    if (a->is_function != b->is_function || a->parameter_count != b->parameter_count ||
        a->length != b->length)
        return false;
    for (uint32_t i = 0; i < a->parameter_count + a->length; i++) {
        token from_a = pp->bodies.items[a->first + i];
        token from_b = pp->bodies.items[b->first + i];
        if (from_a.kind != from_b.kind || from_a.value != from_b.value)
            return false;
        if (is_strict_opengl(pp) && i > a->parameter_count &&
            location_follows_space(pp, from_a.location) !=
                location_follows_space(pp, from_b.location))
            return false;
    }
    return true;
}

void macro_define(preprocessor *pp)
{
    token name;
    if (!read_macro_name(pp, &name))
        return;
    macro defined = {.name = name.value, .location = name.location, .first = pp->bodies.count};
    defined.is_function = *pp->input.cursor == '(';
    pp->input.cursor += defined.is_function;
    if (defined.is_function && !read_parameters(pp, &defined))
        return;
    read_body(pp, &defined);
    if (defined.has_operators && !check_operators(pp, &defined))
        return;

    uint32_t *index = &pp->name_states.items[name.value].macro;
    pp->macro_changes += *index < FIRST_MACRO;
    if (*index >= FIRST_MACRO && !are_same(pp, &pp->macros.items[*index], &defined)) {
        diag_error(pp->ctx, DIAG_MACRO_REDEFINED, name.location,
                   "'%s' is already defined differently; #undef it first", name_of(pp, name)->text);
        diag_note(pp->ctx, pp->macros.items[*index].location, "it was defined here");
    }
    while (pp->macros.count < FIRST_MACRO)
        VECTOR_PUSH(pp->memory, &pp->macros, (macro){0});
    *index = pp->macros.count;
    VECTOR_PUSH(pp->memory, &pp->macros, defined);
}

void macro_undefine(preprocessor *pp)
{
    token name;
    if (!read_macro_name(pp, &name))
        return;
    pp->macro_changes += pp->name_states.items[name.value].macro != NO_MACRO;
    pp->name_states.items[name.value].macro = NO_MACRO;
    directive_end(pp);
}

static void append_on_one_line(text_buffer *text, const char *string)
{
    for (; *string; string++)
        text_append(text, *string == '\n' || *string == '\r' ? " " : string, 1);
}

void macro_apply_options(preprocessor *pp)
{
    const options *settings = &pp->ctx->options;
    if (pp->applied_macro_options == settings->macros.count)
        return;
    text_buffer lines = {.memory = pp->memory};
    while (pp->applied_macro_options < settings->macros.count) {
        const macro_option *option = &settings->macros.items[pp->applied_macro_options++];
        text_printf(&lines, "#undef %.*s \n", (int)strcspn(option->name, "(\r\n"), option->name);
        if (option->value) {
            text_append_string(&lines, "#define ");
            append_on_one_line(&lines, option->name);
            text_append_char(&lines, ' ');
            append_on_one_line(&lines, option->value);
            text_append_string(&lines, " \n");
        }
    }
    const char *text = lines.bytes.items;
    size_t size = lines.bytes.count;
    source_decode(pp->memory, &text, &size);
    file_enter(pp, file_create(pp, text, size, "<options>"), 0);
    pp->input.is_options = true;
}
