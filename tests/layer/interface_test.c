/* What the layer reads of a shader's code. It meets unchecked files where the companion is absent.
 */
#include "translate/interface.h"

#include "base/spirv_module.h"
#include "live/find/atomics.h"
#include "support.h"
#include "translate/graphics_state.h"

#define TESS_CONTROL                                                                         \
    "#version 450\nlayout(vertices = 3) out;\n"                                              \
    "layout(location = 1, component = 2) in ivec2 pair[];\n"                                 \
    "layout(location = 2) in Block { dvec3 wide; layout(location = 9) mat2 m;\n"             \
    "    layout(location = 12, component = 1) uint late; } block[];\n"                       \
    "layout(location = 4) patch out uint counts[2];\n"                                       \
    "layout(set = 1, binding = 2) uniform samplerBuffer tables[3];\n"                        \
    "layout(binding = 5) uniform sampler2D unused;\n"                                        \
    "layout(binding = 6) readonly buffer Data { uint data; };\n"                             \
    "layout(push_constant) uniform P { layout(offset = 16) uint first; mat2x4 last[2]; };\n" \
    "uint fetch() { return uint(texelFetch(tables[1], pair[0].x).x) + data + first; }\n"     \
    "void main() { counts[1] = fetch() + uint(block[0].wide.x); }\n"

static const shader_interface *read_from(pool *memory, code spirv)
{
    return interface_from_spirv(memory, spirv.bytes, spirv.size, SCL_STAGE_TESS_CONTROL, "other");
}

/* One letter for each component of the location. */
static const char *kinds_at(varyings side, uint32_t location)
{
    static char letters[5];
    for (uint32_t i = 0; i < 4; i++)
        letters[i] = "-fiu"[varying_at(side, location, i).kind];
    return letters;
}

static void expect_interface(const shader_interface *found)
{
    assert_string_equal(found->entry, "main");
    assert_string_equal(kinds_at(found->inputs, 0), "----");
    assert_string_equal(kinds_at(found->inputs, 1), "--ii");
    assert_string_equal(kinds_at(found->inputs, 2), "ffff");
    assert_string_equal(kinds_at(found->inputs, 3), "ff--");
    assert_string_equal(kinds_at(found->inputs, 10), "ff--");
    assert_string_equal(kinds_at(found->inputs, 12), "-u--");
    assert_string_equal(kinds_at(found->outputs, 5), "u---");
    assert_true(varying_in(found->outputs, 5).patch && varying_in(found->inputs, 3).bits == 64);
    assert_int_equal(found->resource_count, 3);
    const resource *need = found->resources;
    while (need->kind != SCL_RESOURCE_UNIFORM_TEXEL_BUFFER)
        need++;
    assert_string_equal(need->label, "'tables'");
    assert_true(need->set == 1 && need->binding == 2 && need->count == 3 && !need->read_only);
    need = found->resources;
    while (need->kind != SCL_RESOURCE_STORAGE_BUFFER)
        need++;
    assert_true(need->read_only);
    need = interface_push_constants(found);
    assert_int_equal(need->start, 16);
    assert_int_equal(need->end, 16 + 16 + 2 * 32);
}

TEST(parsing_and_reflection_give_the_same_interface)
{
    pool memory = {0};
    expect_interface(read_from(&memory, compiled(TESS_CONTROL, "-fshader-stage=tesc -O0")));
    scl_options *options = scl_options_create(NULL);
    scl_options_set_reflection(options, true);
    scl_result *result = scl_compile(TESS_CONTROL, sizeof TESS_CONTROL, "test.tesc", options);
    const shader_interface *kept = interface_copy(&memory, interface_from_result(&memory, result));
    scl_result_free(result);
    scl_options_free(options);
    expect_interface(kept);
    pool_release(&memory);
}

TEST(damaged_modules_are_read_safely)
{
    code spirv = compiled(TESS_CONTROL, "-fshader-stage=tesc -O0");
    for (size_t at = 0; at < spirv.size / sizeof(uint32_t); at++) {
        uint32_t sound = ((const uint32_t *)spirv.bytes)[at];
        const uint32_t faults[] = {
            0, sound + 1, sound - 1, sound + 0x10000, sound - 0x10000, UINT32_MAX};
        for (size_t i = 0; i < COUNT_OF(faults); i++) {
            pool memory = {0};
            uint32_t *words = pool_copy(&memory, spirv.bytes, spirv.size);
            words[at] = faults[i];
            const shader_interface *found =
                read_from(&memory, (code){words, i ? spirv.size : at * sizeof *words});
            assert_in_range(found->resource_count, 0, 4);
            pool_release(&memory);
        }
    }
}

