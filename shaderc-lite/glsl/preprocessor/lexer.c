/* Characters to tokens, and the quick ways past text that gives none. */
#include "glsl/preprocessor/lexer.h"

#include "glsl/preprocessor/literals.h"
#include "glsl/preprocessor/locations.h"
#include "glsl/preprocessor/names.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* The kind of the token that a character starts when it stands alone, or 0. */
static const uint8_t first_kinds[256] = {
    ['a' ... 'z'] = TOKEN_IDENTIFIER,
    ['A' ... 'Z'] = TOKEN_IDENTIFIER,
    ['_'] = TOKEN_IDENTIFIER,
    ['0' ... '9'] = RAW_NUMBER,
    ['"'] = RAW_STRING,
    ['('] = TOKEN_LEFT_PAREN,
    [')'] = TOKEN_RIGHT_PAREN,
    ['['] = TOKEN_LEFT_BRACKET,
    [']'] = TOKEN_RIGHT_BRACKET,
    ['{'] = TOKEN_LEFT_BRACE,
    ['}'] = TOKEN_RIGHT_BRACE,
    ['.'] = TOKEN_DOT,
    [','] = TOKEN_COMMA,
    [':'] = TOKEN_COLON,
    [';'] = TOKEN_SEMICOLON,
    ['?'] = TOKEN_QUESTION,
    ['!'] = TOKEN_BANG,
    ['~'] = TOKEN_TILDE,
    ['+'] = TOKEN_PLUS,
    ['-'] = TOKEN_MINUS,
    ['*'] = TOKEN_STAR,
    ['/'] = TOKEN_SLASH,
    ['%'] = TOKEN_PERCENT,
    ['&'] = TOKEN_AMPERSAND,
    ['^'] = TOKEN_CARET,
    ['|'] = TOKEN_BAR,
    ['<'] = TOKEN_LESS,
    ['>'] = TOKEN_GREATER,
    ['='] = TOKEN_ASSIGN,
    ['#'] = TOKEN_HASH,
};

/* What an operator becomes when its own character follows it, and when '=' does. */
static const struct {
    uint8_t doubled;
    uint8_t with_equals;
} longer_kinds[TOKEN_PASTE + 1] = {
    [TOKEN_PLUS] = {TOKEN_INCREMENT, TOKEN_PLUS_ASSIGN},
    [TOKEN_MINUS] = {TOKEN_DECREMENT, TOKEN_MINUS_ASSIGN},
    [TOKEN_STAR] = {0, TOKEN_STAR_ASSIGN},
    [TOKEN_SLASH] = {0, TOKEN_SLASH_ASSIGN},
    [TOKEN_PERCENT] = {0, TOKEN_PERCENT_ASSIGN},
    [TOKEN_AMPERSAND] = {TOKEN_AND, TOKEN_AMPERSAND_ASSIGN},
    [TOKEN_CARET] = {TOKEN_XOR, TOKEN_CARET_ASSIGN},
    [TOKEN_BAR] = {TOKEN_OR, TOKEN_BAR_ASSIGN},
    [TOKEN_LESS] = {TOKEN_SHIFT_LEFT, TOKEN_LESS_EQUAL},
    [TOKEN_GREATER] = {TOKEN_SHIFT_RIGHT, TOKEN_GREATER_EQUAL},
    [TOKEN_SHIFT_LEFT] = {0, TOKEN_SHIFT_LEFT_ASSIGN},
    [TOKEN_SHIFT_RIGHT] = {0, TOKEN_SHIFT_RIGHT_ASSIGN},
    [TOKEN_BANG] = {0, TOKEN_NOT_EQUAL},
    [TOKEN_ASSIGN] = {0, TOKEN_EQUAL},
    [TOKEN_HASH] = {TOKEN_PASTE, 0},
};

const char *punctuation_spelling(uint32_t kind)
{
    static const char spellings[][4] = {
#define PUNCTUATION(name, spelling) [TOKEN_##name] = {spelling},
#include "glsl/preprocessor/punctuation.def"
#undef PUNCTUATION
    };
    return kind < COUNT_OF(spellings) && spellings[kind][0] ? spellings[kind] : NULL;
}

const char *lex_spelling_of(const preprocessor *pp, token raw)
{
    if (raw.kind == TOKEN_END)
        return pp->in_directive ? "end of line" : "end of file";
    const char *punctuation = punctuation_spelling(raw.kind);
    return punctuation ? punctuation : name_of(pp, raw)->text;
}

static inline bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static inline bool is_blank(char character)
{
    return character == ' ' || character == '\t' || character == '\v' || character == '\f';
}

