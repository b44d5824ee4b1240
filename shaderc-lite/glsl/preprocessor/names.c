/* Interned names, and which of them are keywords. */
#include "glsl/preprocessor/names.h"

enum {
#define RULE(name, ...) RULE_##name,
#include "glsl/preprocessor/word_rules.def"
#undef RULE
};

enum {
    RULE_EXTENSIONS = 16,
    LONG_SEARCH = 8,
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

/* `stored` has been interned, or is in the word table. */
static ALWAYS_INLINE bool same_text(const char *stored, const char *text, size_t length)
{
    for (; length >= PIECE_BYTES; stored += PIECE_BYTES, text += PIECE_BYTES, length -= PIECE_BYTES)
        if (!same_piece(whole_piece(stored), whole_piece(text)))
            return false;
    return same_piece(last_piece(stored, length), last_piece(text, length));
}

static ALWAYS_INLINE glsl_word find_word(const char *text, size_t length, uint32_t hash)
{
    for (uint32_t slot = hash >> (32 - WORD_SLOT_BITS);; slot++) {
        glsl_word word = word_slots[slot % COUNT_OF(word_slots)];
        const word_row *row = &word_rows[word];
        if (word == WORD_NONE ||
            (row->length == length && same_text(word_spellings + row->offset, text, length)))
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
    uint32_t slot = pp->source.names.items[id].hash >> pp->slot_shift;
    while (pp->name_slots.items[slot & mask])
        slot++;
    pp->name_slots.items[slot & mask] = id;
}

static void make_slots(preprocessor *pp, uint32_t count)
{
    VECTOR_RELEASE(pp->memory, &pp->name_slots);
    VECTOR_RESERVE(pp->memory, &pp->name_slots, count);
    pp->name_slots.count = count;
    pp->slot_shift = (uint32_t)__builtin_clz(count) + 1;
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
    static const char empty[PIECE_BYTES];
    VECTOR_PUSH(pp->memory, &pp->source.names, (glsl_name){.text = empty});
    VECTOR_PUSH(pp->memory, &pp->name_states, (name_state){0});
    make_slots(pp, expected * 4);
}

static bool may_be_predefined(const char *text)
{
    return memcmp(text, "__", 2) == 0 || memcmp(text, "GL_", 3) == 0 ||
           memcmp(text, "VULKAN", sizeof "VULKAN") == 0;
}

static ALWAYS_INLINE name_state identify(preprocessor *pp, name_id id, glsl_name *name)
{
    name_state state = {.kind = TOKEN_IDENTIFIER, .value = id & 0xFFFFFF};
    glsl_word word = find_word(name->text, name->length, name->hash);
    if (word == WORD_NONE) {
        state.macro = may_be_predefined(name->text) ? MAYBE_PREDEFINED : NO_MACRO;
        return state;
    }
    const word_row *row = &word_rows[word];
    bool is_fixed = row->rule == RULE_NEVER || row->rule == RULE_ALWAYS;
    state.kind = (is_fixed ? row->kind : classify(pp, row)) & 0xFFU;
    if (!is_fixed)
        VECTOR_PUSH(pp->memory, &pp->changing_words, id);
    name->word = (uint16_t)word >= FIRST_ALIAS ? meanings[word - FIRST_ALIAS] : (uint16_t)word;
    return state;
}

/* The name's text is a copy that ends in a whole piece, and `slot` is free. */
static ALWAYS_INLINE name_id add(preprocessor *pp, glsl_name name, uint32_t kind, uint32_t slot)
{
    name_id id = pp->source.names.count;
    name_state state = kind == TOKEN_IDENTIFIER
                           ? identify(pp, id, &name)
                           : (name_state){.kind = kind & 0xFF, .value = id & 0xFFFFFF};
    VECTOR_PUSH(pp->memory, &pp->source.names, name);
    VECTOR_PUSH(pp->memory, &pp->name_states, state);
    pp->name_slots.items[slot] = id;
    if (id * 2 >= pp->name_slots.count)
        make_slots(pp, pp->name_slots.count * 4);
    return id;
}

name_id names_add_short(preprocessor *pp, name_piece piece, size_t length, uint32_t kind)
{
    name_piece *copy = arena_allocate(pp->memory, sizeof piece);
    copy->low = piece.low;
    copy->high = piece.high;
    uint32_t hash = piece_hash(piece);
    return add(pp, (glsl_name){(const char *)copy, hash, (uint16_t)length, WORD_NONE}, kind,
               hash >> pp->slot_shift);
}

static NOT_INLINED name_id add_any(preprocessor *pp, const char *text, size_t length, uint32_t kind,
                                   uint32_t hash, uint32_t slot)
{
    uint32_t limit = kind == TOKEN_IDENTIFIER ? LIMIT_NAME_BYTES : UINT16_MAX;
    if (length > limit)
        diag_limit(pp->ctx, location_of(pp, pp->input.cursor), "characters in one token", limit);
    size_t whole = length / PIECE_BYTES;
    name_piece *copy = ARENA_RAW_ARRAY(pp->memory, name_piece, whole + 1);
    for (size_t i = 0; i < whole; i++)
        copy[i] = whole_piece(text + i * PIECE_BYTES);
    copy[whole] = last_piece(text + whole * PIECE_BYTES, length % PIECE_BYTES);
    return add(pp, (glsl_name){(const char *)copy, hash, (uint16_t)length, WORD_NONE}, kind, slot);
}

name_id names_intern(preprocessor *pp, const char *text, size_t length, uint32_t kind)
{
    uint32_t hash = name_hash(text, length);
    for (uint32_t passed = 0;; passed++) {
        uint32_t slot = ((hash >> pp->slot_shift) + passed) & (pp->name_slots.count - 1);
        name_id id = pp->name_slots.items[slot];
        if (!id)
            return add_any(pp, text, length, kind, hash, slot);
        const glsl_name *name = &pp->source.names.items[id];
        if (name->hash == hash && name->length == length && same_text(name->text, text, length))
            return id;
        /* Only names that were picked to collide make such a long search. */
        if (passed >= LONG_SEARCH)
            context_spend(pp->ctx, 1, location_of(pp, pp->input.cursor), "tell names apart");
    }
}
