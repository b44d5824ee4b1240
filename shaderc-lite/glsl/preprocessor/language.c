/* The directives that choose the language: #version, #extension and #pragma. */
#include "glsl/preprocessor/language.h"

#include "base/stage.h"
#include "glsl/preprocessor/directives.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/names.h"

typedef struct extension_row {
    char name[51];
    uint8_t length;
    uint16_t since[2]; /* desktop, then ES */
} extension_row;

static const extension_row extensions[EXTENSION_COUNT] = {
#define EXTENSION(name, desktop, es) [name] = {"GL_" #name, sizeof("GL_" #name) - 1, {desktop, es}},
#define IMPLIES(name, implied)
#include "glsl/preprocessor/extensions.def"
#undef EXTENSION
#undef IMPLIES
};

static const uint8_t implications[][2] = {
#define EXTENSION(name, desktop, es)
#define IMPLIES(name, implied) {name, implied},
#include "glsl/preprocessor/extensions.def"
#undef EXTENSION
#undef IMPLIES
};

static const uint16_t desktop_versions[] = {110, 120, 130, 140, 150, 330, 400,
                                            410, 420, 430, 440, 450, 460};

const char *extension_name(glsl_extension extension)
{
    return extensions[extension].name;
}

static glsl_extension find_extension(const char *name, size_t length)
{
    for (glsl_extension each = EXTENSION_COUNT - 1; each != NO_EXTENSION; each--)
        if (extensions[each].length == length && memcmp(extensions[each].name, name, length) == 0)
            return each;
    return NO_EXTENSION;
}

static glsl_extension look_up_extension(preprocessor *pp, token name)
{
    charge_tokens(pp, EXTENSION_COUNT / 16, name.location);
    return find_extension(name_of(pp, name)->text, name_of(pp, name)->length);
}

static bool is_offered(const preprocessor *pp, glsl_extension extension)
{
    uint32_t since = extensions[extension].since[is_es(pp)];
    return since && pp->source.version >= since;
}

bool language_offers_extension(preprocessor *pp, token name)
{
    return is_offered(pp, look_up_extension(pp, name));
}

bool language_has_enabled(const preprocessor *pp, const char *extension)
{
    return extension_set_has(&VECTOR_LAST(&pp->source.extension_states)->enabled,
                             find_extension(extension, strlen(extension)));
}

/* Keeps the directive for -E. The cursor is somewhere on its line. */
static void keep_directive(preprocessor *pp, source_location hash)
{
    if (!pp->makes_text)
        return;
    lex_skip_line(pp);
    const char *text = pp->input.start + (hash - pp->input.base);
    kept_directive kept = {pp->source.tokens.count, hash, text,
                           (uint32_t)(pp->input.cursor - text)};
    VECTOR_PUSH(pp->memory, &pp->kept_directives, kept);
}

/* ---- #extension ----------------------------------------------------------------------------- */

static void set_member(extension_set *set, glsl_extension extension, bool is_member)
{
    uint64_t bit = (uint64_t)1 << (extension % 64);
    uint64_t *bits = &set->bits[extension / 64];
    *bits = is_member ? *bits | bit : *bits & ~bit;
}

static void set_behavior(extension_state *state, glsl_extension extension, bool enables, bool warns)
{
    set_member(&state->enabled, extension, enables);
    set_member(&state->warned, extension, warns);
    for (size_t i = 0; i < COUNT_OF(implications); i++)
        if (implications[i][0] == extension)
            set_behavior(state, implications[i][1], enables, warns);
}

static extension_state *state_for_next_token(preprocessor *pp)
{
    glsl_source *source = &pp->source;
    if (VECTOR_LAST(&source->extension_states)->first_token != source->tokens.count) {
        VECTOR_PUSH(pp->memory, &source->extension_states, *VECTOR_LAST(&source->extension_states));
        VECTOR_LAST(&source->extension_states)->first_token = source->tokens.count;
    }
    return VECTOR_LAST(&source->extension_states);
}

