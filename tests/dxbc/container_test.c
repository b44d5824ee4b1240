/* Checks how containers are read and written: faults, the checksum, the trailer, and round trips.
 */
#include "support.h"

#include <stdio.h>
#include <stdlib.h>

static const char listing[] =
    "// Input signature:\n"
    "// TEXCOORD 1 xy 0 NONE float xy\n"
    "ps_5_0\n"
    "dcl_resource_texture2d (float,float,float,float) t0\n"
    "dcl_constantbuffer cb0[2], dynamicIndexed\n"
    "dcl_immediateConstantBuffer { { 1, 2.0, 3, 4} }\n"
    "dcl_function_table ft0 = {fb0, fb1}\n"
    "dcl_input_ps linear v0.xy\n"
    "dcl_output o0.xyzw\n"
    "dcl_temps 1\n"
    "printf \"%0\", r0.x\n"
    "ld_aoffimmi_indexable(1,-2,0)(texture2d)(float,float,float,float) r0.xyzw, v0.xyxx, t0.xyzw\n"
    "mad_sat [precise(xy)] o0.xyzw, -|r0.xyzw|, cb0[r0.x + 1].xyzw, l(0.5) {min16f}\n"
    "ret\n";

static blob sample(void)
{
    return output_of("--assemble", listing, strlen(listing));
}

/* An id of 0 wants no diagnostic. */
static void expect(const char *flags, const void *code, size_t size, uint32_t id, const char *text)
{
    scl_result *result = compile_with(flags, code, size);
    const scl_diagnostic *diagnostic = scl_result_diagnostic(result, 0);
    assert_int_equal(diagnostic ? diagnostic->number : 0, id);
    if (diagnostic)
        assert_contains(diagnostic->message, text);
    assert_null(scl_result_diagnostic(result, 1));
    scl_result_free(result);
}

static void expect_patched(size_t offset, const void *word, uint32_t id, const char *text)
{
    blob container = sample();
    memcpy(container.bytes + offset, word, 4);
    expect("", container.bytes, container.size, id, text);
    free(container.bytes);
}

TEST(every_cut_is_named)
{
    blob container = sample();
    for (size_t size = 4; size < container.size; size++) {
        void *exact = memcpy(malloc(size), container.bytes, size);
        expect("", exact, size, 3001, "cut off");
        free(exact);
    }
    free(container.bytes);
}

TEST(foreign_and_broken_containers_are_named)
{
    blob container = sample();
    size_t program = find_program(container);
    size_t inputs = find_chunk(container, "ISGN");
    free(container.bytes);
    expect_patched(program, "DXIL", 3003, "DXIL");
    expect_patched(program, "FX10", 3003, "an effect");
    expect_patched(program, "LIBF", 3003, "library");
    expect_patched(program, "RTS0", 3003, "root signature");
    expect_patched(program + 8, &(uint32_t){0x60}, 3004, "shader model 6.0");
    expect_patched(program + 8, &(uint32_t){0xd0050}, 3004, "none of the six");
    expect_patched(program + 12, &(uint32_t){9999}, 3001, "9999 tokens");
    expect_patched(28, &(uint32_t){0x40000000}, 3002, "no room");
    expect_patched(32, &(uint32_t){0xfffffffc}, 3002, "chunk 0");
    expect_patched(inputs + 8, &(uint32_t){50}, 3006, "50 elements");
    expect_patched(inputs + 16, &(uint32_t){500}, 3006, "the name");
    expect_patched(inputs + 32, &(uint32_t){32}, 3006, "TEXCOORD1 in register 32");
}

TEST(checksum_is_read_only_on_request)
{
    blob container = sample();
    expect("--verify-checksum", container.bytes, container.size, 0, "");
    container.bytes[4] ^= 1;
    expect("", container.bytes, container.size, 0, "");
    expect("--verify-checksum", container.bytes, container.size, 3005, "checksum");
    free(container.bytes);
}

