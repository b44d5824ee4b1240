/* How much more two threads translate than one. */
#include "bench.h"

#include <math.h>
#include <pthread.h>

enum {
    RUNS = 5,
    /* By each thread in each run: long enough for the scheduler to give each a core. */
    TRANSLATIONS = 12000,
};

static void *work(void *argument)
{
    const corpus *all = argument;
    for (size_t i = 0; i < TRANSLATIONS; i++) {
        const shader *each = &all->shaders[i % all->count];
        if (each->is_accepted[OURS])
            translate(OURS, each, NULL);
    }
    return NULL;
}

static double time_threads(const corpus *all, int count)
{
    pthread_t threads[2];
    double start = seconds_now(CLOCK_MONOTONIC);
    int started = 0;
    while (started < count && pthread_create(&threads[started], NULL, work, (void *)all) == 0)
        started++;
    for (int i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    return started == count ? seconds_now(CLOCK_MONOTONIC) - start : NAN;
}

void report_threads(const corpus *all)
{
    if (all->count == 0)
        return;
    double one = NAN;
    double two = NAN;
    for (int run = 0; run < RUNS; run++) {
        one = fmin(one, time_threads(all, 1));
        two = fmin(two, time_threads(all, 2));
    }
    printf("%.2fx  (%.1f ms for one thread's work, %.1f ms for twice that on two)\n", 2 * one / two,
           one * 1e3, two * 1e3);
}
