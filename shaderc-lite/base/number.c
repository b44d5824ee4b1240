/* Floating-point numbers as text and as bits, whatever the locale. */
#include "base/number.h"

#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* No digit after this many can change how a double rounds, except by not being zero. */
    SIGNIFICANT_DIGITS = 770,
    EXPONENT_CEILING = 100000000,
};

/* The value is `digits`, read as an integer, times ten to the `exponent`. */
typedef struct decimal {
    char digits[SIGNIFICANT_DIGITS + 16];
    uint32_t count;
    int32_t exponent;
} decimal;

static bool is_digit(char character)
{
    return character >= '0' && character <= '9';
}

static void add_digit(decimal *number, char digit)
{
    if (number->count == 0 && digit == '0')
        return;
    if (number->count <= SIGNIFICANT_DIGITS) {
        number->digits[number->count++] = digit;
        return;
    }
    number->exponent++;
    if (digit != '0')
        number->digits[SIGNIFICANT_DIGITS] = '1';
}

static size_t read_exponent(const char *text, size_t length, decimal *number)
{
    if (length < 2 || (text[0] | 0x20) != 'e')
        return 0;
    size_t at = text[1] == '-' || text[1] == '+' ? 2 : 1;
    if (at == length || !is_digit(text[at]))
        return 0;
    int32_t exponent = 0;
    for (; at < length && is_digit(text[at]); at++)
        if (exponent < EXPONENT_CEILING)
            exponent = exponent * 10 + (text[at] - '0');
    number->exponent += text[1] == '-' ? -exponent : exponent;
    return at;
}

/* One operation on two exact doubles rounds correctly. Rounding that again to a float is right too,
 * unless the double lies just halfway between two floats. */
static bool convert_quickly(const decimal *number, uint32_t bits, double *value)
{
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (number->count > 15 || number->exponent < -22 || number->exponent > 22)
        return false;
    int64_t integer = 0;
    for (uint32_t i = 0; i < number->count; i++)
        integer = integer * 10 + (number->digits[i] - '0');
    *value = number->exponent < 0 ? (double)integer / powers[-number->exponent]
                                  : (double)integer * powers[number->exponent];
    if (bits != 32)
        return true;
    bool is_halfway = (double_to_bits(*value) & 0x1fffffff) == 0x10000000;
    *value = (float)*value;
    return !is_halfway;
}

size_t number_parse_float(const char *text, size_t length, uint32_t bits, double *value)
{
    decimal number;
    number.count = 0;
    number.exponent = 0;
    size_t at = 0;
    for (; at < length && is_digit(text[at]); at++)
        add_digit(&number, text[at]);
    bool has_point = at < length && text[at] == '.';
    if (has_point) {
        for (at++; at < length && is_digit(text[at]); at++) {
            add_digit(&number, text[at]);
            number.exponent--;
        }
    }
    if (at == (has_point ? 1 : 0))
        return 0;
    at += read_exponent(text + at, length - at, &number);

    if (number.count == 0) {
        *value = 0;
    } else if (!convert_quickly(&number, bits, value)) {
        /* With no decimal point in it, every locale reads this alike. */
        (void)snprintf(number.digits + number.count, sizeof number.digits - number.count, "e%d",
                       (int)number.exponent);
        *value = bits == 32 ? (double)strtof(number.digits, NULL) : strtod(number.digits, NULL);
    }
    return at;
}

/* A locale's decimal point may be several bytes long. */
static size_t restore_decimal_point(char *text)
{
    size_t length = 0;
    for (const char *at = text; *at; at++) {
        if (is_digit(*at) || *at == 'e' || *at == '+' || *at == '-')
            text[length++] = *at;
        else if (length == 0 || text[length - 1] != '.')
            text[length++] = '.';
    }
    text[length] = '\0';
    return length;
}

void number_format_float(char text[NUMBER_TEXT_SIZE], double value, uint32_t bits)
{
    if (!isfinite(value)) {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%s%s", signbit(value) ? "-" : "",
                       isnan(value) ? "nan" : "inf");
        return;
    }
    size_t sign = signbit(value) ? 1 : 0;
    for (int precision = bits == 32 ? 6 : 15; precision <= 17; precision++) {
        (void)snprintf(text, NUMBER_TEXT_SIZE, "%.*g", precision, value);
        size_t length = restore_decimal_point(text);
        double read_back = 0;
        number_parse_float(text + sign, length - sign, bits, &read_back);
        if (read_back == fabs(value))
            return;
    }
}

uint16_t half_from_double(double value)
{
    uint32_t sign = signbit(value) ? 0x8000 : 0;
    double magnitude = fabs(value);
    if (isnan(value))
        return (uint16_t)(sign | 0x7e00);
    if (magnitude >= 65520.0)
        return (uint16_t)(sign | 0x7c00);
    int exponent = magnitude < 0x1p-14 ? -14 : ilogb(magnitude);
    /* The leading one, or a carry out of the fraction, lands in the exponent field. */
    uint32_t significand = (uint32_t)rint(ldexp(magnitude, 10 - exponent));
    return (uint16_t)(sign | (((uint32_t)(exponent + 14) << 10) + significand));
}

float half_to_float(uint16_t half)
{
    uint32_t sign = (half & 0x8000U) << 16;
    uint32_t exponent = half >> 10 & 0x1fU;
    uint32_t fraction = half & 0x3ffU;
    if (exponent == 0)
        return float_from_bits(sign | float_to_bits((float)fraction * 0x1p-24F));
    return float_from_bits(sign | (exponent == 31 ? 255 : exponent + 112) << 23 | fraction << 13);
}
