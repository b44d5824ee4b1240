/* Interned names, and which of them are keywords. */
#include "glsl/preprocessor/names.h"

enum {
#define RULE(name, ...) RULE_##name,
#include "glsl/preprocessor/word_rules.def"
#undef RULE
};

enum {
    RULE_EXTENSIONS = 16,
    FEWEST_NAMES = 128,
    MOST_FIRST_NAMES = 1024,
};

typedef struct word_rule {
    uint16_t keyword_since[2]; /* desktop, then ES */
    uint16_t reserved_since[2];
    uint8_t extensions[RULE_EXTENSIONS];
} word_rule;

_Static_assert(EXTENSION_COUNT <= 256, "an extension must fit a byte");

static const word_rule word_rules[] = {
#define RULE(name, desktop, es, reserved_desktop, reserved_es, ...) \
    {{desktop, es}, {reserved_desktop, reserved_es}, {__VA_ARGS__}},
#include "glsl/preprocessor/word_rules.def"
#undef RULE
};

typedef struct word_row {
    uint16_t offset; /* in word_spellings */
    uint8_t length;
    uint8_t rule;
    uint8_t kind;
} word_row;

#include "word_table.inc"

static const uint16_t meanings[] = {
#define ALIAS(word, meaning, rule, kind) WORD_##meaning,
#include "glsl/preprocessor/words.def"
};

enum {
    FIRST_ALIAS = WORD_COUNT - COUNT_OF(meanings)
};

static glsl_word find_word(const char *text, size_t length, uint32_t hash)
{
    for (uint32_t slot = hash;; slot++) {
        glsl_word word = word_slots[slot % COUNT_OF(word_slots)];
        const word_row *row = &word_rows[word];
        if (word == WORD_NONE ||
            (row->length == length && memcmp(word_spellings + row->offset, text, length) == 0))
            return word;
    }
}

static bool has_reached(const preprocessor *pp, const uint16_t since[2])
{
    return since[is_es(pp)] && pp->source.version >= since[is_es(pp)];
}

static token_kind classify(const preprocessor *pp, const word_row *row)
{
    const word_rule *rule = &word_rules[row->rule];
    if (row->rule == RULE_VULKAN && pp->ctx->options.dialect != DIALECT_VULKAN)
        return TOKEN_IDENTIFIER;
    if (row->rule == RULE_LEGACY && has_reached(pp, rule->reserved_since))
        return TOKEN_RESERVED;
    if (has_reached(pp, rule->keyword_since))
        return row->kind;
    const extension_set *enabled = &VECTOR_LAST(&pp->source.extension_states)->enabled;
    for (size_t i = 0; i < RULE_EXTENSIONS && rule->extensions[i]; i++)
        if (extension_set_has(enabled, rule->extensions[i]))
            return row->kind;
    return has_reached(pp, rule->reserved_since) ? TOKEN_RESERVED : TOKEN_IDENTIFIER;
}

glsl_extension word_extension(glsl_word word)
{
    return word_rules[word_rows[word].rule].extensions[0];
}

uint32_t word_version(glsl_word word, bool is_es)
{
    return word_rules[word_rows[word].rule].keyword_since[is_es];
}

void names_reclassify(preprocessor *pp)
{
    charge_tokens(pp, pp->changing_words.count, location_of(pp, pp->input.cursor));
    FOR_EACH(id, &pp->changing_words)
        pp->name_states.items[*id].kind =
            classify(pp, &word_rows[pp->source.names.items[*id].word]) & 0xFFU;
}

static void place_in_slot(preprocessor *pp, name_id id)
{
    uint32_t mask = pp->name_slots.count - 1;
    uint32_t slot = pp->source.names.items[id].hash;
    while (pp->name_slots.items[slot & mask])
        slot++;
    pp->name_slots.items[slot & mask] = id;
}

static void make_slots(preprocessor *pp, uint32_t count)
{
    VECTOR_RELEASE(pp->memory, &pp->name_slots);
    VECTOR_RESERVE(pp->memory, &pp->name_slots, count);
    pp->name_slots.count = count;
    memset(pp->name_slots.items, 0, count * sizeof(name_id));
    for (name_id id = 1; id < pp->source.names.count; id++)
        place_in_slot(pp, id);
}

void names_init(preprocessor *pp, size_t source_size)
{
    uint32_t expected = FEWEST_NAMES;
    while (expected < MOST_FIRST_NAMES && expected * 32 < source_size)
        expected *= 2;
    VECTOR_RESERVE(pp->memory, &pp->source.names, expected);
    VECTOR_RESERVE(pp->memory, &pp->name_states, expected);
    VECTOR_PUSH(pp->memory, &pp->source.names, (glsl_name){.text = ""});
    VECTOR_PUSH(pp->memory, &pp->name_states, (name_state){0});
    make_slots(pp, expected * 4);
}

static bool may_be_predefined(const char *text)
{
    uint64_t start = leading_bytes(text, 8);
    return (start & 0xFFFF) == leading_bytes("__\0\0\0\0\0", 2) ||
           (start & 0xFFFFFF) == leading_bytes("GL_\0\0\0\0", 3) ||
           start == leading_bytes("VULKAN\0", 8);
}

/* The copy ends in NULs up to a multiple of eight bytes, so it can be read eight at a time. */
static const char *copy_spelling(preprocessor *pp, const char *text, size_t length)
{
    size_t whole = length / 8 * 8;
    char *copy = arena_allocate(pp->memory, whole + 8);
    memset(copy + whole, 0, 8);
    return memcpy(copy, text, length);
}

name_id names_add(preprocessor *pp, const char *text, size_t length, uint32_t hash, uint32_t kind)
{
    uint32_t limit = kind == TOKEN_IDENTIFIER ? LIMIT_NAME_BYTES : UINT16_MAX;
    if (length > limit)
        diag_limit(pp->ctx, location_of(pp, pp->input.cursor), "characters in one token", limit);

    name_id id = pp->source.names.count;
    glsl_name name = {copy_spelling(pp, text, length), hash, (uint16_t)length, WORD_NONE};
    name_state state = {.value = id & 0xFFFFFF};
    if (kind == TOKEN_IDENTIFIER) {
        name.word = (uint16_t)find_word(text, length, hash);
        const word_row *row = &word_rows[name.word];
        bool is_fixed = row->rule == RULE_NEVER || row->rule == RULE_ALWAYS;
        kind = is_fixed ? row->kind : classify(pp, row);
        if (!is_fixed)
            VECTOR_PUSH(pp->memory, &pp->changing_words, id);
        if (name.word >= FIRST_ALIAS)
            name.word = meanings[name.word - FIRST_ALIAS];
        state.macro = may_be_predefined(name.text) ? MAYBE_PREDEFINED : NO_MACRO;
    }
    state.kind = kind & 0xFF;
    VECTOR_PUSH(pp->memory, &pp->source.names, name);
    VECTOR_PUSH(pp->memory, &pp->name_states, state);
    if (id * 2 < pp->name_slots.count)
        place_in_slot(pp, id);
    else
        make_slots(pp, pp->name_slots.count * 4);
    return id;
}
