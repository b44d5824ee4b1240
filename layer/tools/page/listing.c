/* The requests that list what the edit folder holds. */
#include "base/pool.h"
#include "reports.h"
#include "routes.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    DEEPEST_FOLDER = 16,
    MOST_ENTRIES = 50000,
};

typedef struct walk {
    const char *root;
    json_t *files;
    size_t entries;
    bool truncated;
} walk;

static json_t *stamp_json(const struct stat *status)
{
    return json_sprintf("%llx-%llx-%llx.%lx", (unsigned long long)status->st_ino,
                        (unsigned long long)status->st_size,
                        (unsigned long long)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
}

/* A link is listed too: the layer may follow it, and opening it says why the page does not. */
static void add_file(json_t *files, const char *path, const struct stat *status)
{
    shader_file file;
    if (!shader_file_parse(path, &file))
        return;
    double modified = (double)status->st_mtim.tv_sec + (double)status->st_mtim.tv_nsec / 1e9;
    json_array_append_new(files, json_pack("{so ss ss sf so}", "path", client_text_json(path),
                                           "hash", hash_as_text(file.meaning.hash).digits, "kind",
                                           shader_file_kind(&file), "modified", modified, "stamp",
                                           stamp_json(status)));
}

/* `depth` is 1 in the folder of mods, and more inside a mod. At 0, no folder is entered. */
static void add_folder(walk *state, const char *folder, int depth)
{
    DIR *entries = beneath_open_folder(state->root, folder);
    if (!entries)
        return;
    for (const struct dirent *each; (each = readdir(entries));) {
        if (depth && (++state->entries > MOST_ENTRIES || depth > DEEPEST_FOLDER)) {
            state->truncated = true;
            break;
        }
        char path[PATH_MAX];
        struct stat status;
        if (each->d_name[0] == '.' || (depth > 1 && name_is_disabled(each->d_name)) ||
            snprintf(path, sizeof path, "%s%s%s", folder, *folder ? "/" : "", each->d_name) >=
                (int)sizeof path ||
            fstatat(dirfd(entries), each->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            continue;
        if (!S_ISDIR(status.st_mode))
            add_file(state->files, path, &status);
        else if (depth)
            add_folder(state, path, depth + 1);
    }
    closedir(entries);
}

reply answer_folder(page *server, const request *asked)
{
    (void)asked;
    struct stat index;
    bool has_index = beneath_stat(server->folder, INDEX_FILE, &index);
    client_mods mods;
    client_fault fault;
    if (!client_list_mods(server->folder, &mods, &fault))
        return reply_client_fault(&fault);
    walk state = {.root = server->folder, .files = json_array()};
    add_folder(&state, "", 0);
    add_folder(&state, MARKS_FOLDER, 0);
    add_folder(&state, MODS_FOLDER, 1);
    json_t *folder = json_pack(
        "{so sb so so so sb so}", "path", client_text_json(server->folder), "can_start",
        server->game.words && !command_is_running(&server->game), "index_stamp",
        has_index ? stamp_json(&index) : json_string(""), "mods", client_mods_json(&mods), "files",
        state.files, "truncated", state.truncated, "reports", reports_by_layer(server->folder));
    client_mods_free(&mods);
    return reply_json(folder);
}

static void add_original(json_t *files, const char *root, const char *hash, const char *extension)
{
    char path[64];
    struct stat status;
    snprintf(path, sizeof path, DUMP_FOLDER "/%s.%s", hash, extension);
    if (beneath_stat(root, path, &status))
        add_file(files, path, &status);
}

/* A dump has many thousands of files, so the few possible names are tried instead. */
reply answer_originals(page *server, const request *asked)
{
    static const char *const extensions[] = {"glsl", "asm", "spvasm"};
    const char *hash = argument(asked, "hash");
    if (strlen(hash) != 16 || strspn(hash, "0123456789abcdef") != 16)
        return reply_refusal(HTTP_BAD_REQUEST, "a hash is 16 hex digits");
    json_t *files = json_array();
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++)
        add_original(files, server->folder, hash, scl_stage_extension(stage));
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        add_original(files, server->folder, hash, extensions[i]);
    return reply_json(files);
}
