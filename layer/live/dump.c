/* Writes each shader to the dump folder, and lists it in the folder's index. */
#include "dump.h"

#include "base/files.h"
#include "program.h"
#include "spirv_tools.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define INDEX_HEADING "hash\tstage\tlanguage\tbytes\tname\tpipeline\tpipeline name\n"

enum {
    NAME_SIZE = 128,
    ROW_SIZE = 512,
};

typedef struct dumped_shader {
    table_entry entry;
    scl_stage stage;
    bool written;
    char name[NAME_SIZE];
} dumped_shader;

typedef struct dump {
    pthread_mutex_t lock;
    table shaders;
    table rows; /* hashes of the index's lines, whichever process wrote them */
    int index;  /* -1 until it is opened */
    off_t index_read;
    atomic_bool warned;
} dump;

dump *dump_create(void)
{
    dump *state = calloc(1, sizeof *state);
    if (state) {
        pthread_mutex_init(&state->lock, NULL);
        state->index = -1;
    }
    return state;
}

void dump_destroy(dump *state)
{
    if (state->index >= 0)
        close(state->index);
    table_release(&state->shaders);
    table_release(&state->rows);
    pthread_mutex_destroy(&state->lock);
    free(state);
}

static const char *folder_of(const layer_device *device)
{
    return device->instance->settings.text[SETTING_DUMP_DIR];
}

/* `error` is a value of errno, as the functions below return it. */
static void warn_once(layer_device *device, int error)
{
    if (!error || atomic_exchange(&device->dump->warned, true))
        return;
    char reason[128];
    reporter to = device_reporter(device);
    to.once = DIAG_DUMP_FAILED;
    report_fault(&to, SCL_SEVERITY_WARNING, DIAG_DUMP_FAILED, folder_of(device),
                 "shaders cannot be dumped here: %s", strerror_r(error, reason, sizeof reason));
}

static int write_all(int file, const char *bytes, size_t size)
{
    while (size) {
        ssize_t count = TEMP_FAILURE_RETRY(write(file, bytes, size));
        if (count < 0)
            return errno;
        bytes += count;
        size -= (size_t)count;
    }
    return 0;
}

/* ---- Shaders' files ------------------------------------------------------------------------- */

/* Returns whether the file is still to be written. */
static bool name_file(char path[PATH_MAX], const layer_device *device, const shader *code,
                      const char *extension)
{
    snprintf(path, PATH_MAX, "%s/%016" PRIx64 ".%s", folder_of(device), code->entry.key, extension);
    return access(path, F_OK) != 0;
}

/* The file appears whole or not at all, and the first writer's stays. */
static int write_file(const layer_device *device, const char *path, const void *bytes, size_t size)
{
    char draft[PATH_MAX];
    snprintf(draft, sizeof draft, "%s/.%s.%d.part", folder_of(device), strrchr(path, '/') + 1,
             (int)gettid());
    int file = open(draft, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0666);
    if (file < 0)
        return errno;
    int error = write_all(file, bytes, size);
    if (close(file) != 0 && !error)
        error = errno;
    /* Some file systems have no links. */
    if (!error && link(draft, path) != 0 && errno != EEXIST && rename(draft, path) != 0)
        error = errno;
    unlink(draft);
    return error;
}

static int write_listing(layer_device *device, const shader *code, const char *path)
{
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    scl_options *options = derive_options(device, &scratch);
    if (!options)
        return ENOMEM;
    int error = ENOMEM;
    if (!scl_options_parse(options, "--disassemble")) {
        scl_result *result = scl_compile(code->code, code->size, code->name, options);
        size_t size;
        const char *listing = scl_result_output(result, &size);
        error = listing ? write_file(device, path, listing, size) : 0;
        scl_result_free(result);
    }
    scl_options_free(options);
    return error;
}

static int write_assembly(layer_device *device, const shader *code, const char *path)
{
    reporter to = device_reporter(device);
    companion_output text;
    int error = 0;
    if (spirv_tools_run(&to, COMPANION_DISASSEMBLE, code->code, code->size, &text) == TOOL_DONE)
        error = write_file(device, path, text.bytes, text.size);
    free(text.bytes);
    return error;
}

/* A header, and the NULs that end a string, would only upset editors. In UTF-16, NULs are part of
 * the text. */
static int write_original(const layer_device *device, const shader *code, const char *path)
{
    const char *text = code->code + code->header_size;
    size_t size = code->size - code->header_size;
    size_t length = code->language == SCL_LANGUAGE_GLSL ? strlen(text) : size;
    for (size_t i = length; i < size; i++)
        if (text[i])
            return write_file(device, path, text, size);
    return write_file(device, path, text, length);
}

