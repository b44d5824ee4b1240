/* The values of numbers and strings. */
#include "glsl/preprocessor/literals.h"

#include "base/number.h"

typedef struct suffix {
    char lower[3];
    char upper[3];
    uint8_t kind;
    uint8_t bits;
} suffix;

static const suffix integer_suffixes[] = {
    {"", "", TOKEN_INT, 32},        {"u", "U", TOKEN_UINT, 32},  {"l", "L", TOKEN_INT64, 64},
    {"ul", "UL", TOKEN_UINT64, 64}, {"s", "S", TOKEN_INT16, 16}, {"us", "US", TOKEN_UINT16, 16},
};

/* A half is read as a double, so that it is rounded once, later. */
static const suffix real_suffixes[] = {
    {"", "", TOKEN_FLOAT, 32},
    {"f", "F", TOKEN_SUFFIXED_FLOAT, 32},
    {"lf", "LF", TOKEN_DOUBLE, 64},
    {"hf", "HF", TOKEN_FLOAT16, 64},
};

/* A table starts with the empty suffix. `mixes` allows one letter of each case. */
static inline const suffix *find_suffix(const suffix *table, size_t count, const char *text,
                                        bool mixes)
{
    if (!text[0])
        return table;
    for (const suffix *row = table; row < table + count; row++) {
        const char *spelling = text[0] == row->lower[0] ? row->lower : row->upper;
        size_t i = 0;
        while (text[i] && (text[i] == spelling[i] || (mixes && (text[i] | 0x20) == row->lower[i])))
            i++;
        if (!text[i] && !spelling[i])
            return row;
    }
    return NULL;
}

/* 16 for what is no digit. */
static inline uint32_t digit_value(char character)
{
    static const uint8_t complements[256] = {
        ['0'] = 16, 15, 14, 13, 12, 11,        10, 9, 8, 7, ['A'] = 6,
        5,          4,  3,  2,  1,  ['a'] = 6, 5,  4, 3, 2, 1,
    };
    return 16U - complements[(uint8_t)character];
}

static token_kind refuse(preprocessor *pp, token raw, const char *why)
{
    diag_error(pp->ctx, DIAG_BAD_NUMBER, raw.location, "'%s' is not a number: %s",
               name_of(pp, raw)->text, why);
    return TOKEN_END;
}

static token_kind read_integer(preprocessor *pp, token raw, uint64_t *bits)
{
    const char *text = name_of(pp, raw)->text;
    uint32_t base = text[0] != '0' ? 10 : (text[1] | 0x20) == 'x' ? 16 : 8;
    const char *digits = base == 16 ? text + 2 : text;
    const char *at = digits;
    bool overflows = false;
    uint64_t value = 0;
    for (uint32_t digit; (digit = digit_value(*at)) < base; at++) {
        /* No base overflows below this. */
        if (value >> 60 != 0)
            overflows |= value > (UINT64_MAX - digit) / base;
        value = value * base + digit;
    }
    *bits = value;
    if (at == digits)
        return refuse(pp, raw, "hexadecimal digits must follow '0x'");
    if (digit_value(*at) < 10)
        return refuse(pp, raw, "a leading 0 makes it octal");
    const suffix *row = find_suffix(integer_suffixes, COUNT_OF(integer_suffixes), at, true);
    if (!row && (*at | 0x20) == 'f' && !at[1])
        return refuse(pp, raw, "a float needs a decimal point or an exponent");
    if (!row)
        return refuse(pp, raw, "an integer's suffix is u, l, ul, s or us");
    if (overflows || (row->bits < 64 && *bits >> row->bits)) {
        diag_error(pp->ctx, DIAG_NUMBER_TOO_LARGE, raw.location, "%s does not fit in %u bits", text,
                   row->bits);
        return TOKEN_END;
    }
    return row->kind;
}

static token_kind read_real(preprocessor *pp, token raw, uint64_t *bits)
{
    const glsl_name *name = name_of(pp, raw);
    double value = 0;
    size_t length = number_parse_float(name->text, name->length, 32, &value);
    const suffix *row = find_suffix(real_suffixes, COUNT_OF(real_suffixes), name->text + length,
                                    !is_strict_opengl(pp));
    if (!row)
        return refuse(pp, raw, "a float's suffix is f, lf or hf");
    if (row->bits != 32)
        number_parse_float(name->text, length, row->bits, &value);
    *bits = double_to_bits(value);
    return row->kind;
}

token_kind literal_number(preprocessor *pp, token raw, uint64_t *bits)
{
    const char *at = name_of(pp, raw)->text;
    while (digit_value(*at) < 10)
        at++;
    return *at == '.' || (*at | 0x20) == 'e' ? read_real(pp, raw, bits)
                                             : read_integer(pp, raw, bits);
}

/* `*at` is just after the backslash, and is moved past the escape. */
static char read_escape(const char **at)
{
    static const char letters[] = "abfnrtv";
    static const char meanings[] = "\a\b\f\n\r\t\v";
    uint32_t base = **at == 'x' && digit_value((*at)[1]) < 16 ? 16 : 8;
    *at += base == 16;
    if (digit_value(**at) >= base) {
        const char *letter = strchr(letters, *(*at)++);
        return *(letter ? &meanings[letter - letters] : *at - 1);
    }
    uint32_t code = 0;
    for (int room = base == 16 ? 2 : 3; room && digit_value(**at) < base; room--)
        code = code * base + digit_value(*(*at)++);
    return (char)code;
}

static const char *literal_string(preprocessor *pp, token raw)
{
    const glsl_name *name = name_of(pp, raw);
    char *string = arena_allocate(pp->memory, name->length);
    char *out = string;
    for (const char *at = name->text + 1; at < name->text + name->length - 1; out++) {
        *out = *at++;
        if (*out == '\\')
            *out = read_escape(&at);
    }
    *out = '\0';
    return string;
}

bool literal_convert(preprocessor *pp, token raw)
{
    name_state *state = &pp->name_states.items[raw.value];
    glsl_source *source = &pp->source;
    uint64_t bits = 0;
    token_kind kind = raw.kind == RAW_STRING ? TOKEN_STRING : literal_number(pp, raw, &bits);
    if (kind == TOKEN_END)
        return false;
    state->kind = kind & 0xFFU;
    state->value =
        (kind == TOKEN_STRING ? source->strings.count : source->numbers.count) & 0xFFFFFF;
    if (kind == TOKEN_STRING)
        VECTOR_PUSH(pp->memory, &source->strings, literal_string(pp, raw));
    else
        VECTOR_PUSH(pp->memory, &source->numbers, bits);
    if (pp->makes_text)
        VECTOR_PUSH(pp->memory, kind == TOKEN_STRING ? &pp->string_names : &pp->number_names,
                    raw.value);
    return true;
}
