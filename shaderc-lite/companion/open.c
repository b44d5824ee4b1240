/* Opens the companion library of the install that the running code belongs to. */
#include "companion.h"

#include <dlfcn.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void *open_at(const char *folder, const char *way)
{
    char path[PATH_MAX];
    int length = snprintf(path, sizeof path, "%s/%s/%s", folder, way, COMPANION_FILE);
    return length < (int)sizeof path ? dlopen(path, RTLD_NOW | RTLD_LOCAL) : NULL;
}

companion_function companion_open(void)
{
    char folder[PATH_MAX];
    if (!companion_own_folder(folder))
        return NULL;
    void *library = open_at(folder, ".");
    if (!library)
        library = open_at(folder, BIN_TO_LIB);
    return library ? (companion_function)dlsym(library, "liveshader_companion_run") : NULL;
}