static int write_forms(layer_device *device, const shader *code, scl_stage stage)
{
    if (!folder_make(folder_of(device)))
        return errno;
    char path[PATH_MAX];
    if (name_file(path, device, code, shader_extension(code, stage))) {
        int error = write_original(device, code, path);
        if (error)
            return error;
    }
    if (code->language == SCL_LANGUAGE_DXBC && name_file(path, device, code, "asm"))
        return write_listing(device, code, path);
    if (code->language == SCL_LANGUAGE_SPIRV && name_file(path, device, code, "spvasm"))
        return write_assembly(device, code, path);
    return 0;
}

/* ---- The index ------------------------------------------------------------------------------ */

static void read_new_rows(dump *state)
{
    char bytes[8 * ROW_SIZE];
    for (ssize_t size; (size = pread(state->index, bytes, sizeof bytes, state->index_read)) > 0;) {
        const char *row = bytes;
        for (const char *end; (end = memchr(row, '\n', (size_t)(bytes + size - row)));
             row = end + 1)
            table_mark(&state->rows, hash_bytes(row, (size_t)(end + 1 - row), 0));
        state->index_read += row == bytes ? size : row - bytes;
    }
}

static int append_row(dump *state, const char *row)
{
    if (table_find(&state->rows, hash_bytes(row, strlen(row), 0)))
        return 0;
    int error = write_all(state->index, row, strlen(row));
    /* Half a row would spoil the next. */
    if (error && ftruncate(state->index, state->index_read) != 0)
        return error;
    read_new_rows(state);
    return error;
}

/* Rows are only ever added, so processes can share the file, and a crash loses nothing. */
static int add_to_index(const layer_device *device, const char *row)
{
    dump *state = device->dump;
    if (table_find(&state->rows, hash_bytes(row, strlen(row), 0)))
        return 0;
    if (state->index < 0) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/index.tsv", folder_of(device));
        if (folder_make(folder_of(device)))
            state->index = open(path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
        if (state->index < 0)
            return errno;
    }
    struct stat status;
    if (fstat(state->index, &status) != 0 || !S_ISREG(status.st_mode))
        return EINVAL;
    flock(state->index, LOCK_EX);
    read_new_rows(state);
    int error = append_row(state, INDEX_HEADING);
    if (!error)
        error = append_row(state, row);
    flock(state->index, LOCK_UN);
    return error;
}

static void copy_name(char copy[NAME_SIZE], const char *name)
{
    snprintf(copy, NAME_SIZE, "%s", name && name[0] ? name : "-");
    text_make_printable(copy);
}

static int list_shader(const layer_device *device, const shader *code, const dumped_shader *known,
                       const dump_user *user)
{
    char user_id[20] = "-";
    char user_name[NAME_SIZE];
    if (user)
        snprintf(user_id, sizeof user_id, "%016" PRIx64, user->id);
    copy_name(user_name, user ? user->name : NULL);
    char row[ROW_SIZE];
    snprintf(row, sizeof row, "%016" PRIx64 "\t%s\t%s\t%zu\t%s\t%s\t%s\n", code->entry.key,
             scl_stage_name(known->stage), language_name(code->language), code->size, known->name,
             user_id, user_name);
    return add_to_index(device, row);
}

static dumped_shader *find_or_add(dump *state, const shader *code)
{
    dumped_shader *known = (dumped_shader *)table_find(&state->shaders, code->entry.key);
    if (known || !(known = POOL_NEW(&state->shaders.memory, dumped_shader, 1)))
        return known;
    *known = (dumped_shader){.entry.key = code->entry.key, .stage = SCL_STAGE_UNKNOWN, .name = "-"};
    table_add(&state->shaders, &known->entry);
    return known;
}

void dump_shader(layer_device *device, const shader *code, scl_stage stage, const char *name,
                 const dump_user *user)
{
    dump *state = device->dump;
    bool is_first = false;
    int error = 0;
    pthread_mutex_lock(&state->lock);
    dumped_shader *known = find_or_add(state, code);
    if (known && name)
        copy_name(known->name, name);
    if (known && stage != SCL_STAGE_UNKNOWN)
        known->stage = stage;
    /* A name alone does not force out a shader whose stage is still to come. */
    bool waits = known && name && known->stage == SCL_STAGE_UNKNOWN;
    if (known && !waits) {
        is_first = !known->written;
        known->written = true;
        if (is_first || name || user)
            error = list_shader(device, code, known, user);
    }
    pthread_mutex_unlock(&state->lock);
    if (is_first)
        warn_once(device, write_forms(device, code, stage));
    warn_once(device, error);
}
