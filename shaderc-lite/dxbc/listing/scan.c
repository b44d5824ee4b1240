/* Reads the words and numbers of a listing. */
#include "dxbc/listing/scan.h"

#include "base/number.h"

void scan_fail(scanner *s, const char *expected)
{
    if (!s->expected)
        s->expected = expected;
}

char scan_peek(scanner *s)
{
    if (s->expected)
        return '\n';
    while (s->next < s->end && (*s->next == ' ' || *s->next == '\t' || !*s->next))
        s->next++;
    if (s->next == s->end || *s->next == '\r' || scan_match(s, "//"))
        return '\n';
    return *s->next;
}

void scan_next_line(scanner *s)
{
    s->expected = NULL;
    while (s->next < s->end && *s->next != '\n' && *s->next != '\r')
        s->next++;
    if (s->next < s->end)
        s->next++;
}

void scan_skip_lines(scanner *s)
{
    while (!s->expected && scan_peek(s) == '\n' && s->next < s->end)
        scan_next_line(s);
}

static int lower_case(char character)
{
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

size_t scan_match(const scanner *s, const char *word)
{
    size_t length = 0;
    for (; word[length]; length++)
        if (s->next + length == s->end || lower_case(s->next[length]) != lower_case(word[length]))
            return 0;
    return s->expected ? 0 : length;
}

bool scan_accept(scanner *s, const char *word)
{
    scan_peek(s);
    size_t length = scan_match(s, word);
    s->next += length;
    return length != 0;
}

void scan_expect(scanner *s, const char *word)
{
    if (!scan_accept(s, word))
        scan_fail(s, word);
}

const dxbc_keyword *scan_keyword(scanner *s, keyword_group group)
{
    scan_peek(s);
    const dxbc_keyword *best = NULL;
    size_t best_length = 0;
    for (const dxbc_keyword *word = NULL; (word = dxbc_next_keyword(group, word));) {
        size_t length = scan_match(s, word->spelling);
        if (length > best_length) {
            best = word;
            best_length = length;
        }
    }
    s->next += best_length;
    return best;
}

uint32_t scan_required_keyword(scanner *s, keyword_group group, const char *expected)
{
    const dxbc_keyword *word = scan_keyword(s, group);
    if (!word)
        scan_fail(s, expected);
    return word ? word->value : 0;
}

uint32_t scan_digit_value(char character)
{
    int letter = lower_case(character);
    if (scan_is_digit(character))
        return (uint32_t)(character - '0');
    return letter >= 'a' && letter <= 'f' ? (uint32_t)(letter - 'a' + 10) : 16;
}

static uint64_t scan_digits(scanner *s, uint64_t largest)
{
    uint32_t base = scan_accept(s, "0x") ? 16 : 10;
    const char *start = s->next;
    uint64_t value = 0;
    for (; !s->expected && s->next < s->end && scan_digit_value(*s->next) < base; s->next++) {
        if (value > (largest - scan_digit_value(*s->next)) / base) {
            s->next = start;
            scan_fail(s, "a smaller number");
            return 0;
        }
        value = value * base + scan_digit_value(*s->next);
    }
    if (s->next == start)
        scan_fail(s, "a number");
    return value;
}

uint32_t scan_integer(scanner *s)
{
    bool is_negative = scan_accept(s, "-");
    uint32_t value = (uint32_t)scan_digits(s, UINT32_MAX);
    return is_negative ? 0 - value : value;
}

/* Microsoft's C library spells these "1.#INF00" and "1.#QNAN0". */
static bool scan_special(scanner *s, bool is_double, uint64_t *bits)
{
    bool is_infinite = scan_accept(s, "1.#INF") || scan_accept(s, "inf");
    if (!is_infinite && !scan_accept(s, "1.#QNAN") && !scan_accept(s, "1.#IND") &&
        !scan_accept(s, "nan"))
        return false;
    while (scan_match(s, "0"))
        s->next++;
    if (is_double)
        *bits = is_infinite ? UINT64_C(0x7ff) << 52 : UINT64_C(0xfff) << 51;
    else
        *bits = is_infinite ? 0x7f800000 : 0x7fc00000;
    return true;
}

uint64_t scan_literal(scanner *s, role_type type)
{
    bool is_double = type == AS_DOUBLE;
    uint64_t largest = is_double ? UINT64_MAX : UINT32_MAX;
    bool is_negative = scan_accept(s, "-");
    uint64_t bits = 0;
    if (!scan_special(s, is_double, &bits)) {
        scanner integer = *s;
        bits = scan_digits(&integer, largest);
        double real = 0;
        size_t length = s->expected ? 0
                                    : number_parse_float(s->next, (size_t)(s->end - s->next),
                                                         is_double ? 64 : 32, &real);
        /* A whole number means its value where a float is wanted, and its bits elsewhere. */
        bool is_whole = true;
        for (size_t i = 0; i < length; i++)
            is_whole &= scan_is_digit(s->next[i]);
        if (!length || scan_match(s, "0x") || (is_whole && type != AS_FLOAT && !is_double)) {
            *s = integer;
            return (is_negative ? 0 - bits : bits) & largest;
        }
        s->next += length;
        bits = is_double ? double_to_bits(real) : float_to_bits((float)real);
    }
    scan_accept(s, is_double ? "l" : "f");
    return is_negative ? bits ^ (largest - largest / 2) : bits;
}
