/* Files beneath a folder, reached by paths that cannot leave it. */
#include "beneath.h"

#include "base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define DRAFT_NAME ".page.part"

/* The open folder that holds a file, and the file's name there. */
typedef struct place {
    int folder;
    char name[NAME_MAX + 1];
} place;

static bool fail(int error)
{
    errno = error;
    return false;
}

/* Passes `outcome` and errno on. */
static bool close_after(int file, bool outcome)
{
    int error = errno;
    close(file);
    errno = error;
    return outcome;
}

static bool take_name(place *at, const char *path, size_t length)
{
    if (length > NAME_MAX)
        return fail(ENAMETOOLONG);
    memcpy(at->name, path, length);
    at->name[length] = '\0';
    return (length && strcmp(at->name, ".") != 0 && strcmp(at->name, "..") != 0) || fail(EINVAL);
}

/* Closes the folder that it leaves. */
static int enter(const place *at)
{
    int inner = openat(at->folder, at->name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    struct stat status;
    /* With O_DIRECTORY, Linux calls a link "not a directory". */
    if (inner < 0 && errno == ENOTDIR &&
        fstatat(at->folder, at->name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISLNK(status.st_mode))
        errno = ELOOP;
    close_after(at->folder, true);
    return inner;
}

static bool find_place(const char *root, const char *path, place *at)
{
    at->folder = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (at->folder >= 0) {
        size_t length = strcspn(path, "/");
        if (!take_name(at, path, length))
            return close_after(at->folder, false);
        if (!path[length])
            return true;
        path += length + 1;
        at->folder = enter(at);
    }
    return false;
}

DIR *beneath_open_folder(const char *root, const char *path)
{
    if (!*path)
        return opendir(root);
    place at;
    int folder = find_place(root, path, &at) ? enter(&at) : -1;
    DIR *entries = folder < 0 ? NULL : fdopendir(folder);
    if (folder >= 0 && !entries)
        close_after(folder, false);
    return entries;
}

bool beneath_make_folder(const char *root, const char *path)
{
    place at;
    return find_place(root, path, &at) &&
           close_after(at.folder, mkdirat(at.folder, at.name, 0777) == 0 || errno == EEXIST);
}

bool beneath_stat(const char *root, const char *path, struct stat *status)
{
    place at;
    return find_place(root, path, &at) &&
           close_after(at.folder, fstatat(at.folder, at.name, status, AT_SYMLINK_NOFOLLOW) == 0);
}

static bool read_contents(int from, size_t limit, contents *file)
{
    size_t size = 0;
    int error = file_measure(from, limit, &size);
    char *bytes = error ? NULL : calloc(size + 1, 1);
    if (!error)
        error = bytes ? file_read_all(from, bytes, &size) : ENOMEM;
    if (error) {
        free(bytes);
        return fail(error);
    }
    *file = (contents){bytes, size};
    return true;
}

bool beneath_read(const char *root, const char *path, size_t limit, contents *file)
{
    *file = (contents){0};
    place at;
    if (!find_place(root, path, &at))
        return false;
    /* Opening a pipe must not wait for its writer. */
    int from = openat(at.folder, at.name, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    return close_after(at.folder, from >= 0) && close_after(from, read_contents(from, limit, file));
}

static bool write_whole(int to, const char *bytes, size_t size)
{
    int error = file_write_all(to, bytes, size);
    return error ? fail(error) : !size || fsync(to) == 0;
}

static bool replace(const place *at, const void *bytes, size_t size, mode_t mode)
{
    unlinkat(at->folder, DRAFT_NAME, 0);
    int draft = openat(at->folder, DRAFT_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (draft < 0)
        return false;
    struct stat old;
    if (fstatat(at->folder, at->name, &old, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(old.st_mode))
        fchmod(draft, old.st_mode & ACCESSPERMS);
    if (close_after(draft, write_whole(draft, bytes, size)) &&
        renameat(at->folder, DRAFT_NAME, at->folder, at->name) == 0)
        return true;
    int error = errno;
    unlinkat(at->folder, DRAFT_NAME, 0);
    return fail(error);
}

bool beneath_write(const char *root, const char *path, const void *bytes, size_t size, mode_t mode)
{
    place at;
    return find_place(root, path, &at) && close_after(at.folder, replace(&at, bytes, size, mode));
}

bool beneath_remove(const char *root, const char *path)
{
    place at;
    return find_place(root, path, &at) &&
           close_after(at.folder, unlinkat(at.folder, at.name, 0) == 0);
}

bool beneath_move(const char *root, const char *from, const char *to)
{
    place old;
    place new;
    if (!find_place(root, from, &old))
        return false;
    bool moved = find_place(root, to, &new) &&
                 close_after(new.folder, renameat(old.folder, old.name, new.folder, new.name) == 0);
    return close_after(old.folder, moved);
}
