/* Where #include may reach: the callback, and confinement to folders. */
#include "unit.h"

#include <shaderc-lite/scl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static char root[] = "/tmp/liveshader-includes-XXXXXX";

/* In the order of making. One with no text is a folder, and one that starts with '>' a link. */
static const char *const tree[][2] = {
    {"allowed folder", NULL},
    {"allowed folder/first.glsl", "#include \"second.glsl\"\n"},
    {"allowed folder/second.glsl", "inside\n"},
    {"allowed folder/link.glsl", ">../beside.glsl"},
    {"allowed folder 2", NULL},
    {"allowed folder 2/near.glsl", "outside\n"},
    {"beside.glsl", "outside\n"},
};

static int make_tree(void **state)
{
    (void)state;
    bool failed = !mkdtemp(root) || chdir(root) != 0;
    for (size_t i = 0; !failed && i < COUNT_OF(tree); i++) {
        if (!tree[i][1]) {
            failed = mkdir(tree[i][0], 0700) != 0;
        } else if (tree[i][1][0] == '>') {
            failed = symlink(tree[i][1] + 1, tree[i][0]) != 0;
        } else {
            FILE *file = fopen(tree[i][0], "w");
            failed = !file || fputs(tree[i][1], file) < 0 || fclose(file) != 0;
        }
    }
    return failed;
}

static int remove_tree(void **state)
{
    (void)state;
    for (size_t i = COUNT_OF(tree); i--;)
        remove(tree[i][0]);
    return rmdir(root);
}

static scl_result *include(const char *path, bool is_confined, scl_include_callback callback)
{
    char text[256];
    snprintf(text, sizeof text, "#include \"%s\"\n", path);
    scl_options *options = scl_options_create(NULL);
    assert_null(scl_options_parse(options, "-E -I \"allowed folder\""));
    scl_options_confine_includes(options, is_confined);
    scl_options_set_include_callback(options, callback, NULL);
    scl_result *result = scl_compile(text, strlen(text), "shader.frag", options);
    scl_options_free(options);
    return result;
}

static void expect_text(scl_result *result, const char *text)
{
    size_t size = 0;
    assert_int_equal(scl_result_status(result), SCL_STATUS_SUCCESS);
    assert_string_equal(scl_result_output(result, &size), text);
    scl_result_free(result);
}

static void expect_fault(scl_result *result, const char *id)
{
    assert_int_equal(scl_result_status(result), SCL_STATUS_INVALID_SHADER);
    assert_string_equal(scl_result_diagnostic(result, 0)->id, id);
    scl_result_free(result);
}

TEST(included_files_are_dependencies)
{
    scl_result *result = include("first.glsl", true, NULL);
    assert_string_equal(scl_result_dependency(result, 0), "allowed folder/first.glsl");
    assert_string_equal(scl_result_dependency(result, 1), "allowed folder/second.glsl");
    assert_null(scl_result_dependency(result, 2));
    expect_text(result, "inside\n");
}

TEST(confinement_leaves_no_way_out)
{
    char absolute[128];
    snprintf(absolute, sizeof absolute, "%s/beside.glsl", root);
    const char *const paths[] = {"beside.glsl", "../beside.glsl", "link.glsl",
                                 "../allowed folder 2/near.glsl", absolute};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        expect_text(include(paths[i], false, NULL), "outside\n");
        expect_fault(include(paths[i], true, NULL), "SCL-2050");
    }
}

static bool supply(void *user, const char *path, bool angled, const char *includer,
                   scl_include *found)
{
    (void)user;
    static const char utf16[] = "\xFF\xFEw\0i\0d\0e\0\r\0\n";
    if (strcmp(path, "top") == 0 && !angled && strcmp(includer, "shader.frag") == 0)
        *found = (scl_include){"memory/top", "#include <next>", 15};
    else if (strcmp(path, "next") == 0 && angled && strcmp(includer, "memory/top") == 0)
        *found = (scl_include){"memory/next", utf16, sizeof utf16};
    else if (strcmp(path, "self") == 0)
        *found = (scl_include){"self", "#include <self>", 15};
    return found->name != NULL;
}

TEST(a_callback_replaces_the_file_system)
{
    expect_text(include("top", false, supply), "wide\n");
    expect_fault(include("beside.glsl", false, supply), "SCL-2050");
    expect_fault(include("self", false, supply), "SCL-2051");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(included_files_are_dependencies),
        cmocka_unit_test(confinement_leaves_no_way_out),
        cmocka_unit_test(a_callback_replaces_the_file_system),
    };
    return cmocka_run_group_tests(tests, make_tree, remove_tree);
}
