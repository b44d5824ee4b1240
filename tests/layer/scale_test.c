/* Live editing holds up at the size of a game. */
#include "live/bind_targets.h"
#include "scale.h"

static void what_is_in_use_comes_first_and_a_newer_save_overtakes(void **state)
{
    save_figures figures = scale_save(*state, 500);
    assert_in_range(figures.compiles_until_shown, 1, 20);
    assert_in_range(figures.compiles_until_overtaken, 1, 20);
    assert_int_equal(figures.lines_logged, 2);
}

static void old_versions_are_freed(void **state)
{
    assert_true(scale_versions_alive(*state, 50, 10) <= 3);
}

static void only_the_overrides_that_are_used_are_opened(void **state)
{
    scale_save_unused(100);
    assert_int_equal(scale_files_opened(*state), 1);
}

static void overriding_keeps_no_code(void **state)
{
    enum {
        COUNT = 1000,
        SIZE = 10 << 10,
    };
    for (int as_libraries = 0; as_libraries < 2; as_libraries++)
        assert_in_range(scale_memory_kept(*state, COUNT, SIZE, as_libraries), 0, COUNT * SIZE / 20);
}

static void more_pipelines_than_one_table_holds_are_all_found(void **state)
{
    (void)state;
    enum {
        COUNT = BIND_TABLE_SLOTS + 100
    };
    static bind_targets all = {.lock = PTHREAD_MUTEX_INITIALIZER};
    for (uint64_t i = 1; i <= COUNT; i++) {
        assert_true(bind_targets_reserve(&all, false));
        bind_targets_add(&all, &(bind_target){.handle = i * 4096});
        if (i % 3 == 0)
            bind_targets_remove(&all, false, bind_target_find(&all, false, (i - 1) * 4096));
    }
    for (uint64_t i = 1; i <= COUNT; i++) {
        const bind_target *found = bind_target_find(&all, false, i * 4096);
        assert_int_equal(found ? found->running : 0, i % 3 == 2 ? 0 : i * 4096);
    }
    assert_null(bind_target_find(&all, true, 4096));
    bind_targets_release(&all);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(what_is_in_use_comes_first_and_a_newer_save_overtakes),
        MOCK_TEST(old_versions_are_freed),
        MOCK_TEST(only_the_overrides_that_are_used_are_opened),
        MOCK_TEST(overriding_keeps_no_code),
        cmocka_unit_test(more_pipelines_than_one_table_holds_are_all_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
