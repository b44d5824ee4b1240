/* Reading, writing and narrowing floats. */
#include "base/number.h"
#include "unit.h"

#include <math.h>

static double parse(const char *text, uint32_t bits)
{
    double value = -1;
    assert_int_equal(number_parse_float(text, strlen(text), bits, &value), strlen(text));
    return value;
}

TEST(parsing_rounds_once)
{
    assert_int_equal(double_to_bits(parse("0.1", 64)), 0x3fb999999999999a);
    assert_int_equal(double_to_bits(parse("2.2250738585072011e-308", 64)), 0x000fffffffffffff);
    /* Just above halfway between two floats: through a double it would tie, and round down. */
    assert_int_equal(float_to_bits((float)parse("1.00000005960464478", 32)), 0x3f800001);
    assert_int_equal(float_to_bits((float)parse("16777217", 32)), 0x4b800000);
    assert_int_equal(float_to_bits((float)parse("1e-45", 32)), 1);
    assert_true(isinf(parse("1e99999999999", 64)));
    assert_true(parse("000.000e5", 64) == 0);
}

TEST(a_far_digit_breaks_a_tie)
{
    char text[2000] = "16777217.";
    memset(text + 9, '0', 1500);
    text[1509] = '1';
    assert_true(parse(text, 32) == 16777218);
}

TEST(parsing_stops_where_the_number_does)
{
    double value = 0;
    assert_int_equal(number_parse_float("1.5e+x", 6, 64, &value), 3);
    assert_int_equal(number_parse_float(".e5", 3, 64, &value), 0);
}

TEST(formatting_is_short_and_exact)
{
    char text[NUMBER_TEXT_SIZE];
    number_format_float(text, 0.1F, 32);
    assert_string_equal(text, "0.1");
    number_format_float(text, -16777216, 32);
    assert_string_equal(text, "-16777216");
    number_format_float(text, 0.1 + 0.2, 64);
    assert_string_equal(text, "0.30000000000000004");
}

TEST(every_half_survives_and_ties_go_to_even)
{
    for (uint16_t half = 0; half < 0x7c00; half++) {
        double value = half_to_float(half);
        double next = half == 0x7bff ? 65536 : half_to_float((uint16_t)(half + 1));
        assert_int_equal(half_from_double(-value), half | 0x8000);
        assert_int_equal(half_from_double((value + next) / 2), half + (half & 1));
    }
    assert_true(half_to_float(0x3c00) == 1 && half_to_float(1) == 0x1p-24F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(parsing_rounds_once),
        cmocka_unit_test(a_far_digit_breaks_a_tie),
        cmocka_unit_test(parsing_stops_where_the_number_does),
        cmocka_unit_test(formatting_is_short_and_exact),
        cmocka_unit_test(every_half_survives_and_ties_go_to_even),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
