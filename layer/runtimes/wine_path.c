/* The paths that a Windows program under Wine is given. */
#include "wine_path.h"

#include <stdlib.h>
#include <string.h>

static const char *drive_folder(pool *memory, char letter)
{
    const char *prefix = secure_getenv("WINEPREFIX");
    const char *home = secure_getenv("HOME");
    if (letter == 'z')
        return "";
    if (prefix && *prefix)
        return pool_printf(memory, "%s/dosdevices/%c:", prefix, letter);
    return home ? pool_printf(memory, "%s/.wine/dosdevices/%c:", home, letter) : NULL;
}

char *path_from_wine(pool *memory, const char *path)
{
    char *rest = pool_copy(memory, path, strlen(path));
    if (!rest || path[0] == '/')
        return rest;
    for (char *slash = rest; (slash = strchr(slash, '\\'));)
        *slash = '/';
    char letter = (char)(path[0] | 0x20);
    if (letter < 'a' || letter > 'z' || path[1] != ':')
        return rest;
    const char *drive = drive_folder(memory, letter);
    return drive ? pool_printf(memory, "%s/%s", drive, rest + 2 + (rest[2] == '/')) : NULL;
}
