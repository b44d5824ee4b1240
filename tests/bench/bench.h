/* What the benchmark's parts share. Every figure is a ratio of two measurements in one run. */
#ifndef TESTS_BENCH_BENCH_H
#define TESTS_BENCH_BENCH_H

#include "samples.h"

#include <stdio.h>
#include <time.h>

typedef enum translator {
    OURS,
    PEER, /* vkd3d-shader for DXBC, libshaderc for GLSL */
    TRANSLATOR_COUNT
} translator;

typedef struct shader {
    const char *path;
    const char *folder; /* that it was found under */
    char *code;
    size_t size;
    scl_language language;
    uint32_t peer_vulkan_minor; /* the lowest target that libshaderc takes it for */
    bool is_accepted[TRANSLATOR_COUNT];
} shader;

typedef struct corpus {
    shader *shaders;
    size_t count;
    bool lists_each; /* print a line for each shader */
} corpus;

typedef struct spirv {
    uint32_t *words; /* to be freed */
    size_t count;
} spirv;

/* corpus.c */
void corpus_add(corpus *all, const char *path);
/* Finds out which translators accept each shader. */
void corpus_probe(corpus *all);
bool is_comparable(const shader *each, scl_language language);
const char *language_name(scl_language language);
const char *peer_name(scl_language language);

/* translators.c */
scl_stage stage_of_path(const char *path);
/* These give the size of the SPIR-V in bytes, or 0. `kept` may be NULL. */
size_t translate(translator which, const shader *input, spirv *kept);
size_t translate_with(const scl_options *options, const shader *input, spirv *kept);

/* measure.c; reallocate ends the process when it fails. */
double seconds_now(clockid_t clock);
/* The least time of several translations. */
double best_time(translator which, const shader *input, int runs, clockid_t clock);
/* Sorts the values. */
double median(double *values, size_t count);
void *reallocate(void *memory, size_t size);

/* shapes.c: generated shaders whose size grows with `count` in one way. */
const char *shape_name(size_t shape); /* NULL past the last one */
shader shape_generate(size_t shape, unsigned count);

void report_speed(const corpus *all);
void report_instructions(const corpus *all);
void report_threads(const corpus *all);
void report_process(const corpus *all);
void report_scaling(const corpus *all);
void report_memory(const corpus *all);
void report_pipelines(const corpus *all);

#endif
