/* Makes seeded data, and compares what two modules made of it. */
#include "data.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Integers are small, since most count loops or index arrays. */
enum {
    INTEGER_LIMIT = 4
};

static const struct scalar single = {SCALAR_FLOAT, 4};
static const struct scalar word = {SCALAR_UINT, 4};

struct random random_for(struct round round, uint64_t key)
{
    struct random mixer = {key};
    return (struct random){(uint64_t)random_bits(&mixer) << 32 | round.number};
}

/* Half of the rounds have no negative floats, which a root or a logarithm would turn into NaN. */
uint64_t seeded_scalar(struct random *random, struct round round, struct scalar scalar)
{
    double unit = (random_below(random, 1 << 12) + 0.5) / (1 << 12);
    if (scalar.kind == SCALAR_INT || scalar.kind == SCALAR_UINT)
        return encode_number(unit * INTEGER_LIMIT, scalar);
    return encode_number(round.number % 2 && scalar.kind == SCALAR_FLOAT ? 4 * unit - 2 : unit,
                         scalar);
}

void seed_scalars(struct random *random, struct round round, struct scalar scalar, void *data,
                  size_t size)
{
    for (size_t at = 0; at < size; at += scalar.size)
        store_bits((uint8_t *)data + at, seeded_scalar(random, round, scalar), scalar);
}

/* Untyped words are integers in the first round, floats in the next three, and then either. */
void seed_block(struct random *random, struct round round, const struct scalar *types, void *data,
                size_t size)
{
    for (size_t at = 0; at < size; at += 4) {
        bool is_integer =
            round.untyped && (round.number == 0 || (round.number > 3 && one_in(random, 2)));
        seed_scalars(random, round, is_integer ? word : single, (uint8_t *)data + at, 4);
    }
    for (size_t at = 0; types && !round.untyped && at < size; at++)
        if (types[at].size && at + types[at].size <= size)
            seed_scalars(random, round, types[at], (uint8_t *)data + at, types[at].size);
}

struct result *add_result(struct results *results, uint64_t key, size_t size, const char *format,
                          ...)
{
    struct result *items = gpu_allocate(results->count + 1, sizeof *items);
    if (results->count)
        memcpy(items, results->items, results->count * sizeof *items);
    free(results->items);
    results->items = items;
    struct result *result = &items[results->count++];
    *result = (struct result){
        .key = key, .before = gpu_allocate(size, 1), .after = gpu_allocate(size, 1), .size = size};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(result->name, sizeof result->name, format, arguments);
    va_end(arguments);
    return result;
}

void free_results(struct results *results)
{
    for (size_t i = 0; i < results->count; i++) {
        free(results->items[i].before);
        free(results->items[i].after);
    }
    free(results->items);
    *results = (struct results){0};
}

/* Two right translations may round differently: one fuses a multiplication, the other does not. */
static bool are_close(uint64_t first, uint64_t second, struct scalar scalar)
{
    double a = decode_number(first, scalar);
    double b = decode_number(second, scalar);
    if (scalar.kind == SCALAR_UNORM || scalar.kind == SCALAR_SNORM)
        return fabs(a - b) < 1.5 * decode_number(1, scalar);
    if (scalar.kind != SCALAR_FLOAT || !isfinite(a) || !isfinite(b))
        return first == second || (isnan(a) && isnan(b));
    return fabs(a - b) <= (scalar.size == 2 ? 4e-3 : 1e-3) * fmax(0.1, fmax(fabs(a), fabs(b)));
}

/* Small integers, of either sign, are denormals or NaNs as floats, and must be exact. */
static bool looks_like_float(uint64_t bits)
{
    double magnitude = fabs(decode_number(bits, single));
    return magnitude == 0 || (magnitude > 1e-20 && isfinite(magnitude)) ||
           (bits & 0x7fffffff) == 0x7fc00000;
}

static struct scalar scalar_at(const struct result *result, size_t at, const uint8_t *other)
{
    if (result->scalar.size)
        return result->scalar;
    if (result->types && result->types[at].size)
        return result->types[at];
    if (result->types)
        return (struct scalar){SCALAR_UINT, 1};
    return looks_like_float(load_bits(result->after + at, word)) &&
                   looks_like_float(load_bits(other + at, word))
               ? single
               : word;
}

/* A module that lacks the resource has left it as it was. */
static void compare_one(const struct result *result, const uint8_t *first, const uint8_t *second,
                        struct tally *tally)
{
    struct scalar scalar = word;
    for (size_t at = 0; at < result->size; at += scalar.size) {
        scalar = scalar_at(result, at, first == result->after ? second : first);
        uint64_t a = load_bits(first + at, scalar);
        uint64_t b = load_bits(second + at, scalar);
        tally->written += a != b || a != load_bits(result->before + at, scalar);
        if (a == b || are_close(a, b, scalar) || tally->different++)
            continue;
        snprintf(tally->first, sizeof tally->first,
                 "%s, byte %zu: %.9g (0x%" PRIx64 ") and %.9g (0x%" PRIx64 ")", result->name, at,
                 decode_number(a, scalar), a, decode_number(b, scalar), b);
    }
}

static const struct result *find_result(const struct results *results, uint64_t key)
{
    for (size_t i = 0; i < results->count; i++)
        if (results->items[i].key == key)
            return &results->items[i];
    return NULL;
}

void compare_results(const struct results *first, const struct results *second, struct tally *tally)
{
    for (size_t i = 0; i < first->count; i++) {
        const struct result *result = &first->items[i];
        const struct result *other = find_result(second, result->key);
        compare_one(result, result->after, other ? other->after : result->before, tally);
    }
    for (size_t i = 0; i < second->count; i++) {
        const struct result *result = &second->items[i];
        if (!find_result(first, result->key))
            compare_one(result, result->before, result->after, tally);
    }
}
