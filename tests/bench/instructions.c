/* Has callgrind count each translator's instructions, which a busy machine does not change. Each
 * count goes to a file of callgrind's, and scripts/bench reads those. */
#include "bench.h"

#if __has_include(<valgrind/callgrind.h>)
#include <valgrind/callgrind.h>

static void count_round(const corpus *all, scl_language language, translator which)
{
    size_t count = 0;
    CALLGRIND_ZERO_STATS;
    for (size_t i = 0; i < all->count; i++)
        if (is_comparable(&all->shaders[i], language))
            count += translate(which, &all->shaders[i], NULL) != 0;
    char label[64];
    snprintf(label, sizeof label, "%s %s %zu", language_name(language),
             which == OURS ? "ours" : peer_name(language), count);
    CALLGRIND_DUMP_STATS_AT(label);
}

void report_instructions(const corpus *all)
{
    if (!RUNNING_ON_VALGRIND) {
        puts("This needs callgrind: run scripts/bench --instructions.");
        return;
    }
    /* libshaderc builds its tables in its first call. */
    static char text[] = "#version 450\nvoid main() {}\n";
    translate(PEER, &(shader){.path = "first.vert", .code = text, .size = sizeof text - 1}, NULL);
    CALLGRIND_START_INSTRUMENTATION;
    for (translator which = 0; which < TRANSLATOR_COUNT; which++)
        count_round(all, SCL_LANGUAGE_DXBC, which);
    for (translator which = 0; which < TRANSLATOR_COUNT; which++)
        count_round(all, SCL_LANGUAGE_GLSL, which);
}
#else
void report_instructions(const corpus *all)
{
    (void)all;
    puts("The benchmark was built without valgrind's headers.");
}
#endif
