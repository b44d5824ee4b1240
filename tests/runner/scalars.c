/* Scalar types and texel formats, and the numbers that their bits stand for. */
#include "scalars.h"

#include <math.h>
#include <string.h>
#include <strings.h>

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

const struct format *find_format(const char *name)
{
    if (strncmp(name, "GL_", 3) == 0)
        name += 3;
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcasecmp(formats[i].name, name) == 0)
            return &formats[i];
    return NULL;
}

const struct format *format_with(struct scalar scalar, uint32_t components)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (formats[i].scalar.kind == scalar.kind && formats[i].scalar.size == scalar.size &&
            formats[i].components == components)
            return &formats[i];
    return NULL;
}

size_t texel_size(const struct format *format)
{
    return (size_t)format->scalar.size * format->components;
}

uint64_t all_ones(struct scalar scalar)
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
