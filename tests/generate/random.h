/* Random numbers that depend on the seed alone. */
#ifndef TESTS_GENERATE_RANDOM_H
#define TESTS_GENERATE_RANDOM_H

#include <stdbool.h>
#include <stdint.h>

struct random {
    uint64_t state;
};

uint32_t random_bits(struct random *random);
uint32_t random_below(struct random *random, uint32_t limit);
bool one_in(struct random *random, uint32_t count);

#endif
