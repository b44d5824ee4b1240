/* The folder at the edges of its types, and the IR's validator. */
#include "base/diagnostics.h"
#include "ir/builder.h"
#include "ir/validate.h"
#include "unit.h"

typedef struct fixture {
    context ctx;
    ir_module module;
    ir_builder builder;
    jmp_buf escape;
} fixture;

static int set_up(void **state)
{
    fixture *f = *state = test_calloc(1, sizeof *f);
    arena_init(&f->ctx.memory, NULL, 4096);
    f->ctx.memory.escape = &f->escape;
    f->ctx.name = "test";
    options_init(&f->ctx.options);
    ir_module_init(&f->module, &f->ctx);
    ir_builder_init(&f->builder, &f->module);
    return 0;
}

static int tear_down(void **state)
{
    arena_free(&((fixture *)*state)->ctx.memory);
    test_free(*state);
    return 0;
}

typedef struct row {
    ir_op op;
    ir_type from;
    ir_type to;
    uint64_t operands[4];
    uint64_t expected;
} row;

static void check_rows(fixture *f, const row *rows, size_t count)
{
    for (const row *r = rows; r < rows + count; r++) {
        uint32_t operand_count = (uint32_t)strlen(ir_ops[r->op].operands);
        ir_value operands[4];
        for (uint32_t i = 0; i < operand_count; i++)
            operands[i] = ir_constant(&f->module, r->from, r->operands[i]);
        ir_value result = ir_emit(&f->builder, r->op, r->to, operands, operand_count);
        assert_true(ir_is_constant(&f->module, result));
        uint64_t bits = ir_constant_bits(&f->module, result, 0);
        if (bits != r->expected)
            fail_msg("row %td gives %#llx", r - rows, (unsigned long long)bits);
    }
}

#define MINUS(n) (0 - (uint64_t)(n))

