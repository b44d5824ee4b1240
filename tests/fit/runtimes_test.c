/* Knowing a runtime's module, finding its source, and what is read from it or refused. */
#include "base/files.h"
#include "imitation.h"
#include "runtimes/sha1.h"
#include "samples.h"
#include "unit.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define CHECKSUM "0123456789abcdef0123456789abcdef"
#define SHA1 CHECKSUM "01234567"
#define FRAGMENT "#version 450\n#pragma shader_stage(fragment)\n"
#define COLOUR "layout(location = 0) out vec4 colour;\n"
#define PLAIN FRAGMENT COLOUR "void main() { colour = vec4(1); }"
#define PIXEL_LISTING "ps_5_0\ndcl_output o0.xyzw\nmov o0.xyzw, l(1.0, 1.0, 1.0, 1.0)\nret\n"

static pool memory;

static imitation module_of(const char *name, const char *text)
{
    imitation made = imitate(name, text, strlen(text));
    assert_true(made.count);
    imitation kept = made;
    kept.words = pool_copy(&memory, made.words, made.count * sizeof *made.words);
    kept.source = made.source ? pool_copy(&memory, made.source, made.source_size) : NULL;
    imitation_free(&made);
    return kept;
}

static runtime_origin origin_of(imitation module)
{
    runtime_origin origin;
    bool is_known = runtime_identify(module.words, module.count, &origin);
    assert_int_equal(is_known, origin.runtime != RUNTIME_NONE);
    return origin;
}

static fit_outcome fit_of(imitation module)
{
    runtime_origin origin = origin_of(module);
    return runtime_fit(&memory,
                       &(fit_request){module.words, module.count, &origin, origin.stage, "main",
                                      module.source, module.source_size, false, NULL});
}

static scl_result *try_to_compile(const scl_fit *fit, const char *text)
{
    scl_options *options = scl_options_create(NULL);
    scl_options_parse(options, "--validate-ir");
    scl_options_set_reflection(options, true);
    assert_true(scl_options_set_fit(options, fit));
    scl_result *result = scl_compile(text, strlen(text), "mod", options);
    scl_options_free(options);
    return result;
}

static scl_result *compile(const scl_fit *fit, const char *text)
{
    scl_result *result = try_to_compile(fit, text);
    if (scl_result_diagnostic(result, 0))
        fail_msg("%s", scl_result_diagnostic(result, 0)->text);
    return result;
}

static const scl_resource *resource_named(const scl_result *result, const char *name)
{
    const scl_reflection *reflection = scl_result_reflection(result);
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        if (strcmp(reflection->resources[i]->name, name) == 0)
            return reflection->resources[i];
    return NULL;
}

TEST(a_module_is_known_by_its_name)
{
    static const char version_2[] =
        FRAGMENT "#pragma use_vulkan_memory_model\n" COLOUR "void main() { colour = vec4(1); }";
    static const char direct3d_9[] =
        FRAGMENT COLOUR "layout(push_constant) uniform P { float alphaRef; };\n"
                        "void main() { colour = vec4(alphaRef); }";
    static const struct {
        const char *name;
        const char *text;
        runtime_kind runtime;
    } rows[] = {
        {"fs." CHECKSUM, PLAIN, RUNTIME_DXVK_3},
        {"fs." CHECKSUM, direct3d_9, RUNTIME_DXVK_DIRECT3D_9},
        {"FS_" SHA1, version_2, RUNTIME_DXVK_2},
        {"FS_" SHA1, PLAIN, RUNTIME_DXVK_DIRECT3D_9},
        {"FF_FS_" SHA1, PLAIN, RUNTIME_DXVK_DIRECT3D_9},
        {"0123456789abcdef.dxil", PLAIN, RUNTIME_VKD3D_PROTON},
        {"0123456789abcdef.main.dxbc", PLAIN, RUNTIME_VKD3D_PROTON},
        {"vs." CHECKSUM, PLAIN, RUNTIME_NONE},
        {"fs." CHECKSUM "0", PLAIN, RUNTIME_NONE},
        {"0123456789abcdef./../../x.dxbc", PLAIN, RUNTIME_NONE},
        {"0123456789abcdef." SHA1 SHA1 ".dxbc", PLAIN, RUNTIME_NONE},
        {"water.frag", PLAIN, RUNTIME_NONE},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        runtime_origin origin = origin_of(module_of(rows[i].name, rows[i].text));
        assert_string_equal(runtime_name(origin.runtime), runtime_name(rows[i].runtime));
        assert_string_equal(origin.name, rows[i].runtime ? rows[i].name : "");
        assert_int_equal(origin.has_dxbc,
                         rows[i].runtime == RUNTIME_DXVK_2 || rows[i].runtime == RUNTIME_DXVK_3);
    }
}

