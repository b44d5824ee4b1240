/* Reading and writing whole files. */
#include "files.h"

#include "command.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    FIRST_READ_BYTES = 16 << 10,
    /* Past the compiler's limit, so that it refuses an endless stream. */
    MOST_READ_BYTES = 128 << 20,
};

static char *read_all(int file, size_t *size)
{
    char *bytes = NULL;
    size_t capacity = 0;
    *size = 0;
    while (*size < MOST_READ_BYTES) {
        if (*size == capacity) {
            capacity = capacity ? capacity * 2 : FIRST_READ_BYTES;
            char *grown = realloc(bytes, capacity);
            if (!grown)
                break;
            bytes = grown;
        }
        ssize_t length = read(file, bytes + *size, capacity - *size);
        if (length == 0)
            return bytes;
        if (length < 0 && errno != EINTR)
            break;
        *size += length > 0 ? (size_t)length : 0;
    }
    if (*size >= MOST_READ_BYTES)
        return bytes;
    free(bytes);
    return NULL;
}

char *file_load(const char *path, size_t *size)
{
    bool is_standard = strcmp(path, "-") == 0;
    int file = is_standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    char *bytes = file < 0 ? NULL : read_all(file, size);
    if (!bytes)
        complain("cannot read '%s': %s", path, strerror(errno));
    if (file >= 0 && !is_standard)
        close(file);
    return bytes;
}

static bool write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t length = write(file, bytes, size);
        if (length < 0 && errno != EINTR)
            return false;
        if (length > 0) {
            bytes += length;
            size -= (size_t)length;
        }
    }
    return true;
}

static bool write_and_close(int file, const void *bytes, size_t size)
{
    if (file < 0)
        return false;
    bool written = write_all(file, bytes, size);
    return close(file) == 0 && written;
}

static bool replace(const char *path, const void *bytes, size_t size)
{
    char temporary[PATH_MAX];
    const char *slash = strrchr(path, '/');
    if (snprintf(temporary, sizeof temporary, "%.*s.shaderc-lite-%ld",
                 slash ? (int)(slash + 1 - path) : 0, path, (long)getpid()) >= PATH_MAX) {
        errno = ENAMETOOLONG;
        return false;
    }
    int file = open(temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (write_and_close(file, bytes, size) && rename(temporary, path) == 0)
        return true;
    int reason = errno;
    if (file >= 0)
        unlink(temporary);
    errno = reason;
    return false;
}

bool file_save(const char *path, const void *bytes, size_t size)
{
    struct stat status;
    bool written = false;
    if (strcmp(path, "-") == 0)
        written = write_all(STDOUT_FILENO, bytes, size);
    else if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode)) /* a device, pipe or link */
        written = write_and_close(open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666), bytes,
                                  size);
    else
        written = replace(path, bytes, size);
    if (!written)
        complain("cannot write '%s': %s", path, strerror(errno));
    return written;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_is_same(const char *first, const char *second)
{
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && S_ISREG(a.st_mode) && stat(second, &b) == 0 &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}
