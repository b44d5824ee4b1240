/* Gives the members of DXBC's constant buffers their names in the GLSL. */
#include "constant_names.hpp"

#include "words.hpp"

#include <algorithm>
#include <set>

namespace
{

const std::string letters = "xyzw";

/* A macro would hide these from whoever edits the shader. */
const char words_to_spare[] = "defined abs ceil clamp cos cross degrees distance dot exp floor "
                              "fract length log max min mix mod normalize pow "
                              "radians reflect refract round saturate sign sin smoothstep sqrt "
                              "step tan texture floatBitsToInt floatBitsToUint";

const char *cast_to(number_kind kind)
{
    return kind == number_kind::floating         ? ""
           : kind == number_kind::signed_integer ? "floatBitsToInt("
                                                 : "floatBitsToUint(";
}

bool is_swizzle(const std::string &word)
{
    for (const char *set : {"xyzw", "rgba", "stpq"})
        if (word.size() <= 4 && word.find_first_not_of(set) == std::string::npos)
            return true;
    return false;
}

void choose_names(const std::string &text, constant_layouts &buffers)
{
    std::set<std::string> taken;
    const std::string all = text + words_to_spare;
    for (size_t at = 0; at < all.size(); at = word_end(all, at))
        taken.insert(all.substr(at, word_end(all, at) - at));
    for (auto &[array, layout] : buffers) {
        for (constant_member &member : layout.members) {
            std::string name = as_identifier(member.name);
            if (is_swizzle(name) || taken.count(name))
                name = as_identifier(array + "_" + name);
            member.name = name;
            for (uint32_t number = 2; !taken.insert(member.name).second; number++)
                member.name = as_identifier(name + "_" + std::to_string(number));
        }
    }
}

std::string with_arguments(const std::string &name, const std::vector<std::string> &arguments)
{
    std::string call = name;
    for (size_t i = 0; i < arguments.size(); i++)
        call += (i ? ", " : "(") + arguments[i];
    return arguments.empty() ? call : call + ")";
}

/* How our translation keeps a moving index from wrapping around. It adds the offset afterwards. */
const std::string clamp_start = "uint(clamp(int(", clamp_end = "), int(4294955008u), int(12288u)))";

std::string without_clamp(const std::string &index)
{
    const bool is_clamped =
        index.rfind(clamp_start, 0) == 0 && ends_with(index, clamp_end) &&
        matching_bracket(index, clamp_start.size() - 1) == index.size() - clamp_end.size();
    return is_clamped ? index.substr(clamp_start.size(),
                                     index.size() - clamp_start.size() - clamp_end.size())
                      : index;
}

bool is_list(const constant_member &member)
{
    return member.dimensions.size() == 1 && member.dimensions[0].stride == 1;
}

std::string define_macro(const std::string &array, const constant_member &member, bool clamps)
{
    std::vector<std::string> parameters;
    std::string index = std::to_string(member.first_register);
    for (const dimension &each : member.dimensions) {
        parameters.emplace_back(1, char('i' + parameters.size()));
        index += " + " + (each.stride == 1 ? "" : std::to_string(each.stride) + " * ") + "(" +
                 parameters.back() + ")";
    }
    if (index.rfind("0 + ", 0) == 0)
        index.erase(0, 4);
    if (clamps && is_list(member))
        index = "min(uint(" + index + "), 4096u)";
    std::string body = cast_to(member.kind) + array + "[" + index + "]";
    if (member.component_count < 4)
        body += "." + letters.substr(member.first_component, member.component_count);
    return "#define " + with_arguments(member.name, parameters) + " " + body +
           (member.kind == number_kind::floating ? "\n" : ")\n");
}

/* A read such as floatBitsToUint(cb0[i + 2u]).yx. */
struct use {
    std::string moving_index; /* i; or empty */
    uint32_t fixed_index;
    std::string swizzle;
    number_kind kind;
};

use read_index(std::string index)
{
    if (index[0] == '(' && matching_bracket(index, 0) == index.size() - 1)
        index = index.substr(1, index.size() - 2);
    use made = {index, 0, letters, number_kind::floating};
    const size_t plus = index.rfind(" + "), start = plus == std::string::npos ? 0 : plus + 3;
    const size_t end = index.find_first_not_of("0123456789", start);
    if (end > start && end - start < 5 && index.substr(end) == "u") {
        made.moving_index = index.substr(0, start ? plus : 0);
        made.fixed_index = uint32_t(std::stoul(index.substr(start)));
    }
    made.moving_index = without_clamp(made.moving_index);
    return made;
}

/* Empty unless the member holds all that is read. */
std::string spell_element(const constant_member &member, const use &read)
{
    if (read.fixed_index < member.first_register)
        return "";
    uint32_t rest = read.fixed_index - member.first_register;
    if (!read.moving_index.empty()) {
        if (!is_list(member) || rest >= member.dimensions[0].count)
            return "";
        std::string index = read.moving_index;
        if (rest && index.find(' ') != std::string::npos)
            index = "(" + index + ")";
        if (rest)
            index += " + " + std::to_string(rest) + "u";
        return with_arguments(member.name, {index});
    }
    std::vector<std::string> indices;
    for (const dimension &each : member.dimensions) {
        if (rest / each.stride >= each.count)
            return "";
        indices.push_back(std::to_string(rest / each.stride));
        rest %= each.stride;
    }
    return rest ? "" : with_arguments(member.name, indices);
}

std::string spell_member(const constant_member &member, const use &read)
{
    std::string swizzle;
    for (char letter : read.swizzle) {
        const size_t component = letters.find(letter) - member.first_component;
        if (component >= member.component_count)
            return "";
        swizzle += letters[component];
    }
    std::string text = spell_element(member, read);
    if (text.empty() || (read.kind == number_kind::floating && member.kind != read.kind))
        return "";
    if (swizzle != letters.substr(0, member.component_count))
        text += "." + swizzle;
    if (member.kind == read.kind)
        return text;
    if (member.kind == number_kind::floating)
        return cast_to(read.kind) + text + ")";
    const std::string sign = read.kind == number_kind::signed_integer ? "i" : "u";
    const std::string scalar = read.kind == number_kind::signed_integer ? "int" : "uint";
    return (swizzle.size() == 1 ? scalar : sign + "vec" + std::to_string(swizzle.size())) + "(" +
           text + ")";
}

/* Takes a swizzle at `at` into the read, and returns what follows. */
size_t take_swizzle(const std::string &text, size_t at, use &read)
{
    const size_t end = text.find_first_not_of(letters, at + 1);
    if (text[at] != '.' || end == at + 1 || end == std::string::npos || is_word_part(text[end]))
        return at;
    std::string chosen;
    for (at++; at < end; at++)
        chosen += read.swizzle.at(letters.find(text[at]));
    read.swizzle = chosen;
    return end;
}

std::string replace_uses(const std::string &text, const constant_layouts &buffers)
{
    std::string out;
    for (size_t at = 0, end; at < text.size(); at = end) {
        end = word_end(text, at);
        const std::string word = text.substr(at, end - at);
        const auto buffer = buffers.find(word);
        if (buffer == buffers.end() || text[end] != '[' || ends_with(out, "vec4 ")) {
            out += word;
            continue;
        }
        const size_t close = matching_bracket(text, end);
        const std::string index = replace_uses(text.substr(end + 1, close - end - 1), buffers);
        use read = read_index(index);
        size_t after = take_swizzle(text, close + 1, read);
        for (number_kind kind : {number_kind::signed_integer, number_kind::unsigned_integer}) {
            if (text[after] == ')' && ends_with(out, cast_to(kind))) {
                read.kind = kind;
                after = take_swizzle(text, after + 1, read);
            }
        }
        std::string named;
        for (const constant_member &member : buffer->second.members)
            if (named.empty())
                named = spell_member(member, read);
        if (!named.empty())
            out.erase(out.size() - std::string(cast_to(read.kind)).size());
        out += named.empty() ? word + "[" + index + "]" : named;
        end = named.empty() ? close + 1 : after;
    }
    return out;
}

} // namespace

std::string name_constants(const std::string &text, constant_layouts buffers)
{
    choose_names(text, buffers);
    std::string out = replace_uses(text, buffers);
    for (const auto &[array, layout] : buffers) {
        const bool clamps = text.find(array + "[" + clamp_start) != std::string::npos;
        std::string macros;
        for (const constant_member &member : layout.members)
            macros += define_macro(array, member, clamps);
        out.insert(out.find('\n', out.find("vec4 " + array + "[")) + 1, macros);
    }
    return out;
}
