/* What the shader's version, extensions, dialect and stage allow. */
#include "glsl/translator.h"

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
    uint8_t extensions[7];
} gate_rule;

_Static_assert(EXTENSION_COUNT <= UINT8_MAX, "a gate holds its extensions in bytes");

static const gate_rule rules[] = {
#define GATE(name, desktop, es, scope, ...) {desktop, es, SCOPE_##scope, {__VA_ARGS__}},
#include "glsl/gates.def"
#undef GATE
};

static bool is_in_dialect(const translator *t, const gate_rule *rule)
{
    return rule->scope == SCOPE_EITHER ||
           t->ctx->options.dialect !=
               (rule->scope == SCOPE_VULKAN ? DIALECT_OPENGL : DIALECT_VULKAN);
}

static bool is_removed(const translator *t, const gate_rule *rule)
{
    if (rule->scope < SCOPE_FIXED || t->source->profile == PROFILE_COMPATIBILITY)
        return false;
    if (t->is_es)
        return t->version >= 300;
    return t->is_strict && t->version >= (rule->scope == SCOPE_FIXED ? 140 : 420);
}

static bool is_in_version(const translator *t, const gate_rule *rule)
{
    uint32_t first = t->is_es ? rule->es : rule->desktop;
    /* Most drivers let a 1.10 shader use what 1.20 added, and games with no #version rely on it. */
    return first != 0 && (t->version >= first || (first == 120 && !t->is_strict));
}

static glsl_extension enabled_extension(const translator *t, const gate_rule *rule)
{
    const extension_set *enabled = &glsl_extensions_at(t->source, current_token(t))->enabled;
    for (const uint8_t *extension = rule->extensions; *extension != NO_EXTENSION; extension++)
        if (extension_set_has(enabled, *extension))
            return *extension;
    return NO_EXTENSION;
}

bool allows(const translator *t, gate wanted)
{
    const gate_rule *rule = &rules[wanted];
    if (rule->scope != SCOPE_EITHER && (!is_in_dialect(t, rule) || is_removed(t, rule)))
        return false;
    return is_in_version(t, rule) || enabled_extension(t, rule) != NO_EXTENSION;
}

bool is_version_gate(gate wanted)
{
    return rules[wanted].desktop != 0 && rules[wanted].scope == SCOPE_EITHER;
}

/* "#version 420 or #extension GL_ARB_shading_language_420pack", or "". */
static const char *describe_need(translator *t, const gate_rule *rule)
{
    text_buffer need = {.memory = t->memory};
    uint32_t first = t->is_es ? rule->es : rule->desktop;
    if (first != 0)
        text_printf(&need, "#version %u%s", first, t->is_es ? " es" : "");
    for (const uint8_t *extension = rule->extensions; *extension != NO_EXTENSION; extension++) {
        const char *name = extension_name(*extension);
        bool suits = strncmp(name, t->is_es ? "GL_ARB" : "GL_OES", strlen("GL_ARB")) != 0;
        if (suits) {
            text_printf(&need, "%s#extension %s", first != 0 ? " or " : "", name);
            break;
        }
    }
    return text_string(&need);
}

static void report_closed(translator *t, const gate_rule *rule, source_location location,
                          const char *what, const char *quote)
{
    const char *need = describe_need(t, rule);
    if (!is_in_dialect(t, rule))
        report(t, DIAG_WRONG_DIALECT, location, "%s%s%s exists only in %s's GLSL", quote, what,
               quote, rule->scope == SCOPE_VULKAN ? "Vulkan" : "OpenGL");
    else if (is_removed(t, rule) || *need == '\0')
        report(t, DIAG_NEEDS_VERSION, location, "%s%s%s does not exist in #version %u%s", quote,
               what, quote, t->version, t->is_es ? " es" : "");
    else
        report(t, DIAG_NEEDS_VERSION, location, "%s%s%s needs %s", quote, what, quote, need);
}

static bool require_quoted(translator *t, gate wanted, source_location location, const char *what,
                           const char *quote)
{
    const gate_rule *rule = &rules[wanted];
    if (!allows(t, wanted)) {
        report_closed(t, rule, location, what, quote);
        return false;
    }
    if (is_in_version(t, rule))
        return true;
    glsl_extension extension = enabled_extension(t, rule);
    if (extension_set_has(&glsl_extensions_at(t->source, current_token(t))->warned, extension))
        diag_warning(t->ctx, DIAG_EXTENSION_USED, location, "%s%s%s uses %s", quote, what, quote,
                     extension_name(extension));
    return true;
}

bool require(translator *t, gate wanted, source_location location, const char *what)
{
    return require_quoted(t, wanted, location, what, "");
}

bool require_for_name(translator *t, gate wanted, source_location location, const char *name)
{
    return wanted == GATE_ALWAYS || require_quoted(t, wanted, location, name, "'");
}

void require_if_strict(translator *t, gate wanted, source_location location, const char *what)
{
    if (t->is_strict)
        require(t, wanted, location, what);
}

bool require_stage(translator *t, uint32_t stages, source_location location, const char *name)
{
    if (in_stage(t, stages))
        return true;
    report(t, DIAG_WRONG_STAGE, location, "'%s' cannot be used in a %s shader", name,
           scl_stage_name(t->module->stage));
    return false;
}