bool is_word_character(char character)
{
    uint8_t kind = first_kinds[(uint8_t)character];
    return kind == TOKEN_IDENTIFIER || kind == RAW_NUMBER;
}

#ifdef __SSE2__
static inline __m128i in_range(__m128i bytes, char first, char last)
{
    return _mm_cmpgt_epi8(_mm_add_epi8(bytes, _mm_set1_epi8((char)(INT8_MAX - last))),
                          _mm_set1_epi8((char)(INT8_MAX - 1 - (last - first))));
}

/* A loop over characters would mispredict its end in nearly every name. */
static inline const char *word_end(const char *at)
{
    for (;; at += 16) {
        __m128i bytes = _mm_loadu_si128((const __m128i *)at);
        __m128i letters = in_range(_mm_or_si128(bytes, _mm_set1_epi8(0x20)), 'a', 'z');
        __m128i others =
            _mm_or_si128(in_range(bytes, '0', '9'), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('_')));
        unsigned inside = (unsigned)_mm_movemask_epi8(_mm_or_si128(letters, others));
        if (__builtin_expect(inside != 0xFFFF, true))
            return at + (unsigned)__builtin_ctz(~inside);
    }
}

/* Passes up to sixteen spaces and tabs. */
static inline const char *indent_end(const char *at)
{
    __m128i bytes = _mm_loadu_si128((const __m128i *)at);
    __m128i blanks = _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8(' ')),
                                  _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\t')));
    return at + (unsigned)__builtin_ctz(~(unsigned)_mm_movemask_epi8(blanks));
}
#else
static inline const char *word_end(const char *at)
{
    while (is_word_character(*at))
        at++;
    return at;
}

static inline const char *indent_end(const char *at)
{
    while (*at == ' ' || *at == '\t')
        at++;
    return at;
}
#endif

static inline const char *digits_end(const char *at)
{
    while (is_digit(*at))
        at++;
    return at;
}

/* Unlike C's, a number here stops at a second dot, so that 1.0.xxx is a swizzle. */
static ALWAYS_INLINE const char *number_end(const char *at)
{
    at = digits_end(at);
    if (*at == '.')
        at = digits_end(at + 1);
    if ((*at | 0x20) == 'e' && (at[1] == '+' || at[1] == '-') && is_digit(at[2]))
        at += 2;
    return word_end(at);
}

static const char *string_end(const char *at, uint32_t *kind)
{
    for (at++; *at != '"'; at++) {
        if (*at == '\\' && at[1] && at[1] != '\n') {
            at++;
        } else if (*at == '\n' || *at == '\0') {
            *kind = RAW_STRAY;
            return at;
        }
    }
    return at + 1;
}

/* `kind` is that of the first character, and becomes that of the operator. */
static ALWAYS_INLINE const char *operator_end(const char *at, uint32_t *kind)
{
    if (at[1] == at[0] && longer_kinds[*kind].doubled) {
        *kind = longer_kinds[*kind].doubled;
        at++;
    }
    if (at[1] == '=' && longer_kinds[*kind].with_equals) {
        *kind = longer_kinds[*kind].with_equals;
        at++;
    }
    return at + 1;
}

/* Gives the end of the token at `at`, where there is neither space nor the end of the file. */
static ALWAYS_INLINE const char *scan(const char *at, uint32_t *kind)
{
    *kind = first_kinds[(uint8_t)*at];
    if (*kind == TOKEN_IDENTIFIER)
        return word_end(at);
    if (*kind == RAW_NUMBER || (*kind == TOKEN_DOT && is_digit(at[1]))) {
        *kind = RAW_NUMBER;
        return number_end(at);
    }
    if (*kind == RAW_STRING)
        return string_end(at, kind);
    if (*kind == 0) {
        *kind = RAW_STRAY;
        for (at++; (uint8_t)*at >= 0x80;)
            at++;
        return at;
    }
    return operator_end(at, kind);
}

static inline bool is_named(uint32_t kind)
{
    return kind == TOKEN_IDENTIFIER || kind >= RAW_NUMBER;
}

size_t lex_token_length(const char *text)
{
    uint32_t kind = 0;
    return *text && *text != '\n' ? (size_t)(scan(text, &kind) - text) : 0;
}

