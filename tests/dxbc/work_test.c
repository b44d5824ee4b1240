/* A short listing cannot make the translator work for long. */
#include "support.h"

#include <stdlib.h>

static void expect_too_much_work(const char *head, const char *line, size_t count)
{
    char *listing = malloc(strlen(head) + count * strlen(line) + 1);
    char *end = stpcpy(listing, head);
    for (size_t i = 0; i < count; i++)
        end = stpcpy(end, line);
    scl_result *result = compile_with("", listing, (size_t)(end - listing));
    const scl_diagnostic *found = scl_result_diagnostic(result, 0);
    assert_contains(found ? found->text : "no diagnostic", "too many steps");
    scl_result_free(result);
    free(listing);
}

TEST(work_that_makes_no_code_is_limited)
{
    expect_too_much_work("hs_5_0\ndcl_tessellator_domain domain_tri\nhs_fork_phase\n"
                         "dcl_hs_fork_phase_instance_count 128\ndcl_temps 1\n",
                         "mov r0.x, r0.y\n", 17000);
    expect_too_much_work("vs_5_0\ndcl_input v0.x\ndcl_indexrange v0.x 32\ndcl_temps 1\n",
                         "mov r0.x, v[v0.x + 0].x\n", 68000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(work_that_makes_no_code_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
