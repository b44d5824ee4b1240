/* Keeps what the files of the override folder say. */
#include "overrides.h"

#include "base/files.h"
#include "spirv_tools.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>

#define HEX_DIGITS "0123456789abcdefABCDEF"

enum {
    HASH_DIGITS = 16,
    COLOR_DIGITS = 6,
    MAGENTA = 0xff00ff,
};

typedef struct file_facts {
    char name[32]; /* "" for no file */
    override_form form;
    scl_stage stage;
    struct timespec modified;
    uint64_t stamp; /* differs after any save */
} file_facts;

typedef struct slot {
    table_entry entry;
    const override *current; /* these two are under the lock, and the rest is the scanner's */
    const override *last_good;
    uint64_t stamp;
    file_facts found;
} slot;

typedef struct overrides {
    pthread_mutex_t lock;
    table slots;
    pool memory;
    uint64_t last_serial;
} overrides;

overrides *overrides_create(void)
{
    overrides *state = calloc(1, sizeof *state);
    if (state)
        pthread_mutex_init(&state->lock, NULL);
    return state;
}

void overrides_destroy(overrides *state)
{
    table_release(&state->slots);
    pool_release(&state->memory);
    pthread_mutex_destroy(&state->lock);
    free(state);
}

const override *overrides_find(layer_device *device, const shader *original,
                               const override **last_good)
{
    overrides *state = device->overrides;
    if (!state || !original)
        return NULL;
    pthread_mutex_lock(&state->lock);
    const slot *found = (slot *)table_find(&state->slots, original->entry.key);
    const override *current = found ? found->current : NULL;
    if (last_good)
        *last_good = found ? found->last_good : NULL;
    pthread_mutex_unlock(&state->lock);
    return current;
}

void overrides_mark_good(layer_device *device, const shader *original, const override *good)
{
    overrides *state = device->overrides;
    pthread_mutex_lock(&state->lock);
    slot *found = (slot *)table_find(&state->slots, original->entry.key);
    if (found->current == good)
        found->last_good = good;
    pthread_mutex_unlock(&state->lock);
}

/* ---- Loading a file ------------------------------------------------------------------------- */

static void report_unreadable(const reporter *to, const char *path)
{
    char reason[128];
    report_fault(to, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_UNREADABLE, path, "it cannot be read: %s",
                 strerror_r(errno, reason, sizeof reason));
}

static bool read_color(const reporter *to, const char *text, override *made)
{
    text += strspn(text, " \t\r\n#");
    size_t digits = strspn(text, HEX_DIGITS);
    made->color = digits ? (uint32_t)strtoul(text, NULL, 16) : MAGENTA;
    if ((digits == 0 || digits == COLOR_DIGITS) && !text[digits + strspn(text + digits, " \t\r\n")])
        return true;
    report_fault(to, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INVALID, made->path,
                 "a paint file is empty, or holds a colour such as ff8000");
    return false;
}

/* Drivers crash on faulty SPIR-V, and an edited file is often that. */
static bool check_spirv(const reporter *to, const shader *code)
{
    companion_output finding;
    bool refused = spirv_tools_run(to, COMPANION_VALIDATE_SCALAR, code->code, code->size,
                                   &finding) == TOOL_REFUSED;
    if (refused)
        report_fault(to, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INVALID, code->name, "%s",
                     finding.bytes);
    free(finding.bytes);
    return !refused;
}

static shader *assemble(pool *memory, const reporter *to, const char *path, const char *text,
                        size_t size)
{
    companion_output output;
    tool_outcome outcome = spirv_tools_run(to, COMPANION_ASSEMBLE, text, size, &output);
    shader *code = outcome == TOOL_DONE ? shader_create(memory, output.bytes, output.size) : NULL;
    if (outcome == TOOL_REFUSED) {
        /* The companion's message starts with "line:column: ". */
        char *sentence = output.bytes;
        char place[PATH_MAX];
        int length = (int)strspn(sentence, "0123456789:");
        snprintf(place, sizeof place, "%s:%.*s", path, length ? length - 1 : 0, sentence);
        report_fault(to, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INVALID, place, "%s",
                     sentence + length + (sentence[length] == ' '));
    }
    free(output.bytes);
    return code;
}

static bool read_code(pool *memory, const reporter *to, const file_facts *file, const char *bytes,
                      size_t size, override *made)
{
    bool is_assembly = strcmp(file->name + HASH_DIGITS, ".spvasm") == 0;
    shader *code = is_assembly ? assemble(memory, to, made->path, bytes, size)
                               : shader_create(memory, bytes, size);
    if (!code)
        return false;
    code->name = made->path;
    if (!code->header_size)
        code->stage = file->stage;
    made->code = code;
    return code->language != SCL_LANGUAGE_SPIRV || check_spirv(to, code);
}

