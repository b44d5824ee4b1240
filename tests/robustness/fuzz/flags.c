/* The fuzz target for the command lines of shaderc-lite and the stand-ins. It touches no file. */
#include "targets.h"

#include "cli/words.h"
#include "samples.h"
#include "standins/standins.h"
#include "validate.h"

#include <stdlib.h>
#include <string.h>

static blob contents;

static char *read_file(UNUSED const char *path, size_t *size)
{
    *size = contents.size;
    return checked(blob_copy(contents.bytes, contents.size).bytes);
}

static bool include_nothing(UNUSED void *user, UNUSED const char *path, UNUSED bool angled,
                            UNUSED const char *includer, UNUSED scl_include *found)
{
    return false;
}

static const char *check_words(const command *line, const uint32_t *words, size_t count)
{
    blob module = blob_copy(words, count * sizeof *words);
    words_rename(&module, line->entry_point, line->strips_names);
    fuzz_count_module();
    const char *finding = validate_spirv(checked(module.bytes), module.size / sizeof *words, true);
    words_print(&module, line->format, line->array_name);
    free(checked(module.bytes));
    return finding;
}

static const char *compile(const command *line, const input *from)
{
    free(checked(line->syntax->name_output(line, from, line->names_after_input)));
    size_t size = contents.size;
    char *text = checked(prelude_apply(&line->prelude, contents.bytes, &size));
    if (from->stage != SCL_STAGE_UNKNOWN)
        scl_options_set_stage(line->options, from->stage);
    scl_options_set_include_callback(line->options, include_nothing, NULL);
    scl_result *result = scl_compile(text, size, from->path, line->options);
    const uint32_t *words = scl_result_spirv(result, &size);
    const char *finding = words ? check_words(line, words, size) : NULL;
    if (line->product == PRODUCT_SPIRV && !words && scl_result_status(result) == SCL_STATUS_SUCCESS)
        finding = "the command expects SPIR-V, and the library made none";
    scl_result_free(result);
    free(text);
    return finding;
}

const char *fuzz_flags(const char *data, size_t size)
{
    const char *line_end = memchr(data, '\n', size);
    size_t length = line_end ? (size_t)(line_end - data) : size;
    char *text = checked(strndup(data, length));
    const char **words = checked(calloc(length + 1, sizeof *words));
    size_t count = 0;
    for (char *rest = text; rest;)
        words[count++] = strsep(&rest, " ");
    const command_syntax *syntax = strcmp(words[0], "glslc") == 0     ? &glslc_syntax
                                   : strcmp(words[0], "glslang") == 0 ? &glslang_syntax
                                                                      : &shaderc_lite_syntax;
    contents = (blob){(char *)data + length, size - length};
    command line;
    command_read(&line, syntax, words + 1, count - 1, read_file);
    const char *finding = NULL;
    if (line.fault && !*line.fault)
        finding = "a fault has no message";
    else if (!line.fault && line.product < PRODUCT_HELP)
        finding = line.input_count ? compile(&line, line.inputs) : "a command has no input";
    command_free(&line);
    free(words);
    free(text);
    return finding;
}
