/* Where the parts of this install are, found from the launcher's own place. */
#include "install.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A folder that is missing keeps its untidy name, so that --doctor can show it. */
static const char *folder_beside(pool *memory, const char *own_folder, const char *way)
{
    char tidy[PATH_MAX];
    const char *path = pool_printf(memory, "%s/%s", own_folder, way);
    return path && realpath(path, tidy) ? pool_printf(memory, "%s", tidy) : path;
}

bool install_find(pool *memory, install *found)
{
    char own[PATH_MAX];
    if (!realpath("/proc/self/exe", own)) {
        perror("liveshader: cannot find its own file through /proc/self/exe");
        return false;
    }
    *strrchr(own, '/') = '\0';
    found->data_folder = folder_beside(memory, own, BIN_TO_DATA);
    found->library_folder = folder_beside(memory, own, BIN_TO_LIB);
    return found->data_folder && found->library_folder;
}

bool list_contains(const char *list, const char *item)
{
    while (list && *list) {
        size_t length = strcspn(list, ":");
        if (length == strlen(item) && strncmp(list, item, length) == 0)
            return true;
        list += length + (list[length] == ':');
    }
    return false;
}
