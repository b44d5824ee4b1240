/* Checks the diagnostics of the listings in faults.txt, as text and again as containers. */
#include "support.h"

#include <stdlib.h>

enum {
    FIRST_ASSEMBLER_FAULT = 3600
};

#define MARK "//! "

static const char *start_of_line(const char *text, uint32_t line)
{
    for (; line > 1; line--)
        text = strchr(text, '\n') + 1;
    return text;
}

/* Returns whether the listing can be assembled. */
static bool check_marks(const char *listing, const scl_result *result)
{
    size_t count = 0;
    bool assembles = true;
    for (const char *mark = listing; (mark = strstr(mark, MARK)); count++) {
        char *text = NULL;
        unsigned long number = strtoul(mark + strlen(MARK), &text, 10);
        const scl_diagnostic *found = scl_result_diagnostic(result, count);
        char *wanted = strndup(text + 1, strcspn(text + 1, "/\n") -
                                             (text[1 + strcspn(text + 1, "/\n")] == '/'));
        const char *line = found ? start_of_line(listing, found->line) : NULL;
        if (!found || found->number != number || !strstr(found->message, wanted) || mark < line ||
            mark > strchr(line, '\n'))
            fail_msg("wanted %lu '%s', got %s\nfrom:\n%s", number, wanted,
                     found ? found->text : "nothing", listing);
        free(wanted);
        assembles &= number < FIRST_ASSEMBLER_FAULT;
        mark = text;
    }
    assert_true(count > 0);
    if (scl_result_diagnostic(result, count))
        fail_msg("unexpected: %s", scl_result_diagnostic(result, count)->text);
    return assembles;
}

/* The same faults, each quoting its own line of the container's listing. */
static void check_container(const char *listing, const scl_result *from_text)
{
    blob container = output_of("--assemble", listing, strlen(listing));
    blob disassembly = output_of("--disassemble", container.bytes, container.size);
    scl_result *result = compile_with("", container.bytes, container.size);
    assert_int_equal(scl_result_status(result), scl_result_status(from_text));
    const scl_diagnostic *wanted = NULL;
    for (size_t i = 0; (wanted = scl_result_diagnostic(from_text, i)); i++) {
        const scl_diagnostic *found = scl_result_diagnostic(result, i);
        assert_non_null(found);
        assert_string_equal(found->message, wanted->message);
        const char *line = start_of_line(disassembly.bytes, found->line) + found->column - 1;
        const char *original = start_of_line(listing, wanted->line) + wanted->column - 1;
        assert_memory_equal(line, original, strcspn(original, " \n"));
        char *quoted = strndup(line, strcspn(line, "\n"));
        assert_contains(found->text, quoted);
        free(quoted);
    }
    scl_result_free(result);
    free(disassembly.bytes);
    free(container.bytes);
}

TEST(each_fault_has_its_own_located_diagnostic)
{
    blob file = read_file(FAULTS_FILE);
    for (char *listing = file.bytes; listing;) {
        char *end = strstr(listing, "\n---\n");
        if (end)
            end[1] = 0;
        scl_result *result = compile_with("", listing, strlen(listing));
        if (check_marks(listing, result))
            check_container(listing, result);
        scl_result_free(result);
        listing = end ? end + strlen("\n---\n") : NULL;
    }
    free(file.bytes);
}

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
        cmocka_unit_test(each_fault_has_its_own_located_diagnostic),
        cmocka_unit_test(work_that_makes_no_code_is_limited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
