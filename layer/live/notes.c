/* What the layer notes in a watched folder. */
#include "notes.h"

#include "base/files.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    MOST_STATUS_ROWS = 200
};

/* ---- Status --------------------------------------------------------------------------------- */

static const char *relative_to(const char *folder, const char *path)
{
    size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

static void print_cell(FILE *out, const char *text, char end)
{
    for (; *text; text++)
        fputc((unsigned char)*text < ' ' ? ' ' : *text, out);
    fputc(end, out);
}

/* The low two bits tell which outcomes have been written since the folder last changed. */
static bool is_news(const live *state, override *tried, bool applied)
{
    uint64_t save = (uint64_t)atomic_load(&state->saves) << 2;
    uint64_t bit = applied ? 1 : 2;
    uint64_t old = atomic_load(&tried->status_written);
    uint64_t written = (old & ~UINT64_C(3)) == save ? old : save;
    return !(written & bit) &&
           atomic_compare_exchange_strong(&tried->status_written, &old, written | bit);
}

void note_status(const live *state, override *tried, bool applied, const findings *found)
{
    if (!state->watcher || tried->where.kind == PLACE_MARKS || !is_news(state, tried, applied))
        return;
    const char *folder = live_folder(state, SETTING_OVERRIDE_DIR);
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    if (!out)
        return;
    fputs(applied ? "applied\t" : "refused\t", out);
    print_cell(out, relative_to(folder, tried->path), '\t');
    fprintf(out, "%016" PRIx64 "\n", tried->digest);
    const finding *each = found->first;
    for (size_t i = 0; each && i < MOST_STATUS_ROWS; i++, each = each->next) {
        const scl_diagnostic *said = &each->said;
        fprintf(out, "%s\t%u\t%u\tSCL-%04u\t",
                said->severity == SCL_SEVERITY_ERROR ? "error" : "warning", said->line,
                said->column, said->number);
        print_cell(out, relative_to(folder, said->name), '\t');
        print_cell(out, said->message, '\n');
    }
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" STATUS_FOLDER, folder);
    /* If the folder itself has gone, it is not made again. */
    mkdir(path, 0777);
    snprintf(path, sizeof path, "%s/" STATUS_FOLDER "/%016" PRIx64 ".tsv", folder, tried->hash);
    if (fclose(out) == 0)
        file_replace(path, text, size);
    free(text);
}

void notes_tidy(const live *state, listing *listed)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/" STATUS_FOLDER, live_folder(state, SETTING_OVERRIDE_DIR));
    DIR *folder = opendir(path);
    if (!folder)
        return;
    for (const struct dirent *item; (item = readdir(folder));) {
        char *rest;
        uint64_t hash = strtoull(item->d_name, &rest, 16);
        if (rest == item->d_name + 16 && strcmp(rest, ".tsv") == 0 &&
            !table_find(&listed->by_hash, hash))
            unlinkat(dirfd(folder), item->d_name, 0);
    }
    closedir(folder);
}

/* ---- Sources -------------------------------------------------------------------------------- */

/* Every runtime's name is noted, since the mod may be played under any. */
void note_source(const live *state, override *used, const known_shader *known,
                 const shader *bytecode)
{
    if (!state->watcher || used->where.kind == PLACE_MARKS ||
        atomic_exchange(&used->is_recorded, true))
        return;
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    const char *path = pool_printf(&scratch, "%s/" SOURCES_FILE, used->where.path);
    int file =
        path ? open(path, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC, 0666)
             : -1;
    size_t size = 0;
    const char *old = file >= 0 ? file_read(&scratch, path, &size) : NULL;
    char names[RUNTIME_SOURCE_NAMES][RUNTIME_NAME_BYTES];
    size_t count = old ? runtime_source_names(bytecode->code, bytecode->size, names) : 0;
    const char *start = count && size && old[size - 1] != '\n' ? "\n" : "";
    for (size_t i = 0; i < count; i++) {
        const char *row =
            strstr(old, names[i])
                ? NULL
                : pool_printf(&scratch, "%s%s\t%016" PRIx64 "\t%016" PRIx64 "\n", start, names[i],
                              known->hashes.source, known->hashes.migoto);
        if (row && file_write_all(file, row, strlen(row)) == 0)
            start = "";
    }
    if (file >= 0)
        close(file);
    pool_release(&scratch);
}
