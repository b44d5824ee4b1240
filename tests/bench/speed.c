/* Time and output size against the peers: warm, on one thread, in this process. */
#include "bench.h"

#include <math.h>

enum {
    RUNS = 5
};

typedef struct tally {
    size_t count;
    double log_seconds[TRANSLATOR_COUNT];
    double seconds;
    size_t input_bytes;
    size_t output_bytes[TRANSLATOR_COUNT];
} tally;

static void add(tally *sum, const tally *more)
{
    sum->count += more->count;
    sum->seconds += more->seconds;
    sum->input_bytes += more->input_bytes;
    for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
        sum->log_seconds[which] += more->log_seconds[which];
        sum->output_bytes[which] += more->output_bytes[which];
    }
}

static tally measure(const shader *input)
{
    tally one = {.count = 1, .input_bytes = input->size};
    for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
        one.output_bytes[which] = translate(which, input, NULL);
        one.log_seconds[which] = log(best_time(which, input, RUNS, CLOCK_MONOTONIC));
    }
    one.seconds = exp(one.log_seconds[OURS]);
    return one;
}

static void print(const tally *sum, const char *label)
{
    if (sum->count == 0)
        return;
    double ours = exp(sum->log_seconds[OURS] / (double)sum->count);
    double peer = exp(sum->log_seconds[PEER] / (double)sum->count);
    printf("%7zu %9.1f %9.1f %7.2fx %6.3f %7.1f  %s\n", sum->count, ours * 1e6, peer * 1e6,
           peer / ours, (double)sum->output_bytes[OURS] / (double)sum->output_bytes[PEER],
           (double)sum->input_bytes / sum->seconds / 1e6, label);
}

static void report_language(const corpus *all, scl_language language)
{
    tally total = {0};
    tally in_folder = {0};
    for (size_t i = 0; i < all->count; i++) {
        const shader *each = &all->shaders[i];
        if (is_comparable(each, language)) {
            tally one = measure(each);
            if (all->lists_each)
                print(&one, each->path);
            add(&in_folder, &one);
        }
        if (i + 1 == all->count || each[1].folder != each->folder) {
            print(&in_folder, each->folder);
            add(&total, &in_folder);
            in_folder = (tally){0};
        }
    }
    char label[64];
    snprintf(label, sizeof label, "ALL %s, against %s", language_name(language),
             peer_name(language));
    print(&total, label);
}

void report_speed(const corpus *all)
{
    puts("Times are geometric means; size is our bytes over the peer's.\n"
         "shaders   ours/us   peer/us    speed   size    MB/s");
    report_language(all, SCL_LANGUAGE_DXBC);
    report_language(all, SCL_LANGUAGE_GLSL);
}
