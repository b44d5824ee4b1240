/* Putting a result where the command line wants it. */
#include "output.h"

#include "files.h"

#include <companion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static size_t without_suffix(const char *name, size_t length, const char *suffix)
{
    size_t cut = strlen(suffix);
    return length > cut && strncmp(name + length - cut, suffix, cut) == 0 ? length - cut : length;
}

char *output_path(const command *line, const char *input)
{
    static const char *const extensions[] = {
        [PRODUCT_SPIRV] = "spv", [PRODUCT_SPIRV_ASSEMBLY] = "spvasm", [PRODUCT_DXBC] = "dxbc",
        [PRODUCT_TEXT] = "txt",  [PRODUCT_NOTHING] = "spv",
    };
    bool is_in_folder = line->output && file_is_folder(line->output);
    if (line->output && !is_in_folder)
        return strdup(line->output);
    bool is_piped = strcmp(input, "-") == 0;
    if (!is_in_folder && (line->product == PRODUCT_TEXT || is_piped))
        return strdup("-");

    const char *slash = strrchr(input, '/');
    const char *name = slash ? slash + 1 : input;
    if (is_piped || !(line->names_after_input || is_in_folder))
        name = "a";
    /* A stage's extension stays, since it is all that tells a program's files apart. */
    size_t length = without_suffix(name, strlen(name), ".glsl");
    length = without_suffix(name, without_suffix(name, length, ".dxbc"), ".asm");
    char *path = NULL;
    return asprintf(&path, "%s%s%.*s.%s", is_in_folder ? line->output : "", is_in_folder ? "/" : "",
                    (int)length, name, extensions[line->product]) < 0
               ? NULL
               : path;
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
    for (size_t i = 0; scl_result_diagnostic(result, i); i++) {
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

static bool write_dependencies(const command *line, const scl_result *result, const char *input,
                               const char *path)
{
    const char *target = strcmp(path, "-") == 0 ? "a.spv" : path;
    char *text = NULL;
    size_t size = 0;
    char *own_name = NULL;
    FILE *rule = asprintf(&own_name, "%s.d", target) < 0 ? NULL : open_memstream(&text, &size);
    if (!rule) {
        complain("out of memory");
        return false;
    }
    if (line->dependency_target)
        fputs(line->dependency_target, rule);
    else
        print_for_make(rule, "", target);
    fputc(':', rule);
    if (strcmp(input, "-") != 0)
        print_for_make(rule, " ", input);
    for (size_t i = 0; scl_result_dependency(result, i); i++)
        print_for_make(rule, " ", scl_result_dependency(result, i));
    fputc('\n', rule);
    bool written = fclose(rule) == 0 &&
                   file_write(line->dependency_file ? line->dependency_file : own_name, text, size);
    free(text);
    free(own_name);
    return written;
}

/* Replaces the bytes by what SPIRV-Tools makes of them, which `owned` then holds. */
static bool run_tool(companion_job job, const void **bytes, size_t *size, char **owned)
{
    companion_function run = companion_open();
    if (!run) {
        complain("-S, -O and -Os need libliveshader-spirv-tools.so, which is not installed");
        return false;
    }
    companion_output made = {0};
    bool succeeded = run(job, *bytes, *size, &made);
    if (!succeeded)
        complain("SPIRV-Tools failed: %s", made.bytes ? made.bytes : "out of memory");
    free(*owned);
    *bytes = *owned = made.bytes;
    *size = made.size;
    return succeeded;
}

static bool write_spirv(const command *line, const scl_result *result, const char *path)
{
    size_t size = 0;
    const void *bytes = scl_result_spirv(result, &size);
    size *= sizeof(uint32_t);
    char *owned = NULL;
    companion_job optimization =
        line->optimizer == OPTIMIZER_SIZE ? COMPANION_OPTIMIZE_SIZE : COMPANION_OPTIMIZE_SPEED;
    bool written = (!line->optimizer || run_tool(optimization, &bytes, &size, &owned)) &&
                   (line->product == PRODUCT_SPIRV ||
                    run_tool(COMPANION_DISASSEMBLE, &bytes, &size, &owned)) &&
                   file_write(path, bytes, size);
    free(owned);
    return written;
}

bool output_write(const command *line, const scl_result *result, const char *input,
                  const char *path)
{
    size_t size = 0;
    const char *text = scl_result_output(result, &size);
    bool written = line->product == PRODUCT_NOTHING ||
                   (text ? file_write(path, text, size) : write_spirv(line, result, path));
    return written && (!line->writes_dependencies || write_dependencies(line, result, input, path));
}
