/* Changes to an input that often leave it well formed, so that it reaches the later stages. */
#ifndef TESTS_ROBUSTNESS_FUZZ_MUTATE_H
#define TESTS_ROBUSTNESS_FUZZ_MUTATE_H

#include <stddef.h>
#include <stdint.h>

typedef enum input_form {
    FORM_TEXT,
    FORM_CONTAINER, /* DXBC */
    FORM_MODULE,    /* SPIR-V */
} input_form;

typedef struct mutant {
    char *data;
    size_t size;
    size_t capacity;
    uint64_t random; /* the seed, at first */
} mutant;

/* Makes one change, with material from `donor`, which may be the mutant's own bytes. */
void mutate(mutant *subject, input_form form, const char *donor, size_t donor_size);

#endif
