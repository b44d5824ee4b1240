/* Makes seeded data, and compares what two modules made of it. */
#ifndef TESTS_COMPARE_DATA_H
#define TESTS_COMPARE_DATA_H

#include "generate/random.h"
#include "interface.h"

/* One run of both modules. */
struct round {
    uint32_t number;
    bool untyped; /* the types in blocks say nothing of what they hold, as in DXBC */
};

/* The same numbers for the same round and key, in both modules. */
struct random random_for(struct round round, uint64_t key);
uint64_t seeded_scalar(struct random *random, struct round round, struct scalar scalar);
void seed_scalars(struct random *random, struct round round, struct scalar scalar, void *data,
                  size_t size);
/* `types` may be NULL. */
void seed_block(struct random *random, struct round round, const struct scalar *types, void *data,
                size_t size);

/* Something that a module may have written. */
struct result {
    char name[128];
    uint64_t key; /* the same in both modules */
    uint8_t *before;
    uint8_t *after;
    size_t size;
    struct scalar scalar;       /* of all of it; of size 0 for a block */
    const struct scalar *types; /* of a block, or NULL */
};

struct results {
    struct result *items;
    size_t count;
};

/* Allocates its two copies of the bytes, as zeros. */
struct result *add_result(struct results *results, uint64_t key, size_t size, const char *format,
                          ...) __attribute__((format(printf, 4, 5)));
void free_results(struct results *results);

struct tally {
    size_t written; /* values that either module changed */
    size_t different;
    char first[256]; /* describes the first of those */
};

void compare_results(const struct results *first, const struct results *second,
                     struct tally *tally);

#endif
