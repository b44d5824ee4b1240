/* What the tests of the DXBC front end share. */
#include "support.h"

#include "whole_file.h"

blob read_file(const char *path)
{
    blob contents;
    contents.bytes = read_whole_file(path, &contents.size);
    assert_non_null(contents.bytes);
    return contents;
}

scl_result *compile_with(const char *flags, const void *code, size_t size)
{
    scl_options *options = scl_options_create(NULL);
    assert_null(scl_options_parse(options, flags));
    scl_result *result = scl_compile(code, size, "shader", options);
    scl_options_free(options);
    return result;
}

blob output_of(const char *flag, const void *code, size_t size)
{
    scl_result *result = compile_with(flag, code, size);
    blob copy = {0};
    const char *output = scl_result_output(result, &copy.size);
    if (!output)
        fail_msg("%s", scl_result_diagnostic(result, 0)->text);
    else
        copy.bytes = memcpy(malloc(copy.size + 1), output, copy.size + 1);
    scl_result_free(result);
    return copy;
}

uint32_t word_at(blob container, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, container.bytes + offset, sizeof word);
    return word;
}

size_t find_chunk(blob container, const char *tag)
{
    for (uint32_t i = 0; i < word_at(container, 28); i++)
        if (memcmp(container.bytes + word_at(container, 32 + 4 * i), tag, 4) == 0)
            return word_at(container, 32 + 4 * i);
    return 0;
}

size_t find_program(blob container)
{
    return find_chunk(container, "SHDR") | find_chunk(container, "SHEX");
}

bool have_same_program(blob first, blob second)
{
    size_t size = word_at(first, find_program(first) + 4);
    return size == word_at(second, find_program(second) + 4) &&
           memcmp(first.bytes + find_program(first) + 8, second.bytes + find_program(second) + 8,
                  size) == 0;
}
