/* The reader of SPIR-V interfaces, which meets unchecked files where the companion is absent. */
#include "live/spirv_interface.h"

#include "support.h"

#define TESS_CONTROL                                                                        \
    "#version 450\nlayout(vertices = 3) out;\n"                                             \
    "layout(location = 1, component = 2) in ivec2 pair[];\n"                                \
    "layout(location = 2) in Block { dvec3 wide; layout(location = 9) mat2 m; } block[];\n" \
    "layout(location = 4) patch out uint counts[2];\n"                                      \
    "layout(set = 1, binding = 2) uniform samplerBuffer tables[3];\n"                       \
    "layout(binding = 5) uniform sampler2D unused;\n"                                       \
    "uint fetch() { return uint(texelFetch(tables[1], pair[0].x).x); }\n"                   \
    "void main() { counts[1] = fetch() + uint(block[0].wide.x); }\n"

static spirv_interface *read_from(pool *memory, code spirv)
{
    return spirv_read_interface(memory, spirv.bytes, spirv.size, SCL_STAGE_TESS_CONTROL, "other");
}

/* One letter for each component of the location. */
static const char *kinds_at(const interface_side *side, uint32_t location)
{
    static char letters[5];
    for (size_t i = 0; i < 4; i++)
        letters[i] = "-fiu"[side->slots[location][i].kind];
    return letters;
}

TEST(locations_and_used_resources_are_found)
{
    pool memory = {0};
    const spirv_interface *found =
        read_from(&memory, compiled(TESS_CONTROL, "-fshader-stage=tesc -O0"));
    assert_string_equal(found->entry, "main");
    assert_string_equal(kinds_at(&found->inputs, 0), "----");
    assert_string_equal(kinds_at(&found->inputs, 1), "--ii");
    assert_string_equal(kinds_at(&found->inputs, 2), "ffff");
    assert_string_equal(kinds_at(&found->inputs, 3), "ff--");
    assert_string_equal(kinds_at(&found->inputs, 10), "ff--");
    assert_string_equal(kinds_at(&found->outputs, 5), "u---");
    assert_true(found->outputs.slots[5][0].patch && found->inputs.slots[3][0].bits == 64);
    assert_int_equal(found->needs->input_locations, 11);
    assert_int_equal(found->needs->resource_count, 1);
    const resource_need *need = found->needs->resources;
    assert_string_equal(need->label, "'tables'");
    assert_true(need->kind == SCL_RESOURCE_UNIFORM_TEXEL_BUFFER && need->set == 1 &&
                need->binding == 2 && need->count == 3);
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
            const spirv_interface *found =
                read_from(&memory, (code){words, i ? spirv.size : at * sizeof *words});
            assert_in_range(found->needs->resource_count, 0, 2);
            pool_release(&memory);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(locations_and_used_resources_are_found),
        cmocka_unit_test(damaged_modules_are_read_safely),
    };
    workspace_open();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    workspace_close();
    return failures;
}