static inline bool starts_comment(const char *at)
{
    return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

/* The line feed after a line comment is not part of it. */
static const char *comment_end(preprocessor *pp, const char *start)
{
    const char *end = pp->input.end;
    if (start[1] == '/') {
        const char *line_feed = memchr(start, '\n', (size_t)(end - start));
        end = line_feed ? line_feed : end;
        return pp->inclusions.items[pp->input.inclusion].file->joined
                   ? file_end_line_comment(pp, start, end)
                   : end;
    }
    for (const char *at = start + 3; at < end; at++) {
        at = memchr(at, '/', (size_t)(end - at));
        if (!at)
            break;
        if (at[-1] == '*')
            return at + 1;
    }
    diag_fatal(pp->ctx, DIAG_UNTERMINATED_TEXT, location_of(pp, start),
               "this comment is never closed by '*/'");
}

static ALWAYS_INLINE const char *space_end(preprocessor *pp, const char *at, bool crosses_lines,
                                           bool *at_line_start)
{
    for (;;) {
        at += *at == ' ';
        if ((signed char)*at > '/')
            return at;
        if (*at == '\n' && crosses_lines) {
            *at_line_start = true;
            at = indent_end(at + 1);
        } else if (is_blank(*at)) {
            at = indent_end(at + 1);
        } else if (starts_comment(at)) {
            at = comment_end(pp, at);
        } else {
            return at;
        }
    }
}

void lex_skip_space(preprocessor *pp)
{
    pp->input.cursor = space_end(pp, pp->input.cursor, !pp->in_directive, &pp->input.at_line_start);
}

/* Brackets and separators, which no other character can join. */
static inline bool stands_alone(uint32_t kind)
{
    return kind >= TOKEN_LEFT_PAREN && kind <= TOKEN_QUESTION;
}

/* Nearly all of a shader passes through this loop, so it tests for the commonest tokens first. */
bool lex_plain_tokens(preprocessor *pp, token *name)
{
    const char *at = pp->input.cursor;
    source_location bias = pp->input.base - (uint32_t)(uintptr_t)pp->input.start;
    VECTOR_RESERVE(pp->memory, &pp->source.tokens, 1);
    token *first = pp->source.tokens.items + pp->source.tokens.count;
    token *full = pp->source.tokens.items + pp->source.tokens.capacity;
    token *line_start = pp->input.at_line_start ? first : NULL;
    token *out = first;
    bool is_macro = false;
    while (out < full) {
        at += *at == ' ';
        source_location location = bias + (uint32_t)(uintptr_t)at;
        uint32_t kind = first_kinds[(uint8_t)*at];
        const char *end = NULL;
        if (kind == TOKEN_IDENTIFIER) {
            end = word_end(at);
        } else if (stands_alone(kind)) {
            *out++ = make_token(kind, 0, location);
            at++;
            continue;
        } else if (*at == '\n') {
            at = indent_end(at + 1);
            line_start = out;
            continue;
        } else if (kind == RAW_NUMBER || (kind == TOKEN_DOT && is_digit(at[1]))) {
            kind = RAW_NUMBER;
            end = number_end(at);
        } else if (kind != 0 && kind < TOKEN_HASH && !starts_comment(at)) {
            at = operator_end(at, &kind);
            *out++ = make_token(kind, 0, location);
            continue;
        } else if (kind == TOKEN_SLASH || is_blank(*at)) {
            at = kind == TOKEN_SLASH ? comment_end(pp, at) : indent_end(at + 1);
            continue;
        } else {
            break;
        }
        name_id id = names_intern_word(pp, at, (size_t)(end - at), kind);
        const name_state *state = &pp->name_states.items[id];
        at = end;
        if (is_plain(state) ||
            (kind == RAW_NUMBER && literal_convert(pp, make_token(kind, id, location)))) {
            put_plain(out++, state, location);
            continue;
        }
        line_start = NULL;
        is_macro = kind == TOKEN_IDENTIFIER;
        *name = make_token(kind, id, location);
        break;
    }
    pp->input.cursor = at;
    pp->input.at_line_start = line_start == out;
    pp->source.tokens.count += (uint32_t)(out - first);
    charge_tokens(pp, (size_t)(out - first) + is_macro, location_of(pp, at));
    return is_macro;
}

static ALWAYS_INLINE token take_token(preprocessor *pp, const char *end, uint32_t kind,
                                      name_id name, source_location location)
{
    pp->input.cursor = end;
    pp->input.at_line_start = false;
    charge_tokens(pp, 1, location);
    return make_token(kind, name, location);
}

static NOT_INLINED token lex_any_token(preprocessor *pp, bool *starts_line)
{
    const char *at = pp->input.cursor =
        space_end(pp, pp->input.cursor, !pp->in_directive, &pp->input.at_line_start);
    source_location location = location_of(pp, at);
    if (starts_line)
        *starts_line = pp->input.at_line_start;
    if (at == pp->input.end || *at == '\n')
        return make_token(TOKEN_END, 0, location);
    uint32_t kind = 0;
    const char *end = scan(at, &kind);
    size_t length = (size_t)(end - at);
    name_id name = kind == TOKEN_IDENTIFIER || kind == RAW_NUMBER
                       ? names_intern_word(pp, at, length, kind)
                   : is_named(kind) ? names_intern(pp, at, length, kind)
                                    : 0;
    return take_token(pp, end, kind, name, location);
}

static NOT_INLINED token lex_word(preprocessor *pp, const char *at)
{
    const char *end = word_end(at);
    name_id name = names_intern_word(pp, at, (size_t)(end - at), TOKEN_IDENTIFIER);
    return take_token(pp, end, TOKEN_IDENTIFIER, name, location_of(pp, at));
}

token lex_token(preprocessor *pp, bool *starts_line)
{
    const char *at = pp->input.cursor + (*pp->input.cursor == ' ');
    uint32_t kind = first_kinds[(uint8_t)*at];
    if (kind == TOKEN_IDENTIFIER)
        return lex_word(pp, at);
    if (stands_alone(kind))
        return take_token(pp, at + 1, kind, 0, location_of(pp, at));
    if (*at != '\n' || !pp->in_directive)
        return lex_any_token(pp, starts_line);
    pp->input.cursor = at;
    return make_token(TOKEN_END, 0, location_of(pp, at));
}

token lex_spelling(preprocessor *pp, const char *text, size_t length, source_location location)
{
    uint32_t kind = 0;
    if (scan(text, &kind) != text + length)
        return make_token(TOKEN_END, 0, location);
    return make_token(kind, is_named(kind) ? names_intern(pp, text, length, kind) : 0, location);
}

bool lex_accept(preprocessor *pp, const char *word)
{
    lex_skip_space(pp);
    const char *at = pp->input.cursor;
    size_t length = strlen(word);
    if (*at != *word || lex_token_length(at) != length || memcmp(at, word, length) != 0)
        return false;
    pp->input.cursor += length;
    return true;
}

/* Passes a comment or a string, so that nothing inside it counts; or else one character. */
static const char *skip_one(preprocessor *pp, const char *at)
{
    uint32_t kind = 0;
    return starts_comment(at) ? comment_end(pp, at) : *at == '"' ? string_end(at, &kind) : at + 1;
}

void lex_skip_line(preprocessor *pp)
{
    const char *at = pp->input.cursor;
    while (*at != '\n' && at < pp->input.end) {
        at = skip_one(pp, at);
        at += strcspn(at, "/\"\n");
    }
    pp->input.cursor = at;
}

/* The next of each, as far as they have been looked for. */
typedef struct sightings {
    const char *hash;
    const char *comment; /* or `hash`, if that comes first */
} sightings;

static const char *find_before(const char *at, const char *end, char wanted)
{
    const char *found = memchr(at, wanted, (size_t)(end - at));
    return found ? found : end;
}

/* The next '#', '/' or '"' that matters. A string does only where it may hide a comment, so lines
 * with no '#' and no comment are passed with memchr, which is several times as fast. */
static inline const char *next_of_note(const char *at, const char *end, sightings *next)
{
    if (next->comment < at) {
        if (next->hash < at)
            next->hash = find_before(at, end, '#');
        const char *line = find_before(at, next->hash, '/');
        while (line != next->hash && !starts_comment(line))
            line = find_before(line + 1, next->hash, '/');
        next->comment = line;
        if (line == next->hash)
            return line;
        while (line > at && line[-1] != '\n')
            line--;
        at = line;
    }
    return at + strcspn(at, "#/\"");
}

/* The cursor is at a line feed or at the end, so looking back stays inside the file. */
void lex_skip_to_directive(preprocessor *pp)
{
    const char *at = pp->input.cursor;
    const char *after_leading_comment = NULL;
    sightings next = {pp->input.start, pp->input.start};
    while ((at = next_of_note(at, pp->input.end, &next)) < pp->input.end) {
        if (*at != '#' && !starts_comment(at)) {
            at = skip_one(pp, at);
            continue;
        }
        const char *before = at;
        while (is_blank(before[-1]))
            before--;
        bool starts_line = before[-1] == '\n' || before == after_leading_comment;
        if (*at == '#' && starts_line)
            break;
        at = skip_one(pp, at);
        if (starts_line)
            after_leading_comment = at;
    }
    pp->input.cursor = at;
}

const char *lex_describe(preprocessor *pp, const char *spelling)
{
    const char *odd = text_name_odd_character(pp->memory, spelling, strlen(spelling) + 1);
    return odd ? odd : arena_printf(pp->memory, "'%s'", spelling);
}
