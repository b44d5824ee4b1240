/* How time and memory grow with the input. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 11,
    RUNS = 3,
    SMALL_COUNT = 400, /* ten times this is still within Direct3D's 4,096 registers */
    LARGE_COUNT = 10 * SMALL_COUNT,
    LARGE_INPUT_BYTES = 100000,
    HEADER_BYTES = 16,
};

/* A shared machine changes speed, so each ratio is of runs that follow one another. The larger is
 * long enough to be preempted in every run, which this clock omits. */
static double print_growth(const shader *small, const shader *large, const char *label)
{
    double small_times[ROUNDS];
    double large_times[ROUNDS];
    double ratios[ROUNDS];
    for (size_t i = 0; i < ROUNDS; i++) {
        small_times[i] = best_time(OURS, small, RUNS, CLOCK_THREAD_CPUTIME_ID);
        large_times[i] = best_time(OURS, large, RUNS, CLOCK_THREAD_CPUTIME_ID);
        ratios[i] = large_times[i] / small_times[i];
    }
    double ratio = median(ratios, ROUNDS);
    printf("%6.1fx %9.3f %9.3f  %s\n", ratio, median(small_times, ROUNDS) * 1e3,
           median(large_times, ROUNDS) * 1e3, label);
    return ratio;
}

void report_scaling(const corpus *all)
{
    (void)all;
    double worst = 0;
    printf("  ratio  %5d/ms  %5d/ms\n", SMALL_COUNT, LARGE_COUNT);
    for (size_t shape = 0; shape_name(shape); shape++) {
        shader small = shape_generate(shape, SMALL_COUNT);
        shader large = shape_generate(shape, LARGE_COUNT);
        if (translate(OURS, &small, NULL) && translate(OURS, &large, NULL)) {
            worst = fmax(worst, print_growth(&small, &large, shape_name(shape)));
        } else {
            printf("REFUSED %21s%s\n", "", shape_name(shape));
        }
        free(small.code);
        free(large.code);
    }
    printf("%6.1fx at worst\n", worst);
}

typedef struct usage {
    size_t current;
    size_t peak;
} usage;

static void *allocate_counted(void *user, size_t size)
{
    usage *counted = user;
    size_t *header = reallocate(NULL, HEADER_BYTES + size);
    *header = size;
    counted->current += size;
    if (counted->current > counted->peak)
        counted->peak = counted->current;
    return (char *)header + HEADER_BYTES;
}

static void release_counted(void *user, void *memory)
{
    if (!memory)
        return;
    size_t *header = (void *)((char *)memory - HEADER_BYTES);
    ((usage *)user)->current -= *header;
    free(header);
}

/* It counts what is asked for, which is more than is ever touched. */
static double print_peak(const shader *input, const char *label)
{
    usage counted = {0};
    scl_options *options =
        scl_options_create(&(scl_allocator){allocate_counted, release_counted, &counted});
    bool is_accepted = translate_with(options, input, NULL) != 0;
    scl_options_free(options);
    if (!is_accepted) {
        printf("REFUSED %21s%s\n", "", label);
        return 0;
    }
    double ratio = (double)counted.peak / (double)input->size;
    printf("%6.1fx %9zu %9zu  %s\n", ratio, input->size / 1000, counted.peak / 1000, label);
    return ratio;
}

void report_memory(const corpus *all)
{
    double worst = 0;
    puts("  ratio  input/KB   peak/KB");
    for (size_t i = 0; i < all->count; i++)
        if (all->shaders[i].size > LARGE_INPUT_BYTES && all->shaders[i].is_accepted[OURS])
            worst = fmax(worst, print_peak(&all->shaders[i], all->shaders[i].path));
    for (size_t shape = 0; shape_name(shape); shape++) {
        shader large = shape_generate(shape, LARGE_COUNT);
        worst = fmax(worst, print_peak(&large, shape_name(shape)));
        free(large.code);
    }
    printf("%6.1fx at worst\n", worst);
}