/* A vertex shader whose input is `depth` structs inside one another, each with `width` members. */
static const shader_interface *read_nested(pool *memory, uint32_t depth, uint32_t width)
{
#define OP(name, length) ((uint32_t)(length) << SpvWordCountShift | SpvOp##name)
    enum {
        INPUT = 1,
        POINTER,
        FLOAT
    };
    /* clang-format off */
    const uint32_t head[] = {SpvMagicNumber, SpvVersion, 0, UINT32_MAX, 0,
                             OP(EntryPoint, 5), SpvExecutionModelVertex, 0, 'm', INPUT,
                             OP(Decorate, 4), INPUT, SpvDecorationLocation, 0,
                             OP(TypePointer, 4), POINTER, SpvStorageClassInput, FLOAT + depth,
                             OP(Variable, 4), POINTER, INPUT, SpvStorageClassInput,
                             OP(TypeFloat, 3), FLOAT, 32};
    /* clang-format on */
    uint32_t *words = POOL_NEW(memory, uint32_t, COUNT_OF(head) + (size_t)depth * (2 + width));
    uint32_t *end = mempcpy(words, head, sizeof head);
    for (uint32_t level = 1; level <= depth; level++) {
        *end++ = OP(TypeStruct, 2 + width);
        *end++ = FLOAT + level;
        for (uint32_t i = 0; i < width; i++)
            *end++ = FLOAT + level - 1;
    }
    return interface_from_spirv(memory, words, (size_t)(end - words) * sizeof *words,
                                SCL_STAGE_VERTEX, "m");
}

TEST(a_type_is_read_only_up_to_the_limits)
{
    static const uint32_t rows[][3] = {
        {32, 1, 1}, {33, 1, 0}, {500000, 1, 0}, {2, 3, 9}, {30, 1000, INTERFACE_LOCATIONS}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        pool memory = {0};
        assert_int_equal(read_nested(&memory, rows[i][0], rows[i][1])->inputs.count, rows[i][2]);
        pool_release(&memory);
    }
}

static bool counts(code given)
{
    pool memory = {0};
    bool has_atomics = has_lasting_atomics(shader_describe(&memory, given.bytes, given.size));
    pool_release(&memory);
    return has_atomics;
}

TEST(a_vertex_shader_that_counts_is_known_in_each_language)
{
#define COUNTING_LISTING "vs_5_0\ndcl_uav_raw u0\natomic_and u0, l(0), l(1)\nret\n"
    assert_true(counts(text(COUNTING_LISTING)));
    assert_true(counts(compiled(COUNTING_LISTING, "")));
    assert_true(counts(compiled(COUNTING_LISTING, "--assemble")));
    assert_true(counts(
        compiled("vs_5_0\ndcl_uav_raw u0\nimm_atomic_umin null, u0, l(0), l(1)\n", "--assemble")));
    assert_false(
        counts(compiled("vs_5_0\ndcl_uav_raw u0\nstore_raw u0.x, l(0), l(1)\n", "--assemble")));
}

TEST(a_target_that_the_shader_does_not_write_is_masked)
{
    pool memory = {0};
    code spirv =
        compiled("#version 450\nlayout(location = 1) out vec4 o;\nvoid main() { o = vec4(1); }\n",
                 "-fshader-stage=frag");
    const VkPipelineColorBlendAttachmentState targets[] = {
        {.colorWriteMask = 15}, {.colorWriteMask = 7}, {.colorWriteMask = 15}};
    VkGraphicsPipelineCreateInfo info = {.pColorBlendState = &(VkPipelineColorBlendStateCreateInfo){
                                             .attachmentCount = 3, .pAttachments = targets}};
    assert_int_equal(graphics_mask_unwritten(&memory,
                                             interface_from_spirv(&memory, spirv.bytes, spirv.size,
                                                                  SCL_STAGE_FRAGMENT, "main"),
                                             &info),
                     VK_SUCCESS);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        assert_int_equal(info.pColorBlendState->pAttachments[i].colorWriteMask, i == 1 ? 7 : 0);
    pool_release(&memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parsing_and_reflection_give_the_same_interface),
        cmocka_unit_test(damaged_modules_are_read_safely),
        cmocka_unit_test(a_type_is_read_only_up_to_the_limits),
        cmocka_unit_test(a_vertex_shader_that_counts_is_known_in_each_language),
        cmocka_unit_test(a_target_that_the_shader_does_not_write_is_masked),
    };
    workspace_open();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    workspace_close();
    return failures;
}