/* The examples of FIPS 180, whose lengths need one block of padding and two. */
TEST(sha1_gives_the_standard_digests)
{
    uint8_t digest[SHA1_BYTES];
    sha1("abc", 3, digest);
    assert_memory_equal(
        digest, "\xa9\x99\x3e\x36\x47\x06\x81\x6a\xba\x3e\x25\x71\x78\x50\xc2\x6c\x9c\xd0\xd8\x9d",
        SHA1_BYTES);
    sha1("abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", 56, digest);
    assert_memory_equal(
        digest, "\x84\x98\x3e\x44\x1c\x3b\xd2\x6e\xba\xae\x4a\xa1\xf9\x51\x29\xe5\xe5\x46\x70\xf1",
        SHA1_BYTES);
}

static bool finds_source(const char *variable, const runtime_origin *origin, imitation shader)
{
    setenv("DXVK_SHADER_DUMP_PATH", variable, 1);
    size_t size = 0;
    const void *found = runtime_read_source(&memory, origin, &size);
    return found && shader.source && size == shader.source_size &&
           memcmp(found, shader.source, size) == 0;
}

TEST(the_source_is_read_from_the_dump_and_checked)
{
    char folder[] = "/tmp/fit-XXXXXX";
    assert_non_null(mkdtemp(folder));
    const char *drives = pool_printf(&memory, "%s/dosdevices", folder);
    const char *drive = pool_printf(&memory, "%s/d:", drives);
    assert_true(folder_make(drives) && symlink("/tmp", drive) == 0);
    setenv("WINEPREFIX", folder, 1);
    const char *own_name = folder + strlen("/tmp/");

    imitation shader = module_of("", PIXEL_LISTING);
    imitation other = module_of("", "ps_5_0\nret\n");
    char names[RUNTIME_SOURCE_NAMES][RUNTIME_NAME_BYTES];
    assert_int_equal(runtime_source_names(shader.source, shader.source_size - 1, names), 0);
    assert_int_equal(runtime_source_names(shader.source, shader.source_size, names), 2);
    for (size_t i = 0; i < RUNTIME_SOURCE_NAMES; i++) {
        runtime_origin origin = {.runtime = i ? RUNTIME_DXVK_3 : RUNTIME_DXVK_2,
                                 .stage = SCL_STAGE_FRAGMENT,
                                 .has_dxbc = true};
        memcpy(origin.name, names[i], sizeof origin.name);
        const char *path = pool_printf(&memory, "%s/%s.dxbc", folder, names[i]);
        assert_false(finds_source(folder, &origin, shader));
        file_replace(path, shader.source, shader.source_size);
        assert_true(finds_source(folder, &origin, shader));
        assert_true(finds_source(pool_printf(&memory, "Z:\\tmp\\%s\\", own_name), &origin, shader));
        assert_true(finds_source(pool_printf(&memory, "D:/%s", own_name), &origin, shader));
        assert_false(finds_source("", &origin, shader));
        file_replace(path, shader.source, shader.source_size - 4);
        assert_false(finds_source(folder, &origin, shader));
        file_replace(path, other.source, other.source_size);
        assert_false(finds_source(folder, &origin, other));
        unlink(path);
    }
    assert_true(unlink(drive) == 0 && rmdir(drives) == 0 && rmdir(folder) == 0);
}

/* Where the device has no 16-bit push constants, and in DXVK 2.7, two samplers share a member. */
TEST(samplers_are_found_in_the_push_constants)
{
    fit_outcome outcome = fit_of(module_of(
        "fs." CHECKSUM, FRAGMENT
        "#extension GL_EXT_nonuniform_qualifier : require\n" COLOUR
        "layout(set = 1, binding = 2) uniform sampler sampler_heap[];\n"
        "layout(set = 3, binding = 4) uniform texture2D t9;\n"
        "layout(push_constant) uniform P { layout(offset = 32) uint s1_s4; uint s7_idx; };\n"
        "void main() { colour = texture(sampler2D(t9, sampler_heap[s1_s4 + s7_idx]), vec2(0)); }"));
    static const uint32_t samplers[][2] = {{1, 32}, {4, 34}, {7, 36}};
    assert_int_equal(outcome.fit->resource_count, 4);
    assert_int_equal(outcome.fit->resources[0].registers.first, 9);
    for (size_t i = 0; i < COUNT_OF(samplers); i++) {
        const scl_fit_resource *sampler = &outcome.fit->resources[1 + i];
        assert_true(sampler->path == SCL_FIT_HEAP && sampler->set == 1 && sampler->binding == 2);
        assert_int_equal(sampler->registers.first, samplers[i][0]);
        assert_int_equal(sampler->push_offset, samplers[i][1]);
    }
}

