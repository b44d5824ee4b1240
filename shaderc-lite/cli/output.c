/* Putting a result where the command line wants it. */
#include "output.h"

#include "files.h"
#include "syntax.h"
#include "words.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

__attribute__((format(printf, 2, 0))) static void say(const char *severity, const char *format,
                                                      va_list arguments)
{
    fprintf(stderr, "%s: %s: ", program_invocation_short_name, severity);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("error", format, arguments);
    va_end(arguments);
}

__attribute__((format(printf, 1, 2))) static void caution(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    say("warning", format, arguments);
    va_end(arguments);
}

char *output_name(const command *line, const char *name, size_t length)
{
    const char *extension = line->product == PRODUCT_SPIRV_ASSEMBLY ? "spvasm"
                            : line->product == PRODUCT_DXBC         ? "dxbc"
                            : line->product == PRODUCT_TEXT         ? "txt"
                                                                    : "spv";
    char *made = NULL;
    return asprintf(&made, "%.*s.%s", (int)length, name, extension) < 0 ? NULL : made;
}

char *output_path(const command *line, const input *from)
{
    bool is_in_folder =
        line->output && line->product != PRODUCT_RULE && file_is_folder(line->output);
    if (line->output && !is_in_folder)
        return strdup(line->output);
    if (!is_in_folder && (line->product == PRODUCT_TEXT || line->product == PRODUCT_RULE))
        return strdup("-");
    char *name = line->syntax->name_output(line, from, line->names_after_input || is_in_folder);
    if (!name || !is_in_folder)
        return name;
    char *path = NULL;
    int length = asprintf(&path, "%s/%s", line->output, name);
    free(name);
    return length < 0 ? NULL : path;
}

static void print_colored_line(const char *text, int length)
{
    static const struct {
        const char *mark;
        const char *color;
    } kinds[] = {{" error: ", "31"}, {" warning: ", "35"}, {" note: ", "36"}};
    const char *gutter = text + strspn(text, " 0123456789");
    if (gutter > text && *gutter == '|') {
        bool is_caret = gutter == text + strspn(text, " ");
        int margin = (int)(gutter + 1 - text);
        fprintf(stderr, "%.*s\033[%sm%.*s\033[0m\n", margin, text, is_caret ? "1;32" : "0",
                length - margin, gutter + 1);
        return;
    }
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        size_t mark_length = strlen(kinds[i].mark);
        const char *mark = memmem(text, (size_t)length, kinds[i].mark, mark_length);
        if (!mark)
            continue;
        const char *rest = mark + mark_length;
        fprintf(stderr, "\033[1m%.*s\033[%sm%s\033[39m%.*s\033[0m\n", (int)(mark - text), text,
                kinds[i].color, kinds[i].mark, (int)(text + length - rest), rest);
        return;
    }
    fprintf(stderr, "%.*s\n", length, text);
}

void output_diagnostics(const command *line, const scl_result *result)
{
    for (size_t i = 0; !line->is_silent && scl_result_diagnostic(result, i); i++) {
        const char *text = scl_result_diagnostic(result, i)->text;
        if (!line->uses_color)
            fprintf(stderr, "%s\n", text);
        while (line->uses_color && *text) {
            size_t length = strcspn(text, "\n");
            print_colored_line(text, (int)length);
            text += length + (text[length] != '\0');
        }
    }
}

static void print_for_make(FILE *rule, const char *before, const char *path)
{
    fputs(before, rule);
    for (; *path; path++) {
        if (strchr(" \t#:", *path))
            fputc('\\', rule);
        else if (*path == '$')
            fputc('$', rule);
        fputc(*path, rule);
    }
}