static const override *load(overrides *state, const reporter *to, const char *folder,
                            const file_facts *file)
{
    override *made = POOL_NEW(&state->memory, override, 1);
    if (!made || !(made->path = pool_printf(&state->memory, "%s/%s", folder, file->name)))
        return NULL;
    made->serial = ++state->last_serial;
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size;
    const char *bytes = file_read(&scratch, made->path, &size);
    bool sound = bytes != NULL;
    if (!bytes)
        report_unreadable(to, made->path);
    else if (file->form == OVERRIDE_PAINT)
        sound = read_color(to, bytes, made);
    else if (file->form == OVERRIDE_CODE)
        sound = read_code(&state->memory, to, file, bytes, size, made);
    made->form = sound ? file->form : OVERRIDE_BROKEN;
    pool_release(&scratch);
    return made;
}

/* ---- Scanning the folder -------------------------------------------------------------------- */

/* False for any other name, such as those of an editor's backups. */
static bool read_name(const char *name, file_facts *file)
{
    static const struct {
        char extension[8];
        override_form form;
    } forms[] = {
        {"spv", OVERRIDE_CODE},  {"spvasm", OVERRIDE_CODE}, {"dxbc", OVERRIDE_CODE},
        {"asm", OVERRIDE_CODE},  {"glsl", OVERRIDE_CODE},   {"paint", OVERRIDE_PAINT},
        {"skip", OVERRIDE_SKIP},
    };
    if (strspn(name, HEX_DIGITS) != HASH_DIGITS || name[HASH_DIGITS] != '.' ||
        strlen(name) >= sizeof file->name)
        return false;
    *file = (file_facts){.form = OVERRIDE_CODE, .stage = SCL_STAGE_UNKNOWN};
    memcpy(file->name, name, strlen(name));
    const char *extension = name + HASH_DIGITS + 1;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        if (strcmp(extension, forms[i].extension) == 0) {
            file->form = forms[i].form;
            return true;
        }
    }
    for (file->stage = SCL_STAGE_VERTEX; file->stage <= SCL_STAGE_CALLABLE; file->stage++) {
        const char *own = scl_stage_extension(file->stage);
        size_t length = strlen(own);
        if (strncmp(extension, own, length) == 0 &&
            (!extension[length] || strcmp(extension + length, ".glsl") == 0))
            return true;
    }
    return false;
}

/* Skip wins over paint, paint over code, and among code the file that was saved last. */
static bool wins_over(const file_facts *file, const file_facts *rival)
{
    if (!rival->name[0] || file->form != rival->form)
        return !rival->name[0] || file->form > rival->form;
    if (file->modified.tv_sec != rival->modified.tv_sec)
        return file->modified.tv_sec > rival->modified.tv_sec;
    if (file->modified.tv_nsec != rival->modified.tv_nsec)
        return file->modified.tv_nsec > rival->modified.tv_nsec;
    return strcmp(file->name, rival->name) > 0;
}

static void note_file(overrides *state, int folder, const char *name)
{
    file_facts file;
    struct stat status;
    if (!read_name(name, &file) || fstatat(folder, name, &status, 0) != 0)
        return;
    file.modified = status.st_mtim;
    int64_t identity[] = {(int64_t)status.st_ino, status.st_size,        status.st_mtim.tv_sec,
                          status.st_mtim.tv_nsec, status.st_ctim.tv_sec, status.st_ctim.tv_nsec};
    file.stamp = hash_bytes(identity, sizeof identity, hash_bytes(name, strlen(name), 0)) | 1;

    uint64_t hash = strtoull(name, NULL, 16);
    slot *owner = (slot *)table_find(&state->slots, hash);
    if (!owner && (owner = POOL_NEW(&state->memory, slot, 1))) {
        owner->entry.key = hash;
        pthread_mutex_lock(&state->lock);
        table_add(&state->slots, &owner->entry);
        pthread_mutex_unlock(&state->lock);
    }
    if (owner && wins_over(&file, &owner->found))
        owner->found = file;
}

bool overrides_scan(layer_device *device, const reporter *to)
{
    overrides *state = device->overrides;
    const char *path = device->instance->settings.text[SETTING_OVERRIDE_DIR];
    DIR *folder = opendir(path);
    if (folder) {
        for (const struct dirent *file; (file = readdir(folder));)
            note_file(state, dirfd(folder), file->d_name);
        closedir(folder);
    } else if (errno != ENOENT || !device->watcher) {
        reporter once = *to;
        once.once = DIAG_OVERRIDE_UNREADABLE;
        report_unreadable(&once, path);
        return false;
    }
    bool changed = false;
    for (slot *each = NULL; (each = (slot *)table_next(&state->slots, (table_entry *)each));) {
        file_facts file = each->found;
        each->found = (file_facts){0};
        if (file.stamp == each->stamp)
            continue;
        const override *current = file.name[0] ? load(state, to, path, &file) : NULL;
        each->stamp = file.stamp;
        changed = true;
        pthread_mutex_lock(&state->lock);
        each->current = current;
        if (!current)
            each->last_good = NULL;
        pthread_mutex_unlock(&state->lock);
    }
    return changed;
}
