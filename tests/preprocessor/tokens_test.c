/* What the parser gets from the preprocessor: kinds, values and extension states. */
#include "base/encoding.h"
#include "glsl/preprocessor/preprocessor.h"
#include "unit.h"

#include <stdio.h>

static context ctx;

static int free_context(void **state)
{
    (void)state;
    arena_free(&ctx.memory);
    return 0;
}

static glsl_source *preprocess(const char *text)
{
    static jmp_buf escape;
    arena_free(&ctx.memory);
    ctx = (context){.name = "test", .carried_flags.memory = &ctx.memory};
    arena_init(&ctx.memory, NULL, 4096);
    ctx.memory.escape = &escape;
    options_init(&ctx.options);
    if (setjmp(escape))
        fail_msg("the compile ended early");
    size_t size = strlen(text);
    source_decode(&ctx.memory, &text, &size);
    glsl_source *source = glsl_preprocess(&ctx, &(glsl_object){ctx.name, text, size, NULL}, 1);
    assert_int_equal(ctx.diagnostics.count, 0);
    return source;
}

TEST(every_punctuation_is_read_whole)
{
    static const struct {
        token_kind kind;
        const char *spelling;
    } rows[] = {
#define PUNCTUATION(name, spelling) {TOKEN_##name, spelling},
#include "glsl/preprocessor/punctuation.def"
#undef PUNCTUATION
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        if (rows[i].spelling[0] == '#')
            continue;
        const glsl_source *source = preprocess(rows[i].spelling);
        assert_int_equal(source->tokens.count, 2);
        assert_int_equal(source->tokens.items[0].kind, rows[i].kind);
    }
}

TEST(every_word_is_found)
{
    static const char *const spellings[] = {
        "no_such_word",
#define ANY_WORD(word, rule, kind) #word,
#include "glsl/preprocessor/words.def"
    };
    static const uint16_t words[] = {
        WORD_NONE,
#define ANY_WORD(word, rule, kind) WORD_##word,
#define ALIAS(word, meaning, rule, kind) WORD_##meaning,
#include "glsl/preprocessor/words.def"
    };
    for (size_t word = 0; word < COUNT_OF(spellings); word++) {
        const glsl_source *source = preprocess(spellings[word]);
        assert_int_equal(source->names.items[source->tokens.items[0].value].word, words[word]);
    }
}