TEST(trailer_wins_over_the_caller)
{
    static const char trailer[] = "SCLO\x11\0\0\0-fvk-t-shift 77 0\0\0";
    blob container = sample();
    /* At an odd address, since code need not be aligned. */
    char *memory = malloc(1 + container.size + sizeof trailer);
    char *code = memcpy(memory + 1, container.bytes, container.size);
    memcpy(code + container.size, trailer, sizeof trailer);
    scl_result *result =
        compile_with("--reflect -fvk-t-shift 5 0", code, container.size + sizeof trailer);
    assert_int_equal(scl_result_reflection(result)->resources[0]->binding, 77);
    scl_result_free(result);

    blob text = output_of("--disassemble", code, container.size + sizeof trailer);
    blob again = output_of("--assemble", text.bytes, text.size);
    assert_int_equal(again.size, container.size + sizeof trailer);
    assert_memory_equal(again.bytes, code, again.size);

    expect("", code, container.size + 12, 3002, "trailer is cut off");
    code[container.size + 9] = 'I';
    expect("", code, container.size + sizeof trailer, 1020, "-I");
    code[container.size] = 'x';
    expect("", code, container.size + sizeof trailer, 0, "");
    free(again.bytes);
    free(text.bytes);
    free(memory);
    free(container.bytes);
}

TEST(round_trip_keeps_any_flipped_bit)
{
    blob container = sample();
    size_t first = find_program(container) + 16;
    size_t size = word_at(container, first - 12) - 8;
    for (size_t bit = 0; bit < 8 * size; bit++) {
        unsigned char *byte = (unsigned char *)container.bytes + first + bit / 8;
        *byte ^= (unsigned char)(1 << bit % 8);
        blob text = output_of("--disassemble", container.bytes, container.size);
        blob again = output_of("--assemble", text.bytes, text.size);
        if (!have_same_program(container, again))
            fail_msg("bit %zu is lost:\n%s", bit, text.bytes);
        *byte ^= (unsigned char)(1 << bit % 8);
        free(again.bytes);
        free(text.bytes);
    }
    free(container.bytes);
}

TEST(round_trip_keeps_odd_signatures_and_flags)
{
    static const char *const heads[] = {
        "// Output signature:\n// A 0 x 1 NONE uint yzw\n",
        "// Output signature:\n// SV_Target 0 x 0 POS float x\n",
        "// Input signature:\n// SV_PrimitiveID 0 N/A primID NONE uint yz\n",
        "// Input signature:\n// A 0 yz 4294967295 NONE uint\n",
        "// Input signature:\n// m0:m1:A 0 x 0 NONE uint\n// m0:---A 0 y 0 NONE uint\n",
        "// Input signature:\n// m0: 0 x 0 NONE uint\n// \xc3\xa9 0 y 0 NONE uint\n",
        "#pragma liveshader \v-w\t-g\n",
    };
    for (size_t i = 0; i < COUNT_OF(heads); i++) {
        char source[128];
        snprintf(source, sizeof source, "%svs_5_0\nret\n", heads[i]);
        blob container = output_of("--assemble", source, strlen(source));
        blob text = output_of("--disassemble", container.bytes, container.size);
        blob again = output_of("--assemble", text.bytes, text.size);
        if (again.size != container.size || memcmp(again.bytes, container.bytes, again.size) != 0)
            fail_msg("%s\ncomes back as\n%s", source, text.bytes);
        free(again.bytes);
        free(text.bytes);
        free(container.bytes);
    }
}

TEST(unsound_neighbours_are_refused)
{
    static const scl_register_part parts[] = {
        {.number = 32, .mask = 1}, {.mask = 0}, {.mask = 5}, {.mask = 16}, {.mask = 1, .kind = 6},
        {.mask = 1, .place = 128},
    };
    scl_options *options = scl_options_create(NULL);
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        assert_false(scl_options_set_previous_outputs(options, (scl_register_parts){&parts[i], 1}));
    assert_false(scl_options_set_input_primitive(options, 5));
    assert_false(
        scl_options_exchange_outputs(options, (const uint8_t[SCL_EXCHANGED_LOCATIONS]){1}));
    assert_non_null(scl_options_parse(options, "--previous-outputs=v1.xz:float@1"));
    assert_non_null(scl_options_parse(options, "--previous-outputs=v1.x:half@1"));
    assert_non_null(scl_options_parse(options, "--exchange-outputs=16:0,16:1"));
    assert_null(
        scl_options_parse(options, "--previous-outputs=vpc31.zw:int@9 --exchange-outputs=16:0"));
    scl_options_free(options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_is_named),
        cmocka_unit_test(foreign_and_broken_containers_are_named),
        cmocka_unit_test(checksum_is_read_only_on_request),
        cmocka_unit_test(trailer_wins_over_the_caller),
        cmocka_unit_test(round_trip_keeps_any_flipped_bit),
        cmocka_unit_test(round_trip_keeps_odd_signatures_and_flags),
        cmocka_unit_test(unsound_neighbours_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
