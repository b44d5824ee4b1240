/* The fuzz targets. Their rule: no crash, no hang, no leak, and whatever is accepted is valid. */
#ifndef TESTS_ROBUSTNESS_FUZZ_TARGETS_H
#define TESTS_ROBUSTNESS_FUZZ_TARGETS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct fuzz_target {
    const char *name;
    /* Gives NULL, or how the input breaks the rule; that lasts until the next call. */
    const char *(*run)(const char *data, size_t size);
    bool takes_containers;
} fuzz_target;

/* NULL if there is none of that name. */
const fuzz_target *fuzz_find_target(const char *name);
/* How many SPIR-V modules the targets have made. */
size_t fuzz_module_count(void);
void fuzz_count_module(void);

#endif