TEST(keywords_follow_the_version_and_extensions)
{
    static const struct {
        const char *text;
        token_kind kind;
    } rows[] = {
        {"#version 120\nuint", TOKEN_IDENTIFIER},
        {"#version 130\nuint", TOKEN_TYPE_NAME},
        {"#version 330\ndouble", TOKEN_RESERVED},
        {"#version 330\n#extension GL_ARB_gpu_shader_fp64 : enable\ndouble", TOKEN_TYPE_NAME},
        {"#version 100\nvarying", TOKEN_VARYING},
        {"#version 300 es\nvarying", TOKEN_RESERVED},
        {"#version 450\ndemote", TOKEN_IDENTIFIER},
        {"#version 450\n#extension GL_EXT_shader_explicit_arithmetic_types : enable\nint8_t",
         TOKEN_TYPE_NAME},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        assert_int_equal(preprocess(rows[i].text)->tokens.items[0].kind, rows[i].kind);
}

TEST(extensions_hold_from_their_directive_on)
{
    const glsl_source *source = preprocess("#version 450\ndemote\n"
                                           "#extension GL_EXT_demote_to_helper_invocation : warn\n"
                                           "demote\n#extension all : disable\ndemote");
    for (uint32_t i = 0; i < 3; i++) {
        const token *at = &source->tokens.items[i];
        const extension_state *in_force = glsl_extensions_at(source, at);
        assert_int_equal(at->kind, i == 1 ? TOKEN_DEMOTE : TOKEN_IDENTIFIER);
        assert_int_equal(extension_set_has(&in_force->enabled, EXT_demote_to_helper_invocation),
                         i == 1);
        assert_int_equal(extension_set_has(&in_force->warned, EXT_demote_to_helper_invocation),
                         i == 1);
    }
}

TEST(integers_have_their_values)
{
    static const struct {
        const char *text;
        token_kind kind;
        uint64_t value;
    } rows[] = {
        {"0", TOKEN_INT, 0},
        {"017", TOKEN_INT, 15},
        {"0xFFFFFFFF", TOKEN_INT, UINT32_MAX},
        {"0XE+1", TOKEN_INT, 14},
        {"4294967295U", TOKEN_UINT, UINT32_MAX},
        {"5000000000l", TOKEN_INT64, 5000000000},
        {"18446744073709551615UL", TOKEN_UINT64, UINT64_MAX},
        {"7s", TOKEN_INT16, 7},
        {"0xffffus", TOKEN_UINT16, 65535},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const glsl_source *source = preprocess(rows[i].text);
        assert_int_equal(source->tokens.items[0].kind, rows[i].kind);
        assert_int_equal(token_integer(source, source->tokens.items), rows[i].value);
    }
}

TEST(reals_have_their_values)
{
    static const struct {
        const char *text;
        token_kind kind;
        double value;
    } rows[] = {
        {"0.1", TOKEN_FLOAT, 0.1F},   {"0.1lf", TOKEN_DOUBLE, 0.1},
        {".5hf", TOKEN_FLOAT16, 0.5}, {"2.F", TOKEN_SUFFIXED_FLOAT, 2},
        {"25e-2", TOKEN_FLOAT, 0.25}, {"09.5E+1", TOKEN_FLOAT, 95},
        {"0.1Lf", TOKEN_DOUBLE, 0.1}, {"1.5.xxx", TOKEN_FLOAT, 1.5},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        const glsl_source *source = preprocess(rows[i].text);
        assert_int_equal(source->tokens.items[0].kind, rows[i].kind);
        assert_true(token_real(source, source->tokens.items) == rows[i].value);
    }
}

TEST(strings_lose_their_escapes)
{
    const glsl_source *source = preprocess("\"a\\n\\\"\\x41\\101\\\\ // b\"");
    assert_string_equal(token_string(source, source->tokens.items), "a\n\"AA\\ // b");
}

TEST(pragmas_are_recorded)
{
    const glsl_source *source = preprocess("#pragma optimize(off)\n#pragma STDGL invariant(none)");
    assert_false(source->invariant_all || source->vulkan_memory_model);
    source = preprocess("a\n#pragma STDGL invariant ( all )\n#pragma use_vulkan_memory_model\n"
                        "#pragma shader_stage(tesseval)\n#pragma liveshader -g");
    assert_true(source->invariant_all && source->vulkan_memory_model && ctx.options.debug_info);
    assert_int_equal(source->stage, SCL_STAGE_TESS_EVALUATION);
}

/* Generated shaders are full of such names. A long search among them would spend steps. */
TEST(numbered_names_do_not_crowd_together)
{
    enum {
        NAME_COUNT = 4000
    };
    static const char *const stems[] = {"v", "local", "u_xlat", "temp_variable_"};
    static char text[NAME_COUNT * 20];
    for (size_t stem = 0; stem < COUNT_OF(stems); stem++) {
        char *end = text;
        for (int i = 0; i < NAME_COUNT; i++)
            end += sprintf(end, "%s%d ", stems[stem], i);
        assert_true(preprocess(text)->names.count > NAME_COUNT);
        assert_in_range(ctx.steps, 0, NAME_COUNT / 4);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_punctuation_is_read_whole),
        cmocka_unit_test(every_word_is_found),
        cmocka_unit_test(keywords_follow_the_version_and_extensions),
        cmocka_unit_test(extensions_hold_from_their_directive_on),
        cmocka_unit_test(integers_have_their_values),
        cmocka_unit_test(reals_have_their_values),
        cmocka_unit_test(strings_lose_their_escapes),
        cmocka_unit_test(pragmas_are_recorded),
        cmocka_unit_test(numbered_names_do_not_crowd_together),
    };
    return cmocka_run_group_tests(tests, NULL, free_context);
}
