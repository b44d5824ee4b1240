/* Opens the companion library of the install that the running code belongs to. */
#include "companion.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool companion_own_folder(char *folder)
{
    static const char anchor;
    Dl_info info;
    struct link_map *map = NULL;
    if (!dladdr1(&anchor, &info, (void **)&map, RTLD_DL_LINKMAP))
        return false;
    /* The main program's entry has no name. */
    if (!realpath(map->l_name[0] ? map->l_name : "/proc/self/exe", folder))
        return false;
    *strrchr(folder, '/') = '\0';
    return true;
}

/* Finds the file beside a library, from a command, or from a stand-in. */
static bool find(char *path)
{
    static const char *const ways[] = {".", BIN_TO_LIB, ".."};
    char folder[PATH_MAX];
    if (!companion_own_folder(folder))
        return false;
    for (size_t i = 0; i < sizeof ways / sizeof *ways; i++)
        if (snprintf(path, PATH_MAX, "%s/%s/" COMPANION_FILE, folder, ways[i]) < PATH_MAX &&
            access(path, F_OK) == 0)
            return true;
    return false;
}

static companion_function open_at(const char *path)
{
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    return library ? (companion_function)dlsym(library, "liveshader_companion_run") : NULL;
}

companion_function companion_open(void)
{
    char path[PATH_MAX];
    return find(path) ? open_at(path) : NULL;
}

void companion_why_not(char *text, size_t size)
{
    char path[PATH_MAX];
    const char *reason = find(path) && !open_at(path) ? dlerror() : NULL;
    snprintf(text, size, COMPANION_FILE " %s%s", reason ? "cannot be loaded: " : "is not installed",
             reason ? reason : "");
}
