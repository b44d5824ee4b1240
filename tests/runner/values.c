/* Scalar types and texel formats; turns words into bytes, and checks bytes against words. */
#include "values.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "resources.h"

/* clang-format off */
#define FORMATS(bits, suffix, vulkan, kind)                                                        \
    {"r" #bits suffix, VK_FORMAT_R##bits##_##vulkan, {kind, bits / 8}, 1},                         \
    {"rg" #bits suffix, VK_FORMAT_R##bits##G##bits##_##vulkan, {kind, bits / 8}, 2},               \
    {"rgb" #bits suffix, VK_FORMAT_R##bits##G##bits##B##bits##_##vulkan, {kind, bits / 8}, 3},     \
    {"rgba" #bits suffix, VK_FORMAT_R##bits##G##bits##B##bits##A##bits##_##vulkan, {kind, bits / 8}, 4}
/* clang-format on */

static const struct format formats[] = {
    FORMATS(8, "", UNORM, SCALAR_UNORM),
    FORMATS(8, "_snorm", SNORM, SCALAR_SNORM),
    FORMATS(8, "i", SINT, SCALAR_INT),
    FORMATS(8, "ui", UINT, SCALAR_UINT),
    FORMATS(16, "", UNORM, SCALAR_UNORM),
    FORMATS(16, "_snorm", SNORM, SCALAR_SNORM),
    FORMATS(16, "i", SINT, SCALAR_INT),
    FORMATS(16, "ui", UINT, SCALAR_UINT),
    FORMATS(16, "f", SFLOAT, SCALAR_FLOAT),
    FORMATS(32, "i", SINT, SCALAR_INT),
    FORMATS(32, "ui", UINT, SCALAR_UINT),
    FORMATS(32, "f", SFLOAT, SCALAR_FLOAT),
    FORMATS(64, "i", SINT, SCALAR_INT),
    FORMATS(64, "ui", UINT, SCALAR_UINT),
    FORMATS(64, "f", SFLOAT, SCALAR_FLOAT),
    {"d16", VK_FORMAT_D16_UNORM, {SCALAR_UNORM, 2}, 1},
    {"d32f", VK_FORMAT_D32_SFLOAT, {SCALAR_FLOAT, 4}, 1},
    /* These stand in for formats that no test reads as bits. */
    {"compressed_rgba", VK_FORMAT_R8G8B8A8_UNORM, {SCALAR_UNORM, 1}, 4},
    {"r11f_g11f_b10f", VK_FORMAT_R16G16B16A16_SFLOAT, {SCALAR_FLOAT, 2}, 4},
};

static const struct {
    const char *name;
    struct scalar scalar;
} scalars[] = {
    {"half", {SCALAR_FLOAT, 2}}, {"float", {SCALAR_FLOAT, 4}}, {"double", {SCALAR_FLOAT, 8}},
    {"int8", {SCALAR_INT, 1}},   {"int16", {SCALAR_INT, 2}},   {"int", {SCALAR_INT, 4}},
    {"int64", {SCALAR_INT, 8}},  {"uint8", {SCALAR_UINT, 1}},  {"uint16", {SCALAR_UINT, 2}},
    {"uint", {SCALAR_UINT, 4}},  {"uint64", {SCALAR_UINT, 8}},
};

const struct format *find_format(const char *name)
{
    if (strncmp(name, "GL_", 3) == 0)
        name += 3;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(formats[i].name, name) == 0)
            return &formats[i];
    return NULL;
}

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
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].scalar.kind == scalar.kind && formats[i].scalar.size == scalar.size &&
            formats[i].components == components)
            return &formats[i];
    fail(test, "no format has %u components of %u bytes", components, scalar.size);
}

size_t texel_size(const struct format *format)
{
    return (size_t)format->scalar.size * format->components;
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

static uint64_t all_ones(struct scalar scalar)
{
    return UINT64_MAX >> (64 - 8 * scalar.size);
}

static uint64_t encode_half(double number)
{
    uint64_t sign = signbit(number) ? 0x8000 : 0;
    if (isnan(number))
        return 0x7e00;
    if (fabs(number) >= 65520)
        return sign | 0x7c00;
    int exponent = fabs(number) < 0x1p-14 ? -14 : ilogb(number);
    /* The leading one, and a carry from rounding, add themselves to the exponent. */
    return sign | (uint64_t)((exponent + 14) * 1024 + lrint(ldexp(fabs(number), 10 - exponent)));
}

static double decode_half(uint64_t bits)
{
    int exponent = (int)(bits >> 10) & 31;
    double fraction = (double)(bits & 1023);
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        magnitude = fraction != 0 ? NAN : INFINITY;
    return bits & 0x8000 ? -magnitude : magnitude;
}

uint64_t load_bits(const void *data, struct scalar scalar)
{
    uint64_t bits = 0;
    memcpy(&bits, data, scalar.size);
    return bits;
}

void store_bits(void *data, uint64_t bits, struct scalar scalar)
{
    memcpy(data, &bits, scalar.size);
}

uint64_t encode_number(double number, struct scalar scalar)
{
    uint64_t ones = all_ones(scalar);
    float single = (float)number;
    switch (scalar.kind) {
    case SCALAR_FLOAT:
        if (scalar.size == 2)
            return encode_half(number);
        return scalar.size == 4 ? load_bits(&single, scalar) : load_bits(&number, scalar);
    case SCALAR_UNORM:
        return (uint64_t)llround(fmin(fmax(number, 0), 1) * (double)ones);
    case SCALAR_SNORM:
        return (uint64_t)llround(fmin(fmax(number, -1), 1) * (double)(ones >> 1)) & ones;
    default:
        return (uint64_t)llrint(trunc(number)) & ones;
    }
}

double decode_number(uint64_t bits, struct scalar scalar)
{
    uint64_t ones = all_ones(scalar);
    double with_sign = (double)(int64_t)(bits > ones >> 1 ? bits | ~ones : bits);
    union {
        float single;
        double wide;
    } real = {0};
    switch (scalar.kind) {
    case SCALAR_FLOAT:
        store_bits(&real, bits, scalar);
        return scalar.size == 2 ? decode_half(bits) : scalar.size == 4 ? real.single : real.wide;
    case SCALAR_UNORM:
        return (double)bits / (double)ones;
    case SCALAR_SNORM:
        return fmax(with_sign / (double)(ones >> 1), -1);
    default:
        return scalar.kind == SCALAR_INT ? with_sign : (double)bits;
    }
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
