/* Reading and writing whole files, and making folders. */
#ifndef LAYER_BASE_FILES_H
#define LAYER_BASE_FILES_H

#include "pool.h"

#include <stdbool.h>

/* Reads a regular file, and puts a zero byte after it. NULL, with errno set, if that fails. */
char *file_read(pool *memory, const char *path, size_t *size);

/* These five return 0, or a value of errno. */
/* EINVAL unless it is a regular file, and EFBIG if it has more than `limit` bytes. */
int file_measure(int file, size_t limit, size_t *size);
/* Reads `*size` bytes, and lowers that if the file ends first. */
int file_read_all(int file, void *bytes, size_t *size);
int file_write_all(int file, const void *bytes, size_t size);
/* The file appears whole or not at all. file_write_new leaves one that is there already. */
int file_write_new(const char *path, const void *bytes, size_t size);
int file_replace(const char *path, const void *bytes, size_t size);

/* Makes the folder and those above it. False, with errno set, if that fails. */
bool folder_make(const char *path);
/* A path that stays right when the program changes its working folder. NULL without memory. */
char *path_absolute(pool *memory, const char *path);

#endif
