/* Where the parts of this install are, found from the launcher's own place. */
#ifndef LAUNCHER_INSTALL_H
#define LAUNCHER_INSTALL_H

#include "base/pool.h"

/* In the folder "liveshader" of the library folder. */
#define VKD3D_ADAPTER "libliveshader-vkd3d.so"
#define PAGE_PROGRAM "liveshader-page"

typedef struct install {
    const char *data_folder;
    const char *library_folder;
} install;

/* Says why and returns false if the launcher cannot find itself. */
bool install_find(pool *memory, install *found);

/* Whether a list parted by colons, such as XDG_DATA_DIRS, has that item. `list` may be NULL. */
bool list_contains(const char *list, const char *item);

#endif
