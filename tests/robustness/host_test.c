/* The compiler as a guest: its results do not depend on the state of the process that calls it, and
 * it leaves that state alone. */
#include "samples.h"
#include "unit.h"

#include <fenv.h>
#include <locale.h>
#include <pthread.h>
#include <stdlib.h>
#ifdef __SSE__
#include <xmmintrin.h>
#endif

enum {
    THREAD_COUNT = 4,
    SAMPLE_STEP = SANITIZED ? 5 : 1,
};

static const char *const modes[] = {"", "--reflect", "--print-ir", "--disassemble"};

static sample_list samples;
static scl_options *options[COUNT_OF(modes)];
static uint64_t *expected;

static int compile_everything(void **state)
{
    (void)state;
    samples = samples_of_project();
    expected = checked(calloc(samples.count * COUNT_OF(modes), sizeof *expected));
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++) {
        options[mode] = options_from(modes[mode], NULL);
        for (size_t i = 0; i < samples.count; i += SAMPLE_STEP)
            expected[mode * samples.count + i] = sample_digest(&samples.items[i], options[mode]);
    }
    return 0;
}

static int free_everything(void **state)
{
    (void)state;
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++)
        scl_options_free(options[mode]);
    samples_free(&samples);
    free(expected);
    return 0;
}

/* Gives the name of a sample whose result has changed, or NULL. */
static void *find_difference(void *unused)
{
    (void)unused;
    for (size_t mode = 0; mode < COUNT_OF(modes); mode++)
        for (size_t i = 0; i < samples.count; i += SAMPLE_STEP)
            if (sample_digest(&samples.items[i], options[mode]) !=
                expected[mode * samples.count + i])
                return samples.items[i].name;
    return NULL;
}

static void expect_none(const char *different)
{
    if (different)
        fail_msg("%s gives another result", different);
}

TEST(threads_share_options_and_nothing_else)
{
    pthread_t threads[THREAD_COUNT];
    void *different[THREAD_COUNT];
    for (size_t i = 0; i < THREAD_COUNT; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, find_difference, NULL), 0);
    for (size_t i = 0; i < THREAD_COUNT; i++)
        pthread_join(threads[i], &different[i]);
    for (size_t i = 0; i < THREAD_COUNT; i++)
        expect_none(different[i]);
}

TEST(a_decimal_comma_changes_nothing)
{
    if (!setlocale(LC_NUMERIC, "comma"))
        skip();
    const char *different = find_difference(NULL);
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_NUMERIC, "C");
    expect_none(different);
}

TEST(the_rounding_mode_changes_nothing)
{
    static const int directions[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        fesetround(directions[i]);
        const char *different = find_difference(NULL);
        int afterwards = fegetround();
        fesetround(FE_TONEAREST);
        assert_int_equal(afterwards, directions[i]);
        expect_none(different);
    }
}

TEST(exceptions_are_neither_trapped_nor_left_raised)
{
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW);
    int trapped = fegetexcept();
    const char *different = find_difference(NULL);
    int raised = fetestexcept(FE_ALL_EXCEPT);
    assert_int_equal(fedisableexcept(FE_ALL_EXCEPT), trapped);
    assert_int_equal(raised, 0);
    expect_none(different);
}

TEST(flushing_denormals_changes_nothing)
{
#ifdef __SSE__
    const unsigned flush_results_and_operands = 0x8040;
    unsigned before = _mm_getcsr();
    _mm_setcsr(before | flush_results_and_operands);
    const char *different = find_difference(NULL);
    unsigned afterwards = _mm_getcsr();
    _mm_setcsr(before);
    assert_int_equal(afterwards, before | flush_results_and_operands);
    expect_none(different);
#else
    skip();
#endif
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_options_and_nothing_else),
        cmocka_unit_test(a_decimal_comma_changes_nothing),
        cmocka_unit_test(the_rounding_mode_changes_nothing),
        cmocka_unit_test(exceptions_are_neither_trapped_nor_left_raised),
        cmocka_unit_test(flushing_denormals_changes_nothing),
    };
    return cmocka_run_group_tests(tests, compile_everything, free_everything);
}
