/* Serves our compiler's #include from libshaderc's pair of callbacks. */
#include "shaderc_includes.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void release(const includer *state, shaderc_include *include)
{
    if (include && state->options->release)
        state->options->release(state->options->user, include);
}

/* Closes the files that have ended, which are those opened after `from`. */
static void return_to(includer *state, const char *from)
{
    while (state->depth && !(from && strcmp(state->names[state->depth - 1], from) == 0))
        free(state->names[--state->depth]);
    release(state, state->last);
    state->last = NULL;
}

static bool ask(includer *state, const char *path, bool angled, const char *from)
{
    const shaderc_options *options = state->options;
    shaderc_include *include =
        options->resolve(options->user, path, angled, from, state->depth + 1);
    if (include && include->name_length) {
        state->last = include;
        return true;
    }
    if (include && include->text_length)
        snprintf(state->fault, sizeof state->fault, "%.*s", (int)include->text_length,
                 include->text);
    release(state, include);
    return false;
}

bool includer_find(void *user, const char *path, bool angled, const char *from, scl_include *found)
{
    includer *state = user;
    return_to(state, from);
    if (!state->options->resolve) {
        snprintf(state->fault, sizeof state->fault, "no include callbacks have been set");
        return false;
    }
    /* A name in quotes is tried as one in angle brackets too. */
    if (state->depth == MOST_INCLUDE_DEPTH ||
        !((!angled && ask(state, path, false, from)) || ask(state, path, true, from)))
        return false;
    char *name = strndup(state->last->name, state->last->name_length);
    if (!name)
        return false;
    state->fault[0] = '\0';
    state->names[state->depth++] = name;
    *found = (scl_include){name, state->last->text, state->last->text_length};
    return true;
}

void includer_finish(includer *state)
{
    return_to(state, NULL);
}