static bool write_rule(const command *line, const scl_result *result, const input *from,
                       const char *target, const char *path)
{
    blob text = {0};
    FILE *rule = target && path ? open_memstream(&text.bytes, &text.size) : NULL;
    if (!rule) {
        complain("out of memory");
        return false;
    }
    if (line->dependency_target)
        fputs(line->dependency_target, rule);
    else
        print_for_make(rule, "", target);
    fputc(':', rule);
    if (strcmp(from->path, "-") != 0)
        print_for_make(rule, " ", from->path);
    for (size_t i = 0; scl_result_dependency(result, i); i++)
        print_for_make(rule, " ", scl_result_dependency(result, i));
    fputc('\n', rule);
    bool written = fclose(rule) == 0 && file_save(path, text.bytes, text.size);
    free(text.bytes);
    return written;
}

static bool write_dependencies(const command *line, const scl_result *result, const input *from,
                               const char *path)
{
    const char *target = strcmp(path, "-") == 0 ? "a.spv" : path;
    char *own_name = NULL;
    if (asprintf(&own_name, "%s.d", target) < 0)
        own_name = NULL;
    bool written = write_rule(line, result, from, target,
                              line->dependency_file ? line->dependency_file : own_name);
    free(own_name);
    return written;
}

/* Runs the job on a copy, and writes its product if there is a path. */
static bool run_aside(companion_job job, const blob *module, const char *path)
{
    char fault[TOOL_FAULT_BYTES] = "out of memory";
    blob copy = blob_copy(module->bytes, module->size);
    bool ran = copy.bytes && tool_run(job, &copy, fault);
    if (!ran)
        complain("%s", fault);
    ran = ran && (!path || file_save(path, copy.bytes, copy.size));
    free(copy.bytes);
    return ran;
}

/* The module is good without the optimiser, so nothing is lost if that fails. */
static void optimize(const command *line, blob *module)
{
    char fault[TOOL_FAULT_BYTES];
    bool for_size = line->optimizer == OPTIMIZER_SIZE;
    if (!tool_run(for_size ? COMPANION_OPTIMIZE_SIZE : COMPANION_OPTIMIZE_SPEED, module, fault) &&
        !line->syntax->keeps_quiet)
        caution("%s keeps the module as it is, since %s", for_size ? "-Os" : "-O", fault);
}

static bool finish_spirv(const command *line, blob *module, const char *path)
{
    if (line->optimizer)
        optimize(line, module);
    if ((line->validates && !run_aside(COMPANION_VALIDATE_SCALAR, module, NULL)) ||
        (line->prints_assembly && !run_aside(COMPANION_DISASSEMBLE, module, "-")))
        return false;
    if (line->product == PRODUCT_SPIRV_ASSEMBLY)
        return run_aside(COMPANION_DISASSEMBLE, module, path);
    if (line->format || line->array_name)
        words_print(module, line->format, line->array_name);
    return module->bytes && file_save(path, module->bytes, module->size);
}

bool output_spirv(const command *line, blob module, const char *path)
{
    bool written = module.bytes && finish_spirv(line, &module, path);
    if (!module.bytes)
        complain("out of memory");
    free(module.bytes);
    return written;
}

static bool write_product(const command *line, const scl_result *result, const input *from,
                          const char *path)
{
    if (line->product == PRODUCT_NOTHING)
        return true;
    if (line->product == PRODUCT_RULE) {
        char *target = line->syntax->name_output(line, from, true);
        bool written = write_rule(line, result, from, target, path);
        free(target);
        return written;
    }
    size_t size = 0;
    const char *text = scl_result_output(result, &size);
    if (text)
        return file_save(path, text, size);
    const uint32_t *words = scl_result_spirv(result, &size);
    blob module = blob_copy(words, size * sizeof *words);
    if (module.bytes && (line->entry_point || line->strips_names))
        words_rename(&module, line->entry_point, line->strips_names);
    return output_spirv(line, module, path);
}

bool output_write(const command *line, const scl_result *result, const input *from,
                  const char *path)
{
    return write_product(line, result, from, path) &&
           (!line->writes_dependencies || write_dependencies(line, result, from, path));
}
