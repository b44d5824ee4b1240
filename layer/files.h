/* Reading whole files and making folders. */
#ifndef LAYER_FILES_H
#define LAYER_FILES_H

#include "pool.h"

#include <stdbool.h>

/* Reads a regular file, and puts a zero byte after it. NULL, with errno set, if that fails. */
char *file_read(pool *memory, const char *path, size_t *size);
/* Makes the folder and those above it. False, with errno set, if that fails. */
bool folder_make(const char *path);
/* A path that stays right when the program changes its working folder. NULL without memory. */
char *path_absolute(pool *memory, const char *path);

#endif
