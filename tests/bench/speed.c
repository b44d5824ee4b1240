/* Time and output size against the peers, on one thread, in this process. A game translates each
 * shader once, so no shader runs twice in a row: that would train the caches and the branch
 * predictor on it. */
#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 5
};

typedef struct tally {
    size_t count;
    double seconds[TRANSLATOR_COUNT];
    double log_seconds[TRANSLATOR_COUNT];
    size_t output_bytes[TRANSLATOR_COUNT];
} tally;

static void add(tally *sum, const tally *one)
{
    sum->count++;
    for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
        sum->seconds[which] += one->seconds[which];
        sum->log_seconds[which] += log(one->seconds[which]);
        sum->output_bytes[which] += one->output_bytes[which];
    }
}

/* Whatever else the machine does only ever adds time, so each shader keeps its least. */
static void go_round(const corpus *all, scl_language language, translator which, tally *measured)
{
    for (size_t i = 0; i < all->count; i++) {
        if (!is_comparable(&all->shaders[i], language))
            continue;
        double start = seconds_now(CLOCK_MONOTONIC);
        measured[i].output_bytes[which] = translate(which, &all->shaders[i], NULL);
        double seconds = seconds_now(CLOCK_MONOTONIC) - start;
        double *least = &measured[i].seconds[which];
        *least = *least > 0 ? fmin(*least, seconds) : seconds;
    }
}

static void print(const tally *sum, const char *label)
{
    if (sum->count == 0)
        return;
    double ours = exp(sum->log_seconds[OURS] / (double)sum->count);
    double peer = exp(sum->log_seconds[PEER] / (double)sum->count);
    printf("%7zu %9.1f %9.1f %7.2fx %7.2fx %6.3f  %s\n", sum->count, ours * 1e6, peer * 1e6,
           peer / ours, sum->seconds[PEER] / sum->seconds[OURS],
           (double)sum->output_bytes[OURS] / (double)sum->output_bytes[PEER], label);
}

static void report_language(const corpus *all, scl_language language)
{
    tally *measured = checked(calloc(all->count + 1, sizeof *measured));
    for (int round = 0; round < ROUNDS; round++)
        for (translator which = 0; which < TRANSLATOR_COUNT; which++)
            go_round(all, language, which, measured);
    tally total = {0};
    tally in_folder = {0};
    for (size_t i = 0; i < all->count; i++) {
        const shader *each = &all->shaders[i];
        if (is_comparable(each, language)) {
            tally one = {0};
            add(&one, &measured[i]);
            if (all->lists_each)
                print(&one, each->path);
            add(&in_folder, &measured[i]);
            add(&total, &measured[i]);
        }
        if (i + 1 == all->count || each[1].folder != each->folder) {
            print(&in_folder, each->folder);
            in_folder = (tally){0};
        }
    }
    char label[64];
    snprintf(label, sizeof label, "ALL %s, against %s", language_name(language),
             peer_name(language));
    print(&total, label);
    free(measured);
}

void report_speed(const corpus *all)
{
    puts("Times are geometric means. The speed is by those, and then by the total time.\n"
         "Size is our bytes over the peer's.\n"
         "shaders   ours/us   peer/us     mean    total   size");
    report_language(all, SCL_LANGUAGE_DXBC);
    report_language(all, SCL_LANGUAGE_GLSL);
}
