/* Random numbers that depend on the seed alone: SplitMix64. */
#include "random.h"

uint32_t random_bits(struct random *random)
{
    uint64_t bits = random->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return (uint32_t)(bits >> 32);
}

uint32_t random_below(struct random *random, uint32_t limit)
{
    return (uint32_t)(((uint64_t)random_bits(random) * limit) >> 32);
}

bool one_in(struct random *random, uint32_t count)
{
    return random_below(random, count) == 0;
}
