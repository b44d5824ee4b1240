/* What the shader's version, extensions, dialect and stage allow. */
#include "glsl/unit.h"

typedef enum gate_scope {
    SCOPE_EITHER,
    SCOPE_VULKAN,
    SCOPE_OPENGL,
    SCOPE_FIXED, /* OpenGL's, and gone from the core profile since 1.40 */
    SCOPE_OLD,   /* OpenGL's, and gone from the core profile since 4.20 and from ES since 3.00 */
} gate_scope;

typedef struct gate_rule {
    uint16_t desktop;
    uint16_t es;
    uint8_t scope;
    uint8_t extensions[9];
} gate_rule;

_Static_assert(EXTENSION_COUNT <= UINT8_MAX, "a gate holds its extensions in bytes");

static const gate_rule rules[] = {
#define GATE(name, desktop, es, scope, ...) {desktop, es, SCOPE_##scope, {__VA_ARGS__}},
#include "glsl/gates.def"
#undef GATE
};

static bool is_in_dialect(const glsl_unit *unit, const gate_rule *rule)
{
    return rule->scope == SCOPE_EITHER ||
           unit->ctx->options.dialect !=
               (rule->scope == SCOPE_VULKAN ? DIALECT_OPENGL : DIALECT_VULKAN);
}

static bool is_removed(const glsl_unit *unit, const gate_rule *rule)
{
    if (rule->scope < SCOPE_FIXED || unit->source->profile == PROFILE_COMPATIBILITY)
        return false;
    if (unit->is_es)
        return unit->version >= 300;
    return unit->is_strict && unit->version >= (rule->scope == SCOPE_FIXED ? 140 : 420);
}

static bool is_in_version(const glsl_unit *unit, const gate_rule *rule)
{
    uint32_t first = unit->is_es ? rule->es : rule->desktop;
    /* Most drivers let a 1.10 shader use what 1.20 added, and games with no #version rely on it. */
    return first != 0 && (unit->version >= first || (first == 120 && !unit->is_strict));
}

static glsl_extension enabled_extension(const glsl_unit *unit, const gate_rule *rule)
{
    const extension_set *enabled = &glsl_extensions_at(unit->source, current_token(unit))->enabled;
    for (const uint8_t *extension = rule->extensions; *extension != NO_EXTENSION; extension++)
        if (extension_set_has(enabled, *extension))
            return *extension;
    return NO_EXTENSION;
}

bool allows(const glsl_unit *unit, gate wanted)
{
    const gate_rule *rule = &rules[wanted];
    if (rule->scope != SCOPE_EITHER && (!is_in_dialect(unit, rule) || is_removed(unit, rule)))
        return false;
    return is_in_version(unit, rule) || enabled_extension(unit, rule) != NO_EXTENSION;
}

bool is_version_gate(gate wanted)
{
    return rules[wanted].desktop != 0 && rules[wanted].scope == SCOPE_EITHER;
}

/* "#version 420 or #extension GL_ARB_shading_language_420pack", or "". */
static const char *describe_need(glsl_unit *unit, const gate_rule *rule)
{
    text_buffer need = {.memory = unit->memory};
    uint32_t first = unit->is_es ? rule->es : rule->desktop;
    if (first != 0)
        text_printf(&need, "#version %u%s", first, unit->is_es ? " es" : "");
    for (const uint8_t *extension = rule->extensions; *extension != NO_EXTENSION; extension++) {
        const char *name = extension_name(*extension);
        bool suits = strncmp(name, unit->is_es ? "GL_ARB" : "GL_OES", strlen("GL_ARB")) != 0;
        if (suits) {
            text_printf(&need, "%s#extension %s", first != 0 ? " or " : "", name);
            break;
        }
    }
    return text_string(&need);
}

static void note_missing_version(glsl_unit *unit)
{
    if (unit->source->version_location == 0)
        diag_note(unit->ctx, 0, "the shader has no #version line, so it is read as version %u",
                  unit->version);
}

bool report_closed_word(glsl_unit *unit, const token *name)
{
    glsl_word word = name_word(unit, name->value);
    const char *text = name_text(unit, name->value);
    if (word == WORD_subroutine)
        return report(unit, DIAG_SUBROUTINE, name->location, "Vulkan has no subroutines");
    uint16_t version = (uint16_t)word_version(word, unit->is_es);
    gate_rule rule = {version, version, SCOPE_EITHER, {(uint8_t)word_extension(word)}};
    const char *need = describe_need(unit, &rule);
    const char *kind = type_of_word(word) != NULL ? "the type " : "";
    bool is_new = version == 0 || version > unit->version;
    if (is_new && *need != '\0') {
        if (report(unit, DIAG_NEEDS_VERSION, name->location, "%s'%s' needs %s", kind, text, need) &&
            version != 0)
            note_missing_version(unit);
    } else if (*kind != '\0') {
        report(unit, DIAG_NEEDS_VERSION, name->location,
               "the type '%s' needs another #version or dialect", text);
    }
    return *kind != '\0' || (is_new && *need != '\0');
}

static void report_closed(glsl_unit *unit, const gate_rule *rule, source_location location,
                          const char *what, const char *quote)
{
    const char *need = describe_need(unit, rule);
    if (!is_in_dialect(unit, rule))
        report(unit, DIAG_WRONG_DIALECT, location, "%s%s%s exists only in %s's GLSL", quote, what,
               quote, rule->scope == SCOPE_VULKAN ? "Vulkan" : "OpenGL");
    else if (is_removed(unit, rule) || *need == '\0')
        report(unit, DIAG_NEEDS_VERSION, location, "%s%s%s does not exist in #version %u%s", quote,
               what, quote, unit->version, unit->is_es ? " es" : "");
    else if (report(unit, DIAG_NEEDS_VERSION, location, "%s%s%s needs %s", quote, what, quote,
                    need) &&
             rule->desktop != 0)
        note_missing_version(unit);
}

static NOT_INLINED bool require_quoted(glsl_unit *unit, gate wanted, source_location location,
                                       const char *what, const char *quote)
{
    const gate_rule *rule = &rules[wanted];
    if (!allows(unit, wanted)) {
        report_closed(unit, rule, location, what, quote);
        return false;
    }
    unit->opened[wanted] = is_in_version(unit, rule);
    if (unit->opened[wanted])
        return true;
    glsl_extension extension = enabled_extension(unit, rule);
    if (extension_set_has(&glsl_extensions_at(unit->source, current_token(unit))->warned,
                          extension))
        diag_warning(unit->ctx, DIAG_EXTENSION_USED, location, "%s%s%s uses %s", quote, what, quote,
                     extension_name(extension));
    return true;
}

bool require(glsl_unit *unit, gate wanted, source_location location, const char *what)
{
    return unit->opened[wanted] || require_quoted(unit, wanted, location, what, "");
}

bool require_for_name(glsl_unit *unit, gate wanted, source_location location, const char *name)
{
    return wanted == GATE_ALWAYS || unit->opened[wanted] ||
           require_quoted(unit, wanted, location, name, "'");
}

void require_if_strict(glsl_unit *unit, gate wanted, source_location location, const char *what)
{
    if (unit->is_strict)
        require(unit, wanted, location, what);
}

bool require_stage(glsl_unit *unit, uint32_t stages, source_location location, const char *name)
{
    if (in_stage(unit, stages))
        return true;
    report(unit, DIAG_WRONG_STAGE, location, "'%s' cannot be used in a %s shader", name,
           scl_stage_name(unit->module->stage));
    return false;
}
