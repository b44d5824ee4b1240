/* Lists the folders in mods/, and turns one on or off by renaming it. */
#include "fault.h"

#include "base/override_name.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* People part the word from the name in each of these ways, or not at all. */
static const char *name_when_on(const char *folder)
{
    while (name_is_disabled(folder)) {
        folder += strlen(DISABLED_PREFIX);
        folder += *folder && strchr("_ -", *folder);
    }
    return folder;
}

static client_mod describe(const char *folder)
{
    const char *name = name_when_on(folder);
    client_mod mod = {.enabled = name == folder};
    snprintf(mod.folder, sizeof mod.folder, "%s", folder);
    snprintf(mod.name, sizeof mod.name, "%s", *name ? name : folder);
    return mod;
}

static int compare_mods(const void *left, const void *right)
{
    const client_mod *one = left;
    const client_mod *other = right;
    int order = strcmp(one->name, other->name);
    return order ? order : strcmp(one->folder, other->folder);
}

static bool read_mods(DIR *all, client_mods *mods, client_fault *fault)
{
    for (const struct dirent *file; (file = readdir(all));) {
        struct stat status;
        if (file->d_name[0] == '.' || fstatat(dirfd(all), file->d_name, &status, 0) != 0 ||
            !S_ISDIR(status.st_mode))
            continue;
        client_mod *longer = reallocarray(mods->items, mods->count + 1, sizeof *longer);
        if (!longer) {
            client_mods_free(mods);
            return client_fail_for_memory(fault);
        }
        mods->items = longer;
        mods->items[mods->count++] = describe(file->d_name);
    }
    if (mods->count)
        qsort(mods->items, mods->count, sizeof *mods->items, compare_mods);
    return true;
}

bool client_list_mods(const char *folder, client_mods *mods, client_fault *fault)
{
    char path[PATH_MAX + sizeof "/" MODS_FOLDER];
    snprintf(path, sizeof path, "%s/" MODS_FOLDER, folder);
    *mods = (client_mods){0};
    DIR *all = opendir(path);
    if (!all)
        return errno == ENOENT ||
               client_fail(fault, CLIENT_FAILED, "cannot open %s: %s", path, strerror(errno));
    bool listed = read_mods(all, mods, fault);
    closedir(all);
    return listed;
}

void client_mods_free(client_mods *mods)
{
    free(mods->items);
    *mods = (client_mods){0};
}

/* A shell completes a folder's name with a slash. */
static bool is_called(const char *own, const char *asked)
{
    size_t length = strlen(own);
    return strncmp(own, asked, length) == 0 && !asked[length + strspn(asked + length, "/")];
}

static const client_mod *find_mod(const client_mods *mods, const char *name)
{
    const client_mod *found = NULL;
    for (size_t i = 0; i < mods->count; i++) {
        const client_mod *each = &mods->items[i];
        if (is_called(each->folder, name))
            return each;
        if (!found && is_called(each->name, name_when_on(name)))
            found = each;
    }
    return found;
}

static bool flip(const char *folder, const client_mod *old, client_mod *mod, client_fault *fault)
{
    const char *on = name_when_on(old->folder);
    if (!*on || *on == '.')
        return client_fail(fault, CLIENT_BAD_REQUEST, "the mod '%s' needs a name to be turned on",
                           old->folder);
    char from[PATH_MAX + sizeof "/" MODS_FOLDER "/" + sizeof old->folder];
    char to[sizeof from + sizeof DISABLED_PREFIX];
    snprintf(from, sizeof from, "%s/" MODS_FOLDER "/%s", folder, old->folder);
    snprintf(to, sizeof to, "%s/" MODS_FOLDER "/%s%s", folder,
             old->enabled ? DISABLED_PREFIX "_" : "", on);
    struct stat status;
    if (lstat(to, &status) == 0)
        return client_fail(fault, CLIENT_BAD_REQUEST, "cannot rename '%s', since %s exists",
                           old->folder, to);
    if (rename(from, to) != 0)
        return client_fail(fault, CLIENT_FAILED, "cannot rename %s: %s", from, strerror(errno));
    *mod = describe(strrchr(to, '/') + 1);
    return true;
}

bool client_toggle_mod(const char *folder, const char *name, client_mod *mod, client_fault *fault)
{
    client_mods mods;
    if (!client_list_mods(folder, &mods, fault))
        return false;
    const client_mod *old = find_mod(&mods, name);
    bool flipped = old ? flip(folder, old, mod, fault)
                       : client_fail(fault, CLIENT_BAD_REQUEST,
                                     "there is no mod '%s' in %s/" MODS_FOLDER, name, folder);
    client_mods_free(&mods);
    return flipped;
}
