/* Respells the numbers of GLSL for people to read. */
#include "literals.hpp"

#include "words.hpp"

#include <charconv>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <optional>
#include <sstream>

namespace
{

template <typename number>
std::optional<number> read_number(const std::string &word, const std::string &suffix)
{
    if (!is_digit(word[0]) || !ends_with(word, suffix))
        return {};
    number value;
    const char *end = word.data() + word.size() - suffix.size();
    const std::from_chars_result read = std::from_chars(word.data(), end, value);
    return read.ec == std::errc() && read.ptr == end ? std::optional(value) : std::nullopt;
}

/* The fewest digits that read back as the same value. */
template <typename number> std::string spell(number value)
{
    char digits[64];
    const bool is_plain =
        value == 0 || (std::abs(value) >= number(1e-4) && std::abs(value) < number(1e10));
    const auto format = is_plain ? std::chars_format::fixed : std::chars_format::scientific;
    const std::string text(digits, std::to_chars(digits, std::end(digits), value, format).ptr);
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
}

/* Writes the word in its better form, and returns how many characters after it are used up. */
size_t tidy_word(const std::string &word, char next, std::string &out)
{
    const std::optional<int32_t> small = read_number<int32_t>(word, "u");
    const bool is_real = word.find_first_of(".e") != std::string::npos;
    if (small && next == ']' && ends_with(out, "[")) {
        out += std::to_string(*small);
    } else if (small && next == ')' && ends_with(out, "int(") &&
               !is_word_part(out[out.size() - 5])) {
        out.replace(out.size() - 4, 4, std::to_string(*small));
        return 1;
    } else if (const auto bits = read_number<uint32_t>(word, "u");
               bits > 0x80000000U && next == ')' && ends_with(out, " int(")) {
        out.replace(out.size() - 4, 4, "-" + std::to_string(0 - *bits));
        return 1;
    } else if (const auto single = read_number<float>(word, ""); single && is_real) {
        out += spell(*single);
    } else if (const auto wide = read_number<double>(word, "lf")) {
        out += spell(*wide) + "lf";
    } else {
        out += word;
    }
    return 0;
}

} // namespace

std::string tidy_literals(const std::string &text)
{
    std::string out;
    for (size_t at = 0, end; at < text.size(); at = end) {
        end = word_end(text, at);
        end += tidy_word(text.substr(at, end - at), text[end], out);
    }
    return out;
}

std::string show_float_bits(const std::string &text)
{
    std::string out;
    for (size_t at = 0, end; at < text.size(); at = end) {
        end = word_end(text, at);
        const std::string word = text.substr(at, end - at);
        const uint32_t bits = read_number<uint32_t>(word, "u").value_or(0);
        float value;
        memcpy(&value, &bits, sizeof value);
        /* Masks and other integers seldom look like a float that someone typed. */
        const bool is_operand = out.size() > 2 && strchr("&|^+-*<>", out[out.size() - 2]);
        const bool looks_typed = std::abs(value) >= 1e-4F && std::abs(value) <= 1e5F &&
                                 spell(std::abs(value)).size() <= 8;
        out += looks_typed && !is_operand ? "floatBitsToUint(" + spell(value) + ")" : word;
    }
    return out;
}

std::string break_tables(const std::string &text)
{
    std::istringstream lines(text);
    std::string out;
    for (std::string line; std::getline(lines, line);) {
        const size_t open = line.find("[](");
        size_t at = 0;
        if (line.size() > 100 && line.rfind("const ", 0) == 0 && open != std::string::npos) {
            at = open + 3;
            out += line.substr(0, at) + "\n    ";
            for (size_t end; (end = line.find_first_of(",(", at)) != std::string::npos;
                 at = end + 1) {
                end = line[end] == '(' ? matching_bracket(line, end) : end;
                out += line.substr(at, end + 1 - at) + (line[end] == ',' ? "\n   " : "");
            }
        }
        out += line.substr(std::min(at, line.size())) + "\n";
    }
    return out;
}
