/* The fuzz targets. Their rule: no crash, no hang, no leak, and whatever is accepted is valid. */
#ifndef TESTS_ROBUSTNESS_FUZZ_TARGETS_H
#define TESTS_ROBUSTNESS_FUZZ_TARGETS_H

#include "imitation.h"
#include "mutate.h"

typedef struct fuzz_target {
    const char *name;
    /* Gives NULL, or how the input breaks the rule; that lasts until the next call. */
    const char *(*run)(const char *data, size_t size);
    input_form form;
    /* The modules that each of its seeds must make, or else it would try little. */
    size_t seed_modules;
} fuzz_target;

/* NULL if there is none of that name. */
const fuzz_target *fuzz_find_target(const char *name);
/* How many SPIR-V modules the targets have made. */
size_t fuzz_module_count(void);
void fuzz_count_module(void);

/* The targets that have files of their own, each of which explains its input. */
const char *fuzz_flags(const char *data, size_t size);
const char *fuzz_mods(const char *data, size_t size);
const char *fuzz_page_requests(const char *data, size_t size);
const char *fuzz_spirv(const char *data, size_t size);

/* Other than a new line. */
bool fuzz_has_control_character(const char *text);
/* The first line is a runtime's name for a shader, and the rest is the text of its module. */
imitation fuzz_imitate(const char *data, size_t size);
const char *fuzz_check_fit(fit_outcome outcome);

#endif
