/* Turns words into bytes, and checks bytes against words. */
#include "values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "resources.h"

static const struct {
    const char *name;
    struct scalar scalar;
} scalars[] = {
    {"half", {SCALAR_FLOAT, 2}}, {"float", {SCALAR_FLOAT, 4}}, {"double", {SCALAR_FLOAT, 8}},
    {"int8", {SCALAR_INT, 1}},   {"int16", {SCALAR_INT, 2}},   {"int", {SCALAR_INT, 4}},
    {"int64", {SCALAR_INT, 8}},  {"uint8", {SCALAR_UINT, 1}},  {"uint16", {SCALAR_UINT, 2}},
    {"uint", {SCALAR_UINT, 4}},  {"uint64", {SCALAR_UINT, 8}},
};

const struct format *take_format(struct words *words)
{
    const char *name = take_word(words);
    const struct format *format = find_format(name);
    if (!format)
        fail(words->test, "unknown format '%s'", name);
    return format;
}

const struct format *format_of(struct test *test, struct scalar scalar, uint32_t components)
{
    const struct format *format = format_with(scalar, components);
    if (!format)
        fail(test, "no format has %u components of %u bytes", components, scalar.size);
    return format;
}

struct scalar scalar_of(const scl_type *type)
{
    if (!type || type->kind == SCL_TYPE_BOOL)
        return (struct scalar){SCALAR_UINT, 4};
    if (type->kind == SCL_TYPE_REFERENCE)
        return (struct scalar){SCALAR_UINT, 8};
    if (type->kind == SCL_TYPE_FLOAT)
        return (struct scalar){SCALAR_FLOAT, type->bits / 8};
    return (struct scalar){type->kind == SCL_TYPE_INT ? SCALAR_INT : SCALAR_UINT, type->bits / 8};
}

bool accept_scalar(struct words *words, struct scalar *scalar)
{
    for (size_t i = 0; i < COUNT_OF(scalars); i++) {
        if (accept(words, scalars[i].name)) {
            *scalar = scalars[i].scalar;
            return true;
        }
    }
    return false;
}

static bool is_bit_pattern(const char *word)
{
    return strncasecmp(word, "0x", 2) == 0 && !strpbrk(word, "pP.");
}

static bool is_integer(struct scalar scalar)
{
    return scalar.kind == SCALAR_INT || scalar.kind == SCALAR_UINT;
}

/* piglit's files put GLSL's suffixes and fractions on numbers, which its runner ignores. */
uint64_t parse_value(struct test *test, const char *word, struct scalar scalar)
{
    char *end;
    uint64_t bits;
    if (is_bit_pattern(word) || is_integer(scalar))
        bits = strtoull(word, &end, strpbrk(word, "xX") ? 16 : 10);
    else
        bits = encode_number(strtod(word, &end), scalar);
    bool fits = bits <= all_ones(scalar) || (word[0] == '-' && ~bits <= all_ones(scalar) / 2);
    if (end == word || ((*end || !fits) && !test->glsl_version))
        fail(test, "'%s' is not a number of that type", word);
    return bits & all_ones(scalar);
}

/* A value of a list, and how often it stands there. */
struct run {
    const char *word;
    struct scalar scalar;
    size_t count;
};

static bool next_run(struct words *words, struct scalar *scalar, struct run *run)
{
    while (accept_scalar(words, scalar))
        continue;
    if (!has_word(words))
        return false;
    const char *word = take_word(words);
    size_t length = strcspn(word, "*");
    *run = (struct run){word, *scalar, 1};
    if (word[length]) {
        run->word = print(words->test, "%.*s", (int)length, word);
        run->count = parse_value(words->test, word + length + 1, (struct scalar){SCALAR_UINT, 4});
    }
    if (word[0] == '&') {
        run->word = print(words->test, "%" PRIu64, buffer_address(words->test, run->word));
        run->scalar = (struct scalar){SCALAR_UINT, 8};
    }
    return true;
}

struct bytes take_values(struct words *words, struct scalar scalar)
{
    struct words ahead = *words;
    struct scalar scalar_ahead = scalar;
    struct bytes bytes = {0};
    struct run run;
    while (next_run(&ahead, &scalar_ahead, &run))
        bytes.size += run.count * run.scalar.size;
    uint8_t *next = bytes.data = allocate(words->test, bytes.size, 1);
    while (next_run(words, &scalar, &run)) {
        uint64_t bits = parse_value(words->test, run.word, run.scalar);
        for (size_t i = 0; i < run.count; i++, next += run.scalar.size)
            store_bits(next, bits, run.scalar);
    }
    return bytes;
}

static bool matches(struct test *test, const char *word, struct scalar scalar, uint64_t bits)
{
    bool roughly = word[0] == '~';
    uint64_t expected_bits = parse_value(test, word + roughly, scalar);
    double expected = decode_number(expected_bits, scalar);
    double actual = decode_number(bits, scalar);
    if (bits == expected_bits)
        return true;
    if (roughly && isfinite(expected))
        return fabs(actual - expected) <= 0.001 * fmax(1, fabs(expected));
    if (is_bit_pattern(word) || is_integer(scalar))
        return false;
    if (scalar.kind != SCALAR_FLOAT)
        return fabs(actual - expected) < 1.5 * decode_number(1, scalar);
    return isnan(expected) ? isnan(actual) : expected_bits == 0 && actual == 0;
}

void check_values(struct words *words, struct scalar scalar, struct bytes actual, size_t offset)
{
    struct test *test = words->test;
    size_t index = 0;
    bool has_value = false;
    for (struct run run; next_run(words, &scalar, &run);) {
        for (size_t i = 0; i < run.count; i++, index++, offset += run.scalar.size) {
            if (offset + run.scalar.size > actual.size)
                fail(test, "the probe runs past the end, at byte %zu", actual.size);
            if (strcmp(run.word, "_") == 0)
                continue;
            has_value = true;
            uint64_t bits = load_bits(actual.data + offset, run.scalar);
            if (!matches(test, run.word, run.scalar, bits))
                fail(test, "value %zu (byte %zu) is %.10g (0x%" PRIx64 "), not %s", index, offset,
                     decode_number(bits, run.scalar), bits, run.word);
        }
    }
    if (!has_value)
        fail(test, "the probe has no values");
    test->checks++;
}
