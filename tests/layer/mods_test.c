/* Mods: their names, their order, what they may include, and what the layer notes of them. */
#include "mock_fixture.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define LISTING(digits)                                                                        \
    "cs_5_0\ndcl_uav_raw u0\ndcl_thread_group 1, 1, 1\nstore_raw u0.x, l(0), l(0x7e57" #digits \
    ")\nret\n"
#define INCLUDING(path)                                                                       \
    "#version 450\n#extension GL_GOOGLE_include_directive : require\n#include \"" path "\"\n" \
    "layout(binding = 0) buffer B { uint b; };\nvoid main() { b = VALUE; }\n"

/* `folder` ends in a slash, and `rest` follows the hash. */
static const char *path_of(const char *folder, uint64_t hash, const char *rest)
{
    return workspace_path(formatted("edits/%s%016" PRIx64 "%s", folder, hash, rest).bytes);
}

static code with_trailer(code container)
{
    static const char trailer[] = "SCLO\x14\0\0\0-fvk-u-shift 0 all  ";
    static char bytes[1024];
    memcpy(bytes, container.bytes, container.size);
    memcpy(bytes + container.size, trailer, sizeof trailer - 1);
    return (code){bytes, container.size + sizeof trailer - 1};
}

static void each_name_applies_and_the_stronger_wins(void **state)
{
    fixture *test = *state;
    code container = compiled(LISTING(0001), "--assemble");
    code module = with_trailer(container);
    uint64_t source = hash_of(container);
    const struct {
        const char *path;
        code content;
    } files[] = {
        {path_of("mods/one/ShaderFixes/", migoto_hash(container), "-cs.txt"), text(LISTING(0002))},
        {path_of("mods/one/", source, "-with a name. Or two.asm"), text(LISTING(0003))},
        {path_of("mods/one/deep/down/", hash_of(module), ".comp"), text(MARKED(0004))},
        {path_of("", source, ".asm"), text(LISTING(0005))},
        {path_of("", hash_of(module), ".asm"), text(LISTING(0006))},
    };
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, module);
    for (uint32_t i = 0; i < COUNT_OF(files); i++) {
        save(files[i].path, files[i].content);
        await_marker(&test->stack, pipeline, i + 2);
    }
    /* It is not by their age that these win. */
    for (uint32_t i = COUNT_OF(files); i-- > 2;) {
        save(files[1].path, files[1].content);
        unlink(files[i].path);
        await_marker(&test->stack, pipeline, i + 1);
    }
    rename(workspace_path("edits/mods/one"), workspace_path("edits/mods/DISABLED one"));
    await_marker(&test->stack, pipeline, 1);
    assert_int_equal(test->heard.count, 0);
}

static void of_two_mods_the_last_wins_with_a_warning(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    save(path_of("mods/zebra/", hash_of(original), ".comp"), text(MARKED(0002)));
    save(path_of("mods/aardvark/", hash_of(original), ".skip"), text(""));
    use_overrides(false);
    fixture_open(test);
    fixture_compute(test, original);
    assert_int_equal(bind_marker(&test->stack, fixture_compute(test, original)), MARKER(2));
    fixture_expect(test, "SCL-4046",
                   "the mod 'aardvark' replaces this shader too, and gives way to 'zebra'");
}

static void a_mod_includes_its_own_files_and_no_others(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    code original = text(MARKED(0001));
    const char *path = path_of("mods/mine/shaders/", hash_of(original), ".comp");
    const char *own = workspace_path("edits/mods/mine/common.h");
    const char *foreign = workspace_path("edits/mods/mine too/secret.h");
    save(own, text("#define VALUE 0x7e570002u\n"));
    save(foreign, text("#define VALUE 0x7e570009u\n"));
    assert_int_equal(symlink(foreign, workspace_path("edits/mods/mine/link.h")), 0);
    save(path, text(INCLUDING("../common.h")));
    setenv("LIVESHADER_OPTIONS", formatted("\"-I%s\"", workspace_path("edits/mods/mine too")).bytes,
           true);
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, original);
    assert_int_equal(bind_marker(stack, pipeline), MARKER(2));
    save(own, text("#define VALUE 0x7e570003u\n"));
    await_marker(stack, pipeline, 3);

    const code escapes[] = {text(INCLUDING("../../mine too/secret.h")), text(INCLUDING("link.h")),
                            text(INCLUDING("secret.h")), formatted(INCLUDING("%s"), foreign)};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        test->heard.count = 0;
        save(path, escapes[i]);
        UNTIL(test->heard.count > 0, assert_int_equal(bind_marker(stack, pipeline), MARKER(3)));
    }
    save(path, text(INCLUDING("common.h") "/* from the mod's top */\n"));
    save(own, text("#define VALUE 0x7e570004u\n"));
    await_marker(stack, pipeline, 4);
}

