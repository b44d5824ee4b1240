/* Serves our compiler's #include from libshaderc's pair of callbacks. */
#ifndef STANDINS_SHADERC_INCLUDES_H
#define STANDINS_SHADERC_INCLUDES_H

#include "shaderc_options.h"

enum {
    MOST_INCLUDE_DEPTH = 128 /* beyond the compiler's own limit */
};

/* For one compile. Start with only the options set. */
typedef struct includer {
    const shaderc_options *options;
    char *names[MOST_INCLUDE_DEPTH]; /* of the open files; each was included by the one before */
    size_t depth;
    shaderc_include *last; /* not yet released */
    char fault[256];       /* the callback's last reason for a failure */
} includer;

/* An scl_include_callback, whose `user` is an includer. */
bool includer_find(void *user, const char *path, bool angled, const char *from, scl_include *found);
void includer_finish(includer *state);

#endif