TEST(what_is_not_understood_is_refused)
{
    static const char *const rows[][2] = {
        {"layout(binding = 0) uniform B { float x; } novelty;\n#define X novelty.x",
         "resource 'novelty'"},
        {"layout(push_constant) uniform P { float novelty; };\n#define X novelty",
         "push constants hold 'novelty'"},
        {"layout(constant_id = 3) const float novelty = 1;\n#define X novelty",
         "constant 'novelty'"},
        {"layout(location = 0) flat in double novelty;\n#define X novelty", "input 'novelty'"},
        {"#extension GL_ARB_post_depth_coverage : require\nlayout(post_depth_coverage) "
         "in;\n#define X 1",
         "execution mode 4446"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const char *text = pool_printf(
            &memory, FRAGMENT "%s\n" COLOUR "void main() { colour = vec4(X); }", rows[i][0]);
        fit_outcome outcome = fit_of(module_of("fs." CHECKSUM, text));
        assert_true(!outcome.fit && !outcome.needs_source);
        assert_contains(outcome.refusal, rows[i][1]);
    }
    imitation cut = module_of("fs." CHECKSUM, PLAIN);
    cut.count--;
    assert_contains(fit_of(cut).refusal, "not a whole fragment shader");
}

TEST(barriers_that_the_runtime_added_are_not_taken_away)
{
#define COMPUTE "cs_5_0\ndcl_thread_group 2, 1, 1\nsync_g_t\n"
    imitation module = module_of("cs." CHECKSUM, COMPUTE "sync_g_t\nret\n");
    assert_non_null(fit_of(module).fit);
    imitation with_fewer = module_of("", COMPUTE "ret\n");
    module.source = with_fewer.source;
    module.source_size = with_fewer.source_size;
    assert_contains(fit_of(module).refusal, "add barriers");
}

TEST(only_tessellation_needs_the_source)
{
    imitation module = module_of(
        "tes." CHECKSUM,
        "ds_5_0\ndcl_input_control_point_count 3\ndcl_tessellator_domain domain_tri\nret\n");
    assert_non_null(fit_of(module).fit);
    module.source = NULL;
    assert_true(fit_of(module).needs_source);
    assert_contains(fit_of(module).refusal, "DXVK_SHADER_DUMP_PATH");
    module = module_of("fs." CHECKSUM, PIXEL_LISTING);
    module.source = NULL;
    assert_non_null(fit_of(module).fit);
}

/* Two modules of one source, as a library and as an optimised pipeline have it. */
TEST(glsl_of_one_module_fits_another_by_name)
{
#define BODY "void main() { colour = textureLod(picture, COLOR.xy, alphaRef + FOG) + TEXCOORD; }"
    static const char library[] = FRAGMENT COLOUR
        "layout(location = 0) in vec4 COLOR; layout(location = 1) in vec4 TEXCOORD;\n"
        "layout(set = 1, binding = 0) uniform sampler2D picture;\n"
        "layout(set = 2, binding = 7) uniform D { uint other; uint fogMode; } specData;\n"
        "layout(push_constant) uniform P { layout(offset = 8) float alphaRef; };\n"
        "#define FOG specData.fogMode\n" BODY;
    static const char optimised[] = FRAGMENT COLOUR
        "layout(location = 4) in vec4 COLOR; layout(location = 0) flat in vec4 TEXCOORD;\n"
        "layout(set = 0, binding = 3) uniform sampler2D picture;\n"
        "layout(constant_id = 5) const uint fogMode = 0;\n"
        "layout(push_constant) uniform P { layout(offset = 20) float alphaRef; } pushed;\n"
        "#define alphaRef pushed.alphaRef\n#define FOG (fogMode + 1)\n" BODY;

    scl_result *result = compile(fit_of(module_of("fs." CHECKSUM, optimised)).fit, library);
    const scl_reflection *reflection = scl_result_reflection(result);
    assert_int_equal(resource_named(result, "picture")->binding, 3);
    assert_int_equal(resource_named(result, "P")->size, 24);
    assert_null(resource_named(result, "specData"));
    assert_int_equal(reflection->specializations[0]->id, 5);
    assert_string_equal(reflection->inputs[0]->name, "COLOR");
    assert_int_equal(reflection->inputs[0]->location, 4);
    scl_result_free(result);

    result = compile(fit_of(module_of("fs." CHECKSUM, library)).fit, optimised);
    const scl_resource *buffer = resource_named(result, "fogMode");
    assert_true(buffer->set == 2 && buffer->binding == 7 && buffer->type->members[0]->offset == 4);
    assert_int_equal(resource_named(result, "picture")->set, 1);
    scl_result_free(result);
}

TEST(pushed_members_of_other_types_must_fit_in_the_runtimes_places)
{
#define PUSHING(members)                                         \
    FRAGMENT COLOUR "layout(push_constant) uniform P { " members \
                    " };\nvoid main() { colour = vec4(last); }"
    static const char *const rows[][2] = {
        {PUSHING("vec3 fog; float last;"), ""},
        {PUSHING("float last; vec2 fog;"), ""},
        {PUSHING("vec4 fog; float last;"), "no room for 'fog' at byte 4"},
        {PUSHING("double fog; float last;"), "no room for 'fog' at byte 4"},
        {PUSHING("float fog[4]; float last;"), "no room for 'last' at byte 16"},
    };
    const scl_fit *fit =
        fit_of(module_of("FF_FS_" SHA1, PUSHING("layout(offset = 4) vec3 fog; float last;"))).fit;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        scl_result *result = try_to_compile(fit, rows[i][0]);
        const scl_diagnostic *fault = scl_result_diagnostic(result, 0);
        assert_int_equal(fault != NULL, rows[i][1][0] != 0);
        assert_contains(fault ? fault->text : "", rows[i][1]);
        scl_result_free(result);
    }
}

