/* Checks listings against fxc's own, on the shared corpus. It is skipped without the corpus. */
#include "support.h"

#include <ctype.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    SKIPPED = 77,
    EDITED_CONTAINERS = 8, /* changed after they were made, so that their checksums are wrong */
};

static glob_t containers;
static glob_t listings;

static bool is_profile(const char *line)
{
    return *line && strchr("pvghdc", *line) && strncmp(line + 1, "s_", 2) == 0 && line[3] >= '4';
}

/* The instruction lines without spaces, and with a # for each number that has a point. */
static char *instruction_lines(const char *text)
{
    char *lines = calloc(strlen(text) + 2, 1);
    char *out = lines;
    for (const char *line = text; *line; line += strcspn(line, "\n"), line += *line != 0) {
        line += strspn(line, " ");
        if ((out == lines && !is_profile(line)) || strchr("/#\r\n", *line))
            continue;
        for (const char *next = line; !strchr("/\n", *next); next++) {
            if (*next == '.' && isdigit((unsigned char)next[1])) {
                while (isdigit((unsigned char)out[-1]))
                    out--;
                next += strspn(next + 1, "0123456789");
                *out++ = '#';
            } else if (!isspace((unsigned char)*next)) {
                *out++ = *next;
            }
        }
        *out++ = '\n';
    }
    *out = 0;
    return lines;
}

static blob container_of(const char *listing_path)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*sdxbc", (int)(strlen(listing_path) - strlen("asm")),
             listing_path);
    return read_file(path);
}

static bool has_good_checksum(blob container)
{
    scl_result *result =
        compile_with("--disassemble --verify-checksum", container.bytes, container.size);
    bool is_good = scl_result_diagnostic(result, 0) == NULL;
    scl_result_free(result);
    return is_good;
}

TEST(round_trips_keep_the_program_and_checksums_agree)
{
    size_t wrong_checksums = 0;
    for (size_t i = 0; i < containers.gl_pathc; i++) {
        blob container = read_file(containers.gl_pathv[i]);
        blob text = output_of("--disassemble", container.bytes, container.size);
        blob again = output_of("--assemble", text.bytes, text.size);
        if (!have_same_program(container, again) || !has_good_checksum(again))
            fail_msg("%s does not survive", containers.gl_pathv[i]);
        wrong_checksums += !has_good_checksum(container);
        free(again.bytes);
        free(text.bytes);
        free(container.bytes);
    }
    assert_in_range(wrong_checksums, 0, EDITED_CONTAINERS);
}

TEST(instructions_are_spelled_as_fxc_spells_them)
{
    for (size_t i = 0; i < listings.gl_pathc; i++) {
        blob container = container_of(listings.gl_pathv[i]);
        blob texts[] = {read_file(listings.gl_pathv[i]),
                        output_of("--disassemble", container.bytes, container.size)};
        char *theirs = instruction_lines(texts[0].bytes);
        char *ours = instruction_lines(texts[1].bytes);
        assert_true(*theirs);
        assert_string_equal(ours, theirs);
        free(ours);
        free(theirs);
        free(texts[1].bytes);
        free(texts[0].bytes);
        free(container.bytes);
    }
}

static void assert_same_varyings(const scl_varying *const *first, const scl_varying *const *second,
                                 uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        assert_string_equal(first[i]->semantic ? first[i]->semantic : "",
                            second[i]->semantic ? second[i]->semantic : "");
        assert_int_equal(first[i]->semantic_index, second[i]->semantic_index);
        assert_int_equal(first[i]->location, second[i]->location);
        assert_int_equal(first[i]->component, second[i]->component);
        assert_int_equal(first[i]->type->kind, second[i]->type->kind);
        assert_int_equal(first[i]->type->rows, second[i]->type->rows);
    }
}

TEST(listings_of_fxc_give_the_same_interface)
{
    for (size_t i = 0; i < listings.gl_pathc; i++) {
        blob forms[] = {container_of(listings.gl_pathv[i]), read_file(listings.gl_pathv[i])};
        scl_result *results[2];
        const scl_reflection *found[2];
        for (size_t j = 0; j < 2; j++) {
            results[j] = compile_with("--reflect", forms[j].bytes, forms[j].size);
            found[j] = scl_result_reflection(results[j]);
            if (!found[j]) {
                fail_msg("%s: %s", listings.gl_pathv[i],
                         scl_result_diagnostic(results[j], 0)->text);
                return;
            }
        }
        assert_int_equal(found[0]->resource_count, found[1]->resource_count);
        assert_int_equal(found[0]->input_count, found[1]->input_count);
        assert_int_equal(found[0]->output_count, found[1]->output_count);
        assert_same_varyings(found[0]->inputs, found[1]->inputs, found[0]->input_count);
        assert_same_varyings(found[0]->outputs, found[1]->outputs, found[0]->output_count);
        for (size_t j = 0; j < 2; j++) {
            scl_result_free(results[j]);
            free(forms[j].bytes);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(round_trips_keep_the_program_and_checksums_agree),
        cmocka_unit_test(instructions_are_spelled_as_fxc_spells_them),
        cmocka_unit_test(listings_of_fxc_give_the_same_interface),
    };
    if (glob(CORPUS "/*/*.dxbc", 0, NULL, &containers) != 0 ||
        glob(CORPUS "/*/*.asm", 0, NULL, &listings) != 0)
        return SKIPPED;
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    globfree(&containers);
    globfree(&listings);
    return failures;
}
