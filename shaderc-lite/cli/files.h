/* Reading and writing whole files. "-" is the standard stream. Each call complains if it fails. */
#ifndef CLI_FILES_H
#define CLI_FILES_H

#include <stdbool.h>
#include <stddef.h>

/* The caller frees the bytes. NULL if it fails. */
char *file_load(const char *path, size_t *size);
/* A regular file gets all of the bytes, or keeps what it had. */
bool file_save(const char *path, const void *bytes, size_t size);
bool file_is_folder(const char *path);
bool file_is_same(const char *first, const char *second);

#endif
