/* Puts another #version, and lines after it, at the top of GLSL. */
#include "prelude.h"

#include "count.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char profiles[][16] = {"", "core", "compatibility", "es"};

enum {
    PROFILE_COUNT = COUNT_OF(profiles)
};

bool prelude_read_version(const char *text, int *version, int *profile)
{
    static const char versions[] =
        "100 110 120 130 140 150 300 310 320 330 400 410 420 430 440 450 460";
    if (strspn(text, "0123456789") != 3 || !memmem(versions, sizeof versions, text, 3))
        return false;
    for (int each = 0; each < PROFILE_COUNT; each++) {
        if (strcmp(text + 3, profiles[each]) == 0) {
            *version = (int)strtol(text, NULL, 10);
            *profile = each;
            return true;
        }
    }
    return false;
}

static bool starts_with(const char *at, const char *end, const char *start)
{
    return (size_t)(end - at) >= strlen(start) && memcmp(at, start, strlen(start)) == 0;
}

/* Where `mark` starts, or the end. */
static const char *find(const char *at, const char *end, const char *mark)
{
    const char *found = memmem(at, (size_t)(end - at), mark, strlen(mark));
    return found ? found : end;
}

/* Past white space and comments. */
static const char *first_token(const char *at, const char *end)
{
    while (at < end) {
        if (starts_with(at, end, "//")) {
            at = find(at, end, "\n");
        } else if (starts_with(at, end, "/*")) {
            at = find(at + 2, end, "*/");
            at += at < end ? 2 : 0;
        } else if (*at && strchr(" \t\r\n", *at)) {
            at++;
        } else {
            break;
        }
    }
    return at;
}

/* Where the version's number and profile end, or NULL if the text does not start with #version. */
static const char *end_of_version(const char *at, const char *end)
{
    if (!starts_with(at, end, "#"))
        return NULL;
    at = first_token(at + 1, end);
    if (!starts_with(at, end, "version"))
        return NULL;
    while (at < end && *at && !strchr("/\r\n", *at))
        at++;
    return at;
}

char *prelude_apply(const prelude *top, const char *text, size_t *size)
{
    const char *end = text + *size;
    if (starts_with(text, end, "\xef\xbb\xbf"))
        text += 3;
    const char *directive = first_token(text, end);
    while (starts_with(directive, end, "#pragma"))
        directive = first_token(find(directive, end, "\n"), end);
    const char *rest = end_of_version(directive, end);
    if (!rest)
        rest = directive = text;
    unsigned line = 1;
    for (const char *at = text; at < rest; at++)
        line += *at == '\n';

    char *made = NULL;
    FILE *out = open_memstream(&made, size);
    if (!out)
        return NULL;
    fwrite(text, 1, (size_t)((top->version ? directive : rest) - text), out);
    if (top->version)
        fprintf(out, "#version %d %s", top->version,
                top->version == 100 ? "" : profiles[(unsigned)top->profile % PROFILE_COUNT]);
    /* From GLSL 1.10 to 1.50, #line gives the number of its own line, not that of the next. */
    fprintf(out, "\n%s\n#line %u - (__VERSION__ > 100 && __VERSION__ < 300)\n",
            top->lines ? top->lines : "", line);
    fwrite(rest, 1, (size_t)(end - rest), out);
    bool failed = ferror(out);
    if (fclose(out) == 0 && !failed)
        return made;
    free(made);
    return NULL;
}
