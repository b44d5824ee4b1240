/* Floating-point numbers as text and as bits, whatever the locale. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum {
    NUMBER_TEXT_SIZE = 40
};

/* Reads `digits [. digits] [e [sign] digits]` with no sign in front, correctly rounded to a double,
 * or to a float when `bits` is 32. Returns the length read, which is 0 if there is no digit. */
size_t number_parse_float(const char *text, size_t length, uint32_t bits, double *value);
/* The shortest "%g" spelling that reads back as the same float (`bits` 32) or double. */
void number_format_float(char text[NUMBER_TEXT_SIZE], double value, uint32_t bits);

/* Rounds to nearest, ties to even. */
uint16_t half_from_double(double value);
float half_to_float(uint16_t half);

static inline uint32_t float_to_bits(float value)
{
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t double_to_bits(double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_from_bits(uint64_t bits)
{
    double value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