/* Shaders name these, though they were parts of OpenGL's API, and need nothing of the compiler. */
static bool became_core(const char *name)
{
    static const char names[][36] = {
#define CORE(name) "GL_" #name,
#include "glsl/preprocessor/core_extensions.def"
#undef CORE
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

/* Shaders written for glslang name ES extensions on the desktop and the reverse, since it lets
 * them. */
static bool check_extension(preprocessor *pp, token name, glsl_extension extension,
                            bool is_required)
{
    if (extension == NO_EXTENSION && became_core(name_of(pp, name)->text))
        return false;
    if (extension != NO_EXTENSION && (!is_strict_opengl(pp) || is_offered(pp, extension)))
        return true;
    (is_required ? diag_error : diag_warning)(
        pp->ctx, DIAG_UNSUPPORTED_EXTENSION, name.location, "extension not supported: %s%s",
        name_of(pp, name)->text, extension != NO_EXTENSION ? ", in this version of GLSL" : "");
    return false;
}

static void set_all(preprocessor *pp, token name, bool enables, bool warns)
{
    if (enables && !warns) {
        diag_error(pp->ctx, DIAG_MALFORMED_DIRECTIVE, name.location,
                   "'all' goes only with 'warn' or 'disable'");
        return;
    }
    charge_tokens(pp, EXTENSION_COUNT, name.location);
    extension_state *state = state_for_next_token(pp);
    for (glsl_extension each = NO_EXTENSION + 1; each < EXTENSION_COUNT; each++) {
        set_member(&state->enabled, each, warns && is_offered(pp, each));
        set_member(&state->warned, each, warns && is_offered(pp, each));
    }
}

void language_run_extension(preprocessor *pp, source_location hash)
{
    token name = lex_token(pp, NULL);
    if (name.kind != TOKEN_IDENTIFIER) {
        directive_expected(pp, name, "an extension's name");
        return;
    }
    if (!lex_accept(pp, ":")) {
        directive_expected(pp, lex_token(pp, NULL), "':'");
        return;
    }
    bool is_required = lex_accept(pp, "require");
    bool warns = !is_required && lex_accept(pp, "warn");
    bool enables = is_required || warns || lex_accept(pp, "enable");
    if (!enables && !lex_accept(pp, "disable")) {
        directive_expected(pp, lex_token(pp, NULL), "'require', 'enable', 'warn' or 'disable'");
        return;
    }
    directive_end(pp);
    if (pp->source.tokens.count != pp->object_first_token && is_strict_opengl(pp))
        diag_error(pp->ctx, DIAG_MISPLACED_DIRECTIVE, hash,
                   "in OpenGL's GLSL, #extension must come before the first declaration");

    glsl_extension extension = look_up_extension(pp, name);
    if (strcmp(name_of(pp, name)->text, "all") == 0)
        set_all(pp, name, enables, warns);
    else if (check_extension(pp, name, extension, is_required))
        set_behavior(state_for_next_token(pp), extension, enables, warns);
    names_reclassify(pp);
    keep_directive(pp, hash);
}

/* ---- #pragma -------------------------------------------------------------------------------- */

static void read_stage_pragma(preprocessor *pp, source_location hash)
{
    bool is_bracketed = lex_accept(pp, "(");
    lex_skip_space(pp);
    const char *name = pp->input.cursor;
    size_t length = lex_token_length(name);
    pp->input.cursor += length;
    scl_stage stage = stage_from_name(name, length);
    if (!is_bracketed || stage == SCL_STAGE_UNKNOWN || !lex_accept(pp, ")")) {
        diag_error(pp->ctx, DIAG_BAD_STAGE_PRAGMA, location_of(pp, name),
                   "expected a stage in parentheses, such as (vertex), (fragment) or (compute)");
    } else if (pp->stage_pragma && stage != pp->source.stage) {
        diag_error(pp->ctx, DIAG_BAD_STAGE_PRAGMA, location_of(pp, name),
                   "the shader has already said that its stage is %s",
                   scl_stage_name(pp->source.stage));
        diag_note(pp->ctx, pp->stage_pragma, "it said so here");
    } else {
        pp->source.stage = stage;
        pp->stage_pragma = hash;
    }
}

static void read_flags_pragma(preprocessor *pp)
{
    lex_skip_space(pp);
    source_location location = location_of(pp, pp->input.cursor);
    text_buffer flags = {.memory = pp->memory};
    for (size_t length; (length = lex_token_length(pp->input.cursor)) != 0;) {
        charge_tokens(pp, 8, location); /* a flag is far more work than a token */
        text_append(&flags, pp->input.cursor, length);
        const char *end = pp->input.cursor += length;
        lex_skip_space(pp);
        if (pp->input.cursor != end)
            text_append_char(&flags, ' ');
    }
    const char *text = text_string(&flags);
    context_apply_flags(pp->ctx, location, text, strlen(text));
    if (!pp->stage_pragma)
        pp->source.stage = pp->ctx->options.stage;
    names_reclassify(pp);
}

static bool is_inside_braces(preprocessor *pp)
{
    for (; pp->braces_counted_to < pp->source.tokens.count; pp->braces_counted_to++) {
        uint32_t kind = pp->source.tokens.items[pp->braces_counted_to].kind;
        pp->open_braces += (kind == TOKEN_LEFT_BRACE) - (kind == TOKEN_RIGHT_BRACE);
    }
    return pp->open_braces > 0;
}

/* A pragma that is not ours is ignored, as GLSL requires. */
void language_run_pragma(preprocessor *pp, source_location hash)
{
    if (lex_accept(pp, "once")) {
        pp->inclusions.items[pp->input.inclusion].file->once = true;
        return;
    }
    if (lex_accept(pp, "shader_stage")) {
        read_stage_pragma(pp, hash);
    } else if (lex_accept(pp, "liveshader")) {
        read_flags_pragma(pp);
    } else if (lex_accept(pp, "use_vulkan_memory_model")) {
        pp->source.vulkan_memory_model = true;
    } else if (lex_accept(pp, "debug") || lex_accept(pp, "optimize")) {
        if (is_strict_opengl(pp) && is_inside_braces(pp))
            diag_error(pp->ctx, DIAG_MISPLACED_DIRECTIVE, hash,
                       "this pragma is allowed only outside functions");
    } else if (lex_accept(pp, "STDGL") && lex_accept(pp, "invariant") && lex_accept(pp, "(") &&
               lex_accept(pp, "all") && lex_accept(pp, ")")) {
        pp->source.invariant_all = hash;
    }
    keep_directive(pp, hash);
}

/* ---- #version ------------------------------------------------------------------------------- */

static bool is_desktop_version(uint32_t version)
{
    for (size_t i = 0; i < COUNT_OF(desktop_versions); i++)
        if (desktop_versions[i] == version)
            return true;
    return false;
}

/* `profile` is the one that was written, if any. */
static const char *version_fault(uint32_t version, glsl_profile profile)
{
    if (version == 300 || version == 310 || version == 320)
        return profile == PROFILE_ES ? NULL : "versions 300, 310 and 320 must be followed by 'es'";
    if (version != 100 && !is_desktop_version(version))
        return "there is no such version of GLSL; the latest are 460 and 320 es";
    if (profile == PROFILE_ES)
        return "'es' goes only with versions 300, 310 and 320";
    if (profile != PROFILE_NONE && version < 150)
        return "versions before 150 have no profile";
    return NULL;
}

static void set_version(preprocessor *pp, uint32_t version, glsl_profile profile,
                        source_location location)
{
    const char *fault = version_fault(version, profile);
    if (fault)
        diag_fatal(pp->ctx, DIAG_BAD_VERSION, location, "%s", fault);
    if (profile == PROFILE_NONE)
        profile = version == 100 ? PROFILE_ES : version >= 150 ? PROFILE_CORE : PROFILE_NONE;
    pp->source.version = version;
    pp->source.profile = profile;
}

static void run_version(preprocessor *pp, source_location hash)
{
    lex_skip_space(pp);
    const char *number = pp->input.cursor;
    size_t length = lex_token_length(number);
    if ((uint8_t)*number >= 0x80)
        diag_fatal(pp->ctx, DIAG_BAD_VERSION, location_of(pp, number), "expected a version, not %s",
                   lex_describe(pp, arena_string(pp->memory, number, length)));
    uint32_t version = 0;
    for (size_t i = 0; length == 3 && strspn(number, "0123456789") == 3 && i < length; i++)
        version = version * 10 + (uint32_t)(number[i] - '0');
    pp->input.cursor += length;
    glsl_profile profile = lex_accept(pp, "core")            ? PROFILE_CORE
                           : lex_accept(pp, "es")            ? PROFILE_ES
                           : lex_accept(pp, "compatibility") ? PROFILE_COMPATIBILITY
                                                             : PROFILE_NONE;
    set_version(pp, version, profile, location_of(pp, number));
    token rest = lex_token(pp, NULL);
    if (rest.kind != TOKEN_END)
        directive_expected(pp, rest,
                           profile == PROFILE_NONE ? "'core', 'compatibility' or 'es'"
                                                   : "the end of the line");
    pp->source.version_location = hash;
    keep_directive(pp, hash);
}

/* Our own pragmas may come first, so that a program can put them in front of any shader. */
static bool starts_leading_pragma(preprocessor *pp)
{
    if (!lex_accept(pp, "pragma"))
        return false;
    const char *name = pp->input.cursor;
    bool is_ours = lex_accept(pp, "shader_stage") || lex_accept(pp, "liveshader");
    pp->input.cursor = name;
    return is_ours || !is_strict_opengl(pp);
}

void language_begin_object(preprocessor *pp)
{
    extension_state *state = state_for_next_token(pp);
    *state = (extension_state){.first_token = state->first_token};
    pp->object_first_token = pp->source.tokens.count;
    pp->source.version = pp->source.version_location = 0;
}

void language_read_version(preprocessor *pp)
{
    while (!pp->source.version_location) {
        lex_skip_space(pp);
        reader before = pp->input;
        source_location hash = location_of(pp, before.cursor);
        pp->in_directive = lex_accept(pp, "#");
        if (pp->in_directive && lex_accept(pp, "version")) {
            run_version(pp, hash);
        } else if (pp->in_directive && starts_leading_pragma(pp)) {
            language_run_pragma(pp, hash);
        } else {
            pp->input = before;
            pp->in_directive = false;
            const options *settings = &pp->ctx->options;
            uint32_t version = settings->default_version ? settings->default_version : 110;
            bool names_es = settings->default_is_es && version != 100;
            set_version(pp, version, names_es ? PROFILE_ES : PROFILE_NONE, 0);
            return;
        }
        lex_skip_line(pp);
        pp->in_directive = false;
    }
}
