/* Files beneath a folder, reached by paths that cannot leave it.
 *
 * A path is relative, no part of it is empty, "." or "..", and no link in it is followed. A call
 * that fails sets errno: to ELOOP for a link, and to EINVAL for any other such path, or for what is
 * not a plain file. */
#ifndef LAYER_TOOLS_PAGE_BENEATH_H
#define LAYER_TOOLS_PAGE_BENEATH_H

#include <dirent.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/stat.h>

typedef struct contents {
    char *bytes; /* from malloc, with a zero byte after them */
    size_t size;
} contents;

/* "" is the folder itself. */
DIR *beneath_open_folder(const char *root, const char *path);
bool beneath_make_folder(const char *root, const char *path);
/* Describes a link itself, if that is the last part. */
bool beneath_stat(const char *root, const char *path, struct stat *status);
/* EFBIG if it has more than `limit` bytes. */
bool beneath_read(const char *root, const char *path, size_t limit, contents *file);
/* The file changes all at once or not at all. It keeps its permissions; a new one gets `mode`. Two
 * calls must not write in one folder at once. */
bool beneath_write(const char *root, const char *path, const void *bytes, size_t size, mode_t mode);
bool beneath_remove(const char *root, const char *path);
/* Replaces whatever is at `to`. */
bool beneath_move(const char *root, const char *from, const char *to);

#endif
