/* Lists the override folder and its mods. It reads names, and opens no shader. */
#include "folder.h"

#include "base/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    DEEPEST_FOLDER = 16, /* inside a mod */
    MOST_NAMES = 500000,
};

typedef struct lister {
    const folder_request *request;
    listing *found;
    size_t names_seen;
} lister;

uint64_t file_stamp(const char *path, int64_t *modified)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return 0;
    if (modified)
        *modified = (int64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec;
    int64_t identity[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    return hash_bytes(identity, sizeof identity, 0) | 1;
}

bool path_is_inside(const char *path, const char *folder)
{
    char *real_path = realpath(path, NULL);
    char *real_folder = realpath(folder, NULL);
    size_t length = real_folder ? strlen(real_folder) : 0;
    bool is_inside = real_path && real_folder && strncmp(real_path, real_folder, length) == 0 &&
                     real_path[length] == '/';
    free(real_path);
    free(real_folder);
    return is_inside;
}

/* ---- Recorded sources ----------------------------------------------------------------------- */

static void read_source_row(listing *found, char *row)
{
    char *rest;
    const char *name = strtok_r(row, "\t ", &rest);
    const char *source = strtok_r(NULL, "\t ", &rest);
    const char *migoto = strtok_r(NULL, "\t ", &rest);
    if (!migoto)
        return;
    uint64_t key = hash_string(name, 0);
    recorded_source *added =
        table_find(&found->sources, key) ? NULL : POOL_NEW(&found->memory, recorded_source, 1);
    if (added) {
        *added = (recorded_source){
            .entry.key = key, {strtoull(source, NULL, 16), strtoull(migoto, NULL, 16)}, name[0]};
        table_add(&found->sources, &added->entry);
    }
}

static void read_sources(listing *found, const char *path)
{
    size_t size;
    char *text = file_read(&found->memory, path, &size);
    if (text && strncmp(text, "\xef\xbb\xbf", 3) == 0)
        text += 3;
    while (text)
        read_source_row(found, strsep(&text, "\r\n"));
    found->digest += file_stamp(path, NULL);
}

source_hashes listing_source(listing *found, const char *runtime_name)
{
    const recorded_source *row =
        (recorded_source *)table_find(&found->sources, hash_string(runtime_name, 0));
    return row ? row->hashes : (source_hashes){0};
}

/* ---- Walking -------------------------------------------------------------------------------- */

static void add_file(listing *found, const place *where, const char *folder,
                     const struct dirent *item)
{
    bool in_mod = where->kind == PLACE_MOD;
    override_name parsed;
    bool is_sources = strcmp(item->d_name, SOURCES_FILE) == 0 && strcmp(folder, where->path) == 0;
    bool is_override = override_name_parse(item->d_name, in_mod, &parsed);
    const char *hint = is_override ? NULL : override_name_hint(item->d_name, in_mod);
    const char *path = is_sources || is_override || hint
                           ? pool_printf(&found->memory, "%s/%s", folder, item->d_name)
                           : NULL;
    if (!path)
        return;
    if (in_mod && item->d_type != DT_REG && !path_is_inside(path, where->path)) {
        hint = "it is a link that leads out of its mod";
    } else if (is_sources) {
        read_sources(found, path);
        return;
    }
    listed_file *file = POOL_NEW(&found->memory, listed_file, 1);
    if (!file)
        return;
    *file = (listed_file){.next = found->files, .path = path, .where = where, .hint = hint};
    found->files = file;
    found->digest += hash_string(path, hint != NULL);
    if (hint)
        return;
    override_name_parse(strrchr(path, '/') + 1, in_mod, &file->name);
    file->entry.key = file->name.hash;
    listed_file *first = (listed_file *)table_find(&found->by_hash, file->name.hash);
    if (first) {
        file->twin = first->twin;
        first->twin = file;
    } else {
        table_add(&found->by_hash, &file->entry);
    }
}

static DIR *enter(const lister *work, const char *path)
{
    if (path && work->request->entering)
        work->request->entering(work->request->user, path);
    return path ? opendir(path) : NULL;
}

static bool is_folder(DIR *parent, const struct dirent *item)
{
    struct stat status;
    return item->d_type == DT_DIR ||
           (item->d_type == DT_UNKNOWN &&
            fstatat(dirfd(parent), item->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0 &&
            S_ISDIR(status.st_mode));
}

/* A link to a folder is not followed: what it leads to is outside the mod, or is listed anyway. */
static bool walk(lister *work, const place *where, const char *path, unsigned depth)
{
    listing *found = work->found;
    DIR *folder = enter(work, path);
    if (!folder)
        return false;
    for (const struct dirent *item; (item = readdir(folder));) {
        if (++work->names_seen > MOST_NAMES || depth > DEEPEST_FOLDER) {
            found->too_large = where->path;
            break;
        }
        if (item->d_name[0] == '.' || name_is_disabled(item->d_name))
            continue;
        if (!is_folder(folder, item))
            add_file(found, where, path, item);
        else if (where->kind == PLACE_MOD)
            walk(work, where, pool_printf(&found->memory, "%s/%s", path, item->d_name), depth + 1);
    }
    closedir(folder);
    return true;
}

static bool walk_place(lister *work, place_kind kind, const char *path)
{
    place *where = path ? POOL_NEW(&work->found->memory, place, 1) : NULL;
    if (!where)
        return false;
    *where =
        (place){work->found->places, kind, kind == PLACE_MOD ? strrchr(path, '/') + 1 : "", path};
    work->found->places = where;
    return walk(work, where, path, 0);
}

static void walk_mods(lister *work)
{
    pool *memory = &work->found->memory;
    const char *path = pool_printf(memory, "%s/" MODS_FOLDER, work->request->path);
    DIR *mods = enter(work, path);
    if (!mods)
        return;
    for (const struct dirent *item; (item = readdir(mods));) {
        override_name parsed;
        if (item->d_name[0] == '.' || name_is_disabled(item->d_name) ||
            walk_place(work, PLACE_MOD, pool_printf(memory, "%s/%s", path, item->d_name)) ||
            !override_name_parse(item->d_name, true, &parsed))
            continue;
        listed_file *stray = POOL_NEW(memory, listed_file, 1);
        if (stray && (stray->path = pool_printf(memory, "%s/%s", path, item->d_name))) {
            stray->hint = "each mod needs a folder of its own in " MODS_FOLDER "/";
            stray->next = work->found->files;
            work->found->files = stray;
            work->found->digest += hash_string(stray->path, 0);
        }
    }
    closedir(mods);
}

/* Marks count only while their maker holds the lock, so they go even when it is killed. */
static void walk_marks(lister *work)
{
    pool *memory = &work->found->memory;
    const char *path = pool_printf(memory, "%s/" MARKS_FOLDER, work->request->path);
    const char *lock_path =
        pool_printf(memory, "%s/" MARKS_FOLDER "/" MARKS_LOCK, work->request->path);
    int lock = path && lock_path ? open(lock_path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (lock < 0)
        return;
    bool is_held = flock(lock, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(lock);
    if (is_held)
        walk_place(work, PLACE_MARKS, path);
    else if (work->request->entering)
        work->request->entering(work->request->user, path);
}

listing *folder_list(const folder_request *request)
{
    listing *found = calloc(1, sizeof *found);
    if (!found)
        return NULL;
    lister work = {request, found, 0};
    if (walk_place(&work, PLACE_TOP, request->path)) {
        walk_mods(&work);
        if (request->has_marks)
            walk_marks(&work);
    } else {
        found->error = errno;
    }
    if (!found->memory.ran_out)
        return found;
    listing_free(found);
    return NULL;
}

void listing_free(listing *found)
{
    if (!found)
        return;
    table_release(&found->by_hash);
    table_release(&found->sources);
    pool_release(&found->memory);
    free(found);
}
