/* Clocks and memory for the benchmark. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

double seconds_now(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

/* Whatever else the machine does only ever adds time, so the least is the truest. */
double best_time(translator which, const shader *input, int runs, clockid_t clock)
{
    double best = INFINITY;
    for (int run = 0; run < runs; run++) {
        double start = seconds_now(clock);
        translate(which, input, NULL);
        best = fmin(best, seconds_now(clock) - start);
    }
    return best;
}

static int compare(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

double median(double *values, size_t count)
{
    qsort(values, count, sizeof *values, compare);
    return values[count / 2];
}

void *reallocate(void *memory, size_t size)
{
    return checked(realloc(memory, size));
}
