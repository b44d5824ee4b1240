/* An override in the game's terms, of DXBC whose trailer moves its bindings. */
#include "gpu_fixture.h"

static void glsl_under_the_source_hash_follows_the_trailer(void **state)
{
    scene *test = *state;
#define LISTING \
    "cs_5_0\ndcl_uav_raw u5\ndcl_thread_group 1, 1, 1\nstore_raw u5.x, l(0), l(1)\nret\n"
    code source = compiled(LISTING, "--assemble");
    code passed =
        compiled("#pragma liveshader -fvk-bind-register u5 0 0 0\n" LISTING, "--assemble");
    save(file_for("edits", source, "comp"), text("#version 450\nlayout(binding = 389) buffer B { "
                                                 "uint b; };\nvoid main() { b = 42u; }\n"));
    use_overrides(false);
    scene_open(test);
    assert_int_equal(scene_dispatch(test, scene_compute(test, passed)), 42);
}

int main(void)
{
    const struct CMUnitTest tests[] = {GPU_TEST(glsl_under_the_source_hash_follows_the_trailer)};
    gpu_use_layer();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
