/* Shaders for tests to try: whole files, and the shader sections of .shader_test files. */
#ifndef TESTS_ROBUSTNESS_SAMPLES_H
#define TESTS_ROBUSTNESS_SAMPLES_H

#include "count.h"

#include <shaderc-lite/scl.h>

enum {
    PART_COUNT = 5
};

/* Between the stages of a sample that is a whole program. */
#define STAGE_SEPARATOR "// next stage\n"

typedef struct sample {
    char *name;
    char *code; /* a NUL follows it; GLSL names its stage in a pragma */
    size_t size;
} sample;

typedef struct sample_list {
    sample *items;
    size_t count;
} sample_list;

/* Adds a file, or all under a folder, in order of name. */
void samples_add(sample_list *list, const char *path);
/* Makes one sample of the stages that came from each file. */
void samples_join_stages(sample_list *list);
/* Every shader that the project's tests hold, and then its listings again as containers. */
sample_list samples_of_project(void);
/* Writes the first, third and fifth parts once, and the others `count` times. '@' is the number of
 * the repeat, from 1, and '`' is one less; '$' is `count`, and '~' is one more. */
sample sample_generate(const char *const parts[PART_COUNT], unsigned count);
/* Replaces a listing by its container; false if it is no sound listing. */
bool sample_assemble(sample *listing);
void samples_free(sample_list *list);

/* A hash of all that a caller can see in its result. */
uint64_t sample_digest(const sample *input, const scl_options *options);

/* These end the process if they fail. */
scl_options *options_from(const char *flags, const scl_allocator *allocator);
void *checked(void *allocated);
/* Zeroed memory that a forked child can leave its answer in. */
void *allocate_shared(size_t size);

#endif
