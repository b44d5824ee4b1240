/* liveshader-decompile: writes DXBC or SPIR-V as GLSL that compiles back to the same behaviour. */
#include "base/decompile_protocol.h"
#include "constant_names.hpp"
#include "literals.hpp"
#include "writer.hpp"

#include <shaderc-lite/scl.h>

#include <algorithm>
#include <cstring>
#include <fstream>
#include <iostream>
#include <memory>
#include <sys/resource.h>
#include <unistd.h>

namespace
{

/* The same for every device, so that a dump is too. Our GLSL adapts discard to the device. */
constexpr char translation_flags[] =
    "-w --sample-count=specialized --feature=shaderDemoteToHelperInvocation";

using result_pointer = std::unique_ptr<scl_result, decltype(&scl_result_free)>;

void limit_self()
{
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    alarm(DECOMPILE_SECONDS);
#ifndef SANITIZED
    const rlimit memory = {1 << 30, 1 << 30};
    setrlimit(RLIMIT_AS, &memory);
#endif
}

std::string read_file(const char *path)
{
    std::ifstream file(path, std::ios::binary);
    if (!file)
        throw std::runtime_error(std::string("the shader cannot be read: ") + strerror(errno));
    return {std::istreambuf_iterator<char>(file), {}};
}

/* Names from a game get into messages, which must stay one line of a comment or an #error. */
std::string one_line(std::string text)
{
    std::replace_if(
        text.begin(), text.end(), [](char c) { return c < ' ' || c > '~' || strchr("\\\"*", c); },
        ' ');
    return text;
}

result_pointer compile(const std::string &code, const char *flags)
{
    std::unique_ptr<scl_options, decltype(&scl_options_free)> options(scl_options_create(nullptr),
                                                                      scl_options_free);
    if (!options || scl_options_parse(options.get(), flags))
        throw std::bad_alloc();
    return {scl_compile(code.data(), code.size(), "shader", options.get()), scl_result_free};
}

std::string first_error(const scl_result *result)
{
    const scl_diagnostic *first = scl_result_diagnostic(result, 0);
    return first ? std::string(first->message) + " [" + first->id + "]" : "out of memory";
}

std::string decompile_dxbc(const std::string &code)
{
    result_pointer translated = compile(code, translation_flags);
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(translated.get(), &count);
    if (!words)
        throw std::runtime_error("it cannot be translated: " + first_error(translated.get()));
    const constant_layouts layouts = read_constant_layouts(code);
    glsl_request request;
    request.words.assign(words, words + count);
    request.layouts = &layouts;
    const glsl_outcome written = write_glsl(request);
    return show_float_bits(name_constants(written.text, written.constant_buffers));
}

std::string decompile_spirv(const std::string &code, scl_stage stage, const char *entry)
{
    glsl_request request;
    request.words.resize(code.size() / sizeof(uint32_t));
    memcpy(request.words.data(), code.data(), request.words.size() * sizeof(uint32_t));
    request.stage = stage;
    request.entry = entry;
    return write_glsl(request).text;
}

std::string decompile(const std::string &code, scl_stage stage, const char *entry)
{
    const scl_language language = scl_detect_language(code.data(), code.size());
    if (language == SCL_LANGUAGE_GLSL || language == SCL_LANGUAGE_UNKNOWN)
        throw std::runtime_error("it is neither DXBC nor SPIR-V");
    std::string text =
        tidy_literals(language == SCL_LANGUAGE_SPIRV ? decompile_spirv(code, stage, entry)
                                                     : decompile_dxbc(code));
    text = break_tables(text);
    text.erase(text.find_last_not_of('\n') + 1);
    text += '\n';
    result_pointer back = compile(text, "-w");
    if (scl_result_status(back.get()) != SCL_STATUS_SUCCESS)
        text.insert(0, "// This does not compile as it stands: " +
                           one_line(first_error(back.get())) + "\n");
    return text;
}

/* False for a word that scl_stage_extension never gives. */
bool read_stage(const std::string &word, scl_stage *stage)
{
    for (int each = SCL_STAGE_UNKNOWN; each <= SCL_STAGE_CALLABLE; each++) {
        *stage = static_cast<scl_stage>(each);
        if (word == scl_stage_extension(*stage))
            return true;
    }
    return false;
}

} // namespace

int main(int count, char **words)
{
    const bool is_for_layer = count > 1 && strcmp(words[1], DECOMPILE_MARK_END) == 0;
    count -= is_for_layer;
    words += is_for_layer;
    scl_stage stage = SCL_STAGE_UNKNOWN;
    if (count < 2 || count > 4 || words[1][0] == '-' ||
        (count > 2 && !read_stage(words[2], &stage))) {
        std::cerr << "Usage: liveshader-decompile FILE [vert|frag|comp|... [ENTRY-POINT]]\n"
                     "Prints DXBC or SPIR-V as GLSL.\n";
        return 2;
    }
    limit_self();
    int status = EXIT_SUCCESS;
    try {
        std::cout << decompile(read_file(words[1]), stage, count > 3 ? words[3] : "");
    } catch (const std::exception &fault) {
        std::cout << DECOMPILE_REFUSAL << one_line(fault.what()) << '\n';
        status = EXIT_FAILURE;
    }
    if (is_for_layer)
        std::cout.put('\0');
    return std::cout.flush() ? status : EXIT_FAILURE;
}
