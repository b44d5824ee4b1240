/* Runs a file of preprocessor cases. Each is:
 *
 *     === the rule that it checks [: FLAGS]
 *     the shader
 *     ---
 *     each place in its diagnostics, as NAME:LINE:COLUMN and the id or "note"; then what -E gives
 *
 * Runs of white space count as one space. */
#include <ctype.h>
#include <shaderc-lite/scl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void squeeze(char *text)
{
    char *out = text;
    for (const char *at = text; *at; at++)
        if (!isspace((unsigned char)*at))
            *out++ = *at;
        else if (out > text && out[-1] != ' ')
            *out++ = ' ';
    out -= out > text && out[-1] == ' ';
    *out = '\0';
}

static void write_places(FILE *out, const scl_diagnostic *diagnostic)
{
    fprintf(out, "%s:%u:%u %s\n", diagnostic->name, diagnostic->line, diagnostic->column,
            diagnostic->id);
    for (const char *note = diagnostic->text; (note = strstr(note, ": note: ")); note++) {
        const char *start = note;
        while (start[-1] != '\n')
            start--;
        fprintf(out, "%.*s note\n", (int)(note - start), start);
    }
}

static char *answer_for(const char *source, const char *flags)
{
    scl_options *options = scl_options_create(NULL);
    scl_options_parse(options, "-E");
    const char *fault = scl_options_parse(options, flags);
    scl_result *result = scl_compile(source, strlen(source), "case.frag", options);
    char *answer = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&answer, &size);
    fputs(fault ? fault : "", out);
    for (size_t i = 0; scl_result_diagnostic(result, i); i++)
        write_places(out, scl_result_diagnostic(result, i));
    size_t output_size = 0;
    const char *output = scl_result_output(result, &output_size);
    fputs(output ? output : "", out);
    fclose(out);
    scl_result_free(result);
    scl_options_free(options);
    return answer;
}

/* Ends `text` at the separator, and gives what follows; NULL if there is none. */
static char *cut(char *text, const char *separator)
{
    char *found = text ? strstr(text, separator) : NULL;
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(separator);
}

static bool run_case(char *title)
{
    char *source = cut(title, "\n");
    const char *flags = cut(title, " : ");
    char *expected = cut(source, "\n---");
    if (!expected) {
        printf("malformed: %s\n", title);
        return false;
    }
    char *answer = answer_for(source, flags ? flags : "");
    squeeze(expected);
    squeeze(answer);
    bool agrees = strcmp(expected, answer) == 0;
    if (!agrees)
        printf("fail: %s\n  expected: %s\n  got:      %s\n", title, expected, answer);
    free(answer);
    return agrees;
}

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "r") : NULL;
    char *text = NULL;
    size_t capacity = 0;
    if (!file || getdelim(&text, &capacity, '\0', file) <= 0) {
        fputs("usage: preprocessor-cases READABLE-FILE\n", stderr);
        return 2;
    }
    fclose(file);
    unsigned count = 0;
    unsigned passed = 0;
    for (char *next = cut(text, "=== "); next; count++) {
        char *current = next;
        next = cut(current, "\n=== ");
        passed += run_case(current);
    }
    free(text);
    printf("%u of %u cases pass\n", passed, count);
    return count == 0 || passed < count;
}