TEST(glsl_follows_the_trailer_of_dxbc_that_a_program_passed)
{
#define BUFFERS                                                                                  \
    "cs_5_1\ndcl_resource_raw T0[2:5], space=1\ndcl_uav_raw U0[3:3], space=0\ndcl_thread_group " \
    "1, 1, 1\nret\n"
    scl_result *original =
        compile(NULL, "#pragma liveshader -fvk-bind-register u3 0 9 4 -fvk-t-shift 20 1\n" BUFFERS);
    scl_result *result = compile(
        runtime_fit_to_translation(&memory, original).fit,
        "#version 450\n#pragma shader_stage(compute)\n"
        "layout(set = 1, binding = 2) readonly buffer A { uint x; } from[4];\n"
        "layout(binding = 387) buffer B { uint x; } to;\nvoid main() { to.x = from[3].x; }");
    assert_true(resource_named(result, "to")->set == 4 &&
                resource_named(result, "to")->binding == 9);
    assert_int_equal(resource_named(result, "from")->binding, 22);
    scl_result_free(result);
    scl_result_free(original);

    original = compile(NULL, "#pragma liveshader --output-swizzle 0 bgra\n" PIXEL_LISTING);
    assert_contains(runtime_fit_to_translation(&memory, original).refusal, "--output-swizzle");
    scl_result_free(original);
}

/* A module of Direct3D 9 with that many declarations, in which '@' is a number from 1. */
static const char *refusal_of_many(const char *declaration, unsigned count)
{
    sample text =
        sample_generate((const char *[PART_COUNT]){FRAGMENT, declaration, "void main() {}"}, count);
    fit_outcome outcome = fit_of(module_of("FF_FS_" SHA1, text.code));
    free(text.code);
    return outcome.fit ? "" : outcome.refusal;
}

TEST(a_module_past_a_limit_is_refused)
{
    const char *constant = "layout(constant_id = @) const int c@ = 0;\n";
    const char *texture = "layout(binding = @) uniform sampler2D s@;\n";
    assert_string_equal(refusal_of_many(constant, 1024), "");
    assert_contains(refusal_of_many(constant, 1025), "more than 1024 constants");
    assert_string_equal(refusal_of_many(texture, 4096), "");
    assert_contains(refusal_of_many(texture, 4097), "too many resources");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_module_is_known_by_its_name),
        cmocka_unit_test(sha1_gives_the_standard_digests),
        cmocka_unit_test(the_source_is_read_from_the_dump_and_checked),
        cmocka_unit_test(samplers_are_found_in_the_push_constants),
        cmocka_unit_test(what_is_not_understood_is_refused),
        cmocka_unit_test(barriers_that_the_runtime_added_are_not_taken_away),
        cmocka_unit_test(only_tessellation_needs_the_source),
        cmocka_unit_test(glsl_of_one_module_fits_another_by_name),
        cmocka_unit_test(pushed_members_of_other_types_must_fit_in_the_runtimes_places),
        cmocka_unit_test(glsl_follows_the_trailer_of_dxbc_that_a_program_passed),
        cmocka_unit_test(a_module_past_a_limit_is_refused),
    };
    memory = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    pool_release(&memory);
    return failures;
}