static void integers_wrap_and_never_trap(void **state)
{
    static const row rows[] = {
        {IR_SDIV, IR_I32, IR_I32, {0x80000000, MINUS(1)}, 0x80000000},
        {IR_SDIV, IR_I64, IR_I64, {UINT64_C(1) << 63, MINUS(1)}, UINT64_C(1) << 63},
        {IR_UDIV, IR_U32, IR_U32, {7, 0}, 0xffffffff},
        {IR_SMOD, IR_I32, IR_I32, {MINUS(7), 3}, 2},
        {IR_IADD, IR_U8, IR_U8, {200, 100}, 44},
        {IR_SSHR, IR_U16, IR_U16, {0x8000, 15}, 0xffff},
        {IR_SLT, IR_U32, IR_BOOL, {0x80000000, 0}, 1},
        {IR_ULT, IR_I32, IR_BOOL, {0x80000000, 0}, 0},
        {IR_FIND_SMSB, IR_I32, IR_I32, {MINUS(1)}, 0xffffffff},
        {IR_FIND_SMSB, IR_I32, IR_I32, {MINUS(5)}, 2},
        {IR_FIND_LSB, IR_U32, IR_I32, {0x50}, 4},
        {IR_BIT_REVERSE, IR_U32, IR_U32, {6}, 0x60000000},
        {IR_BIT_SEXTRACT, IR_U32, IR_U32, {0xf0, 4, 4}, 0xffffffff},
        {IR_BIT_SEXTRACT, IR_U32, IR_U32, {0xf0, 4, 0}, 0},
        {IR_BIT_INSERT, IR_U32, IR_U32, {1, 0xabcdef12, 0, 32}, 0xabcdef12},
        {IR_S_CONVERT, IR_U8, IR_U32, {0x80}, 0xffffff80},
        {IR_U_CONVERT, IR_I8, IR_U32, {0x80}, 0x80},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

static void floats_round_as_their_type_does(void **state)
{
    static const row rows[] = {
        {IR_FADD, IR_F32, IR_F32, {0x4b800000, 0x3f800000}, 0x4b800000},
        {IR_FADD, IR_F16, IR_F16, {0x7bff, 0x4c00}, 0x7c00},
        {IR_FMUL, IR_F32, IR_F32, {0x00800000, 0x3f000000}, 0x00400000},
        {IR_FSUB, IR_F32, IR_F32, {0x7f800000, 0x7f800000}, 0x7fc00000},
        {IR_FNEG, IR_F32, IR_F32, {0x7f800001}, 0xff800001},
        {IR_NMIN, IR_F32, IR_F32, {0x7fc00000, 0x40000000}, 0x40000000},
        {IR_NCLAMP, IR_F32, IR_F32, {0x7fc00000, 0, 0x3f800000}, 0},
        {IR_FNE, IR_F32, IR_BOOL, {0x7fc00000, 0x7fc00000}, 1},
        {IR_FGE, IR_F32, IR_BOOL, {0x7fc00000, 0}, 0},
        {IR_ROUND_EVEN, IR_F32, IR_F32, {0x40200000}, 0x40000000},
        {IR_FRACT, IR_F32, IR_F32, {0x80800000}, 0x3f7fffff},
        {IR_F_TO_S, IR_F32, IR_I32, {0x4f000000}, 0x7fffffff},
        {IR_F_TO_S, IR_F32, IR_I32, {0xff800000}, 0x80000000},
        {IR_F_TO_U, IR_F32, IR_U32, {0x7fc00000}, 0},
        {IR_U_TO_F, IR_U64, IR_F32, {0x8000008000000001}, 0x5f000001},
        {IR_UNPACK_SNORM_2X16, IR_U32, IR_F32 + 1, {0x8000}, 0xbf800000},
        {IR_PACK_UNORM_4X8, IR_F32 + 3, IR_U32, {0x3f000000}, 0x80808080},
        {IR_PACK_UNORM_4X8, IR_F32 + 3, IR_U32, {0x3f666666}, 0xe6e6e6e6},
        {IR_BITCAST, IR_U16 + 1, IR_U32, {0x1234}, 0x12341234},
    };
    check_rows(*state, rows, COUNT_OF(rows));
}

static void only_32_bit_denormals_are_flushed(void **state)
{
    static const row rows[] = {
        {IR_FMUL, IR_F32, IR_F32, {0x80800000, 0x3f000000}, 0x80000000},
        {IR_FEQ, IR_F32, IR_BOOL, {1, 0}, 1},
        {IR_FADD, IR_F64, IR_F64, {1, 1}, 2},
        {IR_BITCAST, IR_F32, IR_U32, {1}, 1},
    };
    fixture *f = *state;
    f->module.flush_denormals = true;
    check_rows(f, rows, COUNT_OF(rows));
}

static void the_validator_quotes_a_faulty_instruction(void **state)
{
    fixture *f = *state;
    ir_builder *b = &f->builder;
    ir_type parameter = IR_U32;
    ir_value function = ir_add_function(&f->module, "f", IR_VOID, &parameter, 1, 0);
    ir_begin_function(b, function);
    ir_binary(b, IR_FADD, ir_parameter(&f->module, function, 0), ir_zero(&f->module, IR_F32));
    ir_end_function(b);
    if (!setjmp(f->escape))
        ir_validate(&f->module, "front-end");
    assert_int_equal(f->ctx.error_count, 1);
    assert_int_equal(f->ctx.diagnostics.items[0].number, DIAG_INTERNAL);
    assert_contains(f->ctx.diagnostics.items[0].message, "u32 = fadd %2, 0.0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(integers_wrap_and_never_trap, set_up, tear_down),
        cmocka_unit_test_setup_teardown(floats_round_as_their_type_does, set_up, tear_down),
        cmocka_unit_test_setup_teardown(only_32_bit_denormals_are_flushed, set_up, tear_down),
        cmocka_unit_test_setup_teardown(the_validator_quotes_a_faulty_instruction, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
