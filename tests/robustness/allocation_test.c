/* Fails each allocation of the library in turn. Each must give a clean error, and leak nothing. */
#include "samples.h"
#include "unit.h"

#include <stdlib.h>
#include <string.h>

typedef struct heap {
    size_t calls;
    size_t failing_call; /* from 1 */
    size_t live;
} heap;

static void *allocate(void *user, size_t size)
{
    heap *state = user;
    if (++state->calls == state->failing_call)
        return NULL;
    state->live++;
    return checked(malloc(size));
}

static void release(void *user, void *memory)
{
    ((heap *)user)->live -= memory != NULL;
    free(memory);
}

static void expect_out_of_memory(scl_result *result)
{
    size_t count = 0;
    assert_int_equal(scl_result_status(result), SCL_STATUS_OUT_OF_MEMORY);
    assert_null(scl_result_spirv(result, &count));
    assert_non_null(scl_result_diagnostic(result, 0));
    scl_result_free(result);
}

static void fail_each_allocation(const sample *input, const char *flags)
{
    heap state = {0};
    scl_options *options = options_from(flags, &(scl_allocator){allocate, release, &state});
    size_t live = state.live;
    state.calls = 0;
    uint64_t digest = sample_digest(input, options);
    size_t calls = state.calls;
    assert_true(calls > 0);
    for (state.failing_call = 1; state.failing_call <= calls; state.failing_call++) {
        state.calls = 0;
        expect_out_of_memory(scl_compile(input->code, input->size, "sample", options));
        assert_int_equal(state.live, live);
    }
    state.calls = 0;
    assert_int_equal(sample_digest(input, options), digest);
    scl_options_free(options);
    assert_int_equal(state.live, 0);
}

/* Under AddressSanitizer the arena passes every allocation on, so these few reach all of them. */
TEST(compiles_survive)
{
    static const char *const modes[] = {"-g", "--reflect"};
    sample_list samples = {0};
    samples_add(&samples, TESTS_DIR "/robustness/seeds/glsl");
    samples_add(&samples, TESTS_DIR "/robustness/seeds/assembler");
    for (sample *each = samples.items; each < samples.items + samples.count; each++) {
        fail_each_allocation(each, modes[(size_t)(each - samples.items) % COUNT_OF(modes)]);
        fail_each_allocation(each, "-E -DA=1");
        fail_each_allocation(each, "--assemble");
        if (sample_assemble(each))
            fail_each_allocation(each, "--disassemble");
    }
    samples_free(&samples);
}

TEST(links_survive)
{
    static const char vertex[] = "#version 330\nuniform vec4 a; out vec4 v; void main() { v = a; }";
    static const char fragment[] =
        "#version 330\nuniform vec4 b; in vec4 v; out vec4 o; void main() { o = v + b; }";
    heap state = {0};
    scl_options *options = options_from("", &(scl_allocator){allocate, release, &state});
    const scl_source sources[] = {{vertex, strlen(vertex), "a.vert", options},
                                  {fragment, strlen(fragment), "a.frag", options}};
    size_t live = state.live;
    do {
        state.calls = 0;
        state.failing_call++;
        scl_result *results[2];
        bool is_linked = scl_link(sources, 2, results);
        assert_int_equal(is_linked, state.calls < state.failing_call);
        assert_int_equal(!is_linked, scl_result_status(results[0]) == SCL_STATUS_OUT_OF_MEMORY ||
                                         scl_result_status(results[1]) == SCL_STATUS_OUT_OF_MEMORY);
        for (size_t i = 0; i < 2; i++) {
            size_t count = 0;
            assert_int_equal(scl_result_spirv(results[i], &count) != NULL, is_linked);
            scl_result_free(results[i]);
        }
        assert_int_equal(state.live, live);
    } while (state.calls >= state.failing_call);
    scl_options_free(options);
}

TEST(options_survive)
{
    heap state = {0};
    do {
        state = (heap){.failing_call = state.failing_call + 1};
        scl_options *options = scl_options_create(&(scl_allocator){allocate, release, &state});
        scl_options *derived = options ? scl_options_derive(options, NULL) : NULL;
        bool failed = !derived;
        for (int i = 0; !failed && i < 200; i++)
            failed = scl_options_parse(derived, "-DNAME=value -fvk-t-shift 1 all") != NULL;
        assert_int_equal(failed, state.calls >= state.failing_call);
        scl_options_free(derived);
        scl_options_free(options);
        assert_int_equal(state.live, 0);
    } while (state.calls >= state.failing_call);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiles_survive),
        cmocka_unit_test(links_survive),
        cmocka_unit_test(options_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
