/* The paths that a Windows program under Wine is given. */
#ifndef LAYER_RUNTIMES_WINE_PATH_H
#define LAYER_RUNTIMES_WINE_PATH_H

#include "base/pool.h"

/* "Z:\games" is "/games", and other drives lie in the prefix. A path of Linux stays as it is. NULL
 * without memory, or if there is no prefix to be found. */
char *path_from_wine(pool *memory, const char *path);

#endif
