/* Reading and writing whole files, and making folders. */
#include "files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    LARGEST_FILE = 256 << 20
};

int file_measure(int file, size_t limit, size_t *size)
{
    struct stat status;
    if (fstat(file, &status) != 0)
        return errno;
    *size = (size_t)status.st_size;
    return !S_ISREG(status.st_mode) ? EINVAL : (uint64_t)status.st_size > limit ? EFBIG : 0;
}

int file_read_all(int file, void *bytes, size_t *size)
{
    size_t wanted = *size;
    for (*size = 0; *size < wanted;) {
        ssize_t count = TEMP_FAILURE_RETRY(read(file, (char *)bytes + *size, wanted - *size));
        if (count <= 0)
            return count == 0 ? 0 : errno;
        *size += (size_t)count;
    }
    return 0;
}

char *file_read(pool *memory, const char *path, size_t *size)
{
    /* Opening a pipe must not wait for its writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return NULL;
    int error = file_measure(file, LARGEST_FILE, size);
    char *bytes = error ? NULL : pool_allocate(memory, *size, 1);
    if (!error)
        error = bytes ? file_read_all(file, bytes, size) : ENOMEM;
    close(file);
    errno = error;
    return error ? NULL : bytes;
}

int file_write_all(int file, const void *bytes, size_t size)
{
    for (size_t done = 0; done < size;) {
        ssize_t count = TEMP_FAILURE_RETRY(write(file, (const char *)bytes + done, size - done));
        if (count < 0)
            return errno;
        done += (size_t)count;
    }
    return 0;
}

static int write_through_draft(const char *path, const void *bytes, size_t size, bool replaces)
{
    const char *slash = strrchr(path, '/');
    int folder_length = slash ? (int)(slash + 1 - path) : 0;
    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%.*s.%s.%d.part", folder_length, path, path + folder_length,
                 (int)gettid()) >= (int)sizeof draft)
        return ENAMETOOLONG;
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    int error = file_write_all(file, bytes, size);
    if (close(file) != 0 && !error)
        error = errno;
    /* Some file systems have no links. */
    if (!error && (replaces || (link(draft, path) != 0 && errno != EEXIST)) &&
        rename(draft, path) != 0)
        error = errno;
    unlink(draft);
    return error;
}

int file_write_new(const char *path, const void *bytes, size_t size)
{
    return write_through_draft(path, bytes, size, false);
}

int file_replace(const char *path, const void *bytes, size_t size)
{
    return write_through_draft(path, bytes, size, true);
}

bool folder_make(const char *path)
{
    char part[PATH_MAX];
    if (snprintf(part, sizeof part, "%s/", path) >= (int)sizeof part) {
        errno = ENAMETOOLONG;
        return false;
    }
    for (char *at = part + 1; *at; at++) {
        if (*at != '/')
            continue;
        *at = '\0';
        if (access(part, F_OK) != 0 && mkdir(part, 0777) != 0 && errno != EEXIST)
            return false;
        *at = '/';
    }
    return true;
}

char *path_absolute(pool *memory, const char *path)
{
    char here[PATH_MAX];
    if (path[0] == '/' || !getcwd(here, sizeof here))
        return pool_printf(memory, "%s", path);
    return pool_printf(memory, "%s/%s", here, path);
}