static void a_file_that_does_nothing_is_mentioned_once(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    uint64_t hash = hash_of(original);
    const struct {
        const char *path;
        const char *words;
    } files[] = {
        {path_of("", hash, "-described.comp"), "only inside a mod"},
        {path_of("", hash, ".comp.txt"), "it must end in a stage"},
        {path_of("", hash, "0.comp"), "16 digits"},
        {path_of("mods/", hash, ".comp"), "a folder of its own"},
        {path_of("mods/m/", hash, " described.comp"), "after a '-'"},
        {path_of("mods/m/", hash, "-cs_replace.txt"), "HLSL"},
    };
    use_dump();
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, original);
    save(path_of("", hash, ".comp~"), text(MARKED(0002)));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        save(files[i].path, text(MARKED(0002)));
        fixture_expect(test, "SCL-4044", files[i].words);
    }
    assert_int_equal(symlink(files[0].path, path_of("mods/m/", hash, ".comp")), 0);
    fixture_expect(test, "SCL-4044", "leads out of its mod");
    save(path_of("", hash + 1, ".comp"), text(MARKED(0002)));
    fixture_expect(test, "SCL-4045", "no shader");
    assert_int_equal(bind_marker(&test->stack, pipeline), MARKER(1));
}

static bool status_is(const char *path, code start)
{
    code found = read_file(path);
    return found.bytes && strncmp(found.bytes, start.bytes, start.size) == 0;
}

static void the_status_tells_how_a_save_fared(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    uint64_t hash = hash_of(original);
    const char *path = path_of("", hash, ".comp");
    const char *status = path_of(".status/", hash, ".tsv");
    fixture_open_watching(test);
    fixture_compute(test, original);
    save(path, text(FAULTY));
    code refused = formatted("refused\t%016" PRIx64 ".comp\t%016" PRIx64 "\nerror\t3\t15\tSCL-",
                             hash, hash_of(text(FAULTY)));
    UNTIL(status_is(status, refused), (void)0);
    save(path, text(MARKED(0002)));
    UNTIL(status_is(status, text("applied\t")), (void)0);
    code warned = text(MARKED(0003) "#extension GL_XYZ_unknown : enable\n");
    save(path, warned);
    code applied = formatted("applied\t%016" PRIx64 ".comp\t%016" PRIx64 "\nwarning\t5\t", hash,
                             hash_of(warned));
    UNTIL(status_is(status, applied), (void)0);
    unlink(path);
    UNTIL(access(status, F_OK) != 0, (void)0);
}

static void marks_go_with_the_lock(void **state)
{
    fixture *test = *state;
    code original = text(MARKED(0001));
    save(path_of("", hash_of(original), ".comp"), text(MARKED(0002)));
    save(path_of(".marks/", hash_of(original), ".skip"), text(""));
    int lock = open(workspace_path("edits/.marks/lock"), O_RDONLY | O_CREAT, 0600);
    fixture_open_watching(test);
    VkPipeline pipeline = fixture_compute(test, original);
    assert_int_equal(bind_marker(&test->stack, pipeline), MARKER(2));
    flock(lock, LOCK_EX);
    UNTIL(bind_marker(&test->stack, pipeline) == 0, (void)0);
    close(lock);
    await_marker(&test->stack, pipeline, 2);
}

static void what_passes_a_limit_is_left_out_with_a_warning(void **state)
{
#define SIXTEEN_DEEP "mods/deep/1/2/3/4/5/6/7/8/9/10/11/12/13/14/15/16/"
    fixture *test = *state;
    code originals[] = {text(MARKED(0001)), text(MARKED(0002)), text(MARKED(0003))};
    const char *huge = path_of("mods/huge/", hash_of(originals[2]), ".comp");
    save(path_of(SIXTEEN_DEEP, hash_of(originals[0]), ".comp"), text(MARKED(0004)));
    save(path_of(SIXTEEN_DEEP "17/", hash_of(originals[1]), ".comp"), text(MARKED(0005)));
    save(huge, text(MARKED(0006)));
    assert_int_equal(truncate(huge, (256 << 20) + 1), 0);
    use_overrides(false);
    fixture_open(test);
    fixture_expect(test, "SCL-4040", "folders that lie too deep");
    assert_int_equal(bind_marker(&test->stack, fixture_compute(test, originals[0])), MARKER(4));
    assert_int_equal(bind_marker(&test->stack, fixture_compute(test, originals[1])), MARKER(2));
    assert_int_equal(bind_marker(&test->stack, fixture_compute(test, originals[2])), MARKER(3));
    fixture_expect(test, "SCL-4040", "too large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(each_name_applies_and_the_stronger_wins),
        MOCK_TEST(of_two_mods_the_last_wins_with_a_warning),
        MOCK_TEST(a_mod_includes_its_own_files_and_no_others),
        MOCK_TEST(a_file_that_does_nothing_is_mentioned_once),
        MOCK_TEST(the_status_tells_how_a_save_fared),
        MOCK_TEST(marks_go_with_the_lock),
        MOCK_TEST(what_passes_a_limit_is_left_out_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
