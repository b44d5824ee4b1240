/* Walks the names and numbers of GLSL text. */
#ifndef DECOMPILE_WORDS_HPP
#define DECOMPILE_WORDS_HPP

#include <string>

inline bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

inline bool is_word_part(char c)
{
    return is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

/* The end of the name, number, string or other character that starts at `at`. */
inline size_t word_end(const std::string &text, size_t at)
{
    size_t end = at + 1;
    if (text[at] == '"')
        return std::min(text.find_first_of("\"\n", end), text.size() - 1) + 1;
    const bool is_number = is_digit(text[at]);
    while (is_word_part(text[at]) && end < text.size() &&
           (is_word_part(text[end]) || (is_number && text[end] == '.') ||
            (is_number && text[end - 1] == 'e' && (text[end] == '-' || text[end] == '+'))))
        end++;
    return end;
}

/* The place of the bracket or parenthesis that closes the one at `at`, or the text's size. */
inline size_t matching_bracket(const std::string &text, size_t at)
{
    for (int depth = 0; at < text.size(); at++) {
        depth += (text[at] == '[' || text[at] == '(') - (text[at] == ']' || text[at] == ')');
        if (depth == 0)
            break;
    }
    return at;
}

inline bool ends_with(const std::string &text, const std::string &tail)
{
    return text.size() >= tail.size() &&
           text.compare(text.size() - tail.size(), tail.size(), tail) == 0;
}

/* A name from a game, in letters, digits and single underscores. It may be empty. */
inline std::string as_identifier(const std::string &name)
{
    std::string made;
    for (char c : name) {
        if (is_word_part(c) && c != '_')
            made += c;
        else if (!ends_with(made, "_") && (c == '_' || !made.empty()))
            made += '_';
    }
    const bool is_reserved =
        is_digit(made[0]) || made.rfind("gl_", 0) == 0 || made.rfind("GL_", 0) == 0;
    return is_reserved ? "m_" + made : made;
}

#endif
