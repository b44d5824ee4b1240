/* glibc decides from the largest block that a process has freed when to map memory and when to trim
 * its heap. A compile must not move that past the size of its own arrays. This needs a process that
 * has freed nothing large yet. */
#include "samples.h"
#include "unit.h"

#include <malloc.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FUNCTION_COUNT = 4000, /* which take more memory than the probe, in smaller blocks */
    PROBE_BYTES = 3 << 20,
};

TEST(a_large_compile_leaves_the_heap_to_the_host)
{
    if (SANITIZED)
        skip();
    static char source[FUNCTION_COUNT * 100];
    char *end = source + sprintf(source, "#version 450\nout float o;\n");
    for (int i = 1; i <= FUNCTION_COUNT; i++)
        end += sprintf(end, "void f%d() { o = o * o + sin(o) * cos(o) - o / %d.0; }\n", i, i);
    end += sprintf(end, "void main() {\n");
    for (int i = 1; i <= FUNCTION_COUNT; i++)
        end += sprintf(end, "f%d();\n", i);
    end += sprintf(end, "}\n");
    size_t before = mallinfo2().uordblks + mallinfo2().hblkhd;
    scl_result *result = scl_compile(source, (size_t)(end - source), "large.frag", NULL);
    assert_non_null(scl_result_spirv(result, &(size_t){0}));
    assert_true(mallinfo2().uordblks + mallinfo2().hblkhd > before + PROBE_BYTES);
    scl_result_free(result);

    malloc_trim(0);
    size_t mapped = mallinfo2().hblks;
    void *volatile probe = malloc(PROBE_BYTES);
    assert_int_equal(mallinfo2().hblks, mapped + 1);
    free(probe);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_large_compile_leaves_the_heap_to_the_host),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
