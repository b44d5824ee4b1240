/* #include: finding, reading and entering a file. */
#include "glsl/preprocessor/includes.h"

#include "base/encoding.h"
#include "glsl/preprocessor/directives.h"
#include "glsl/preprocessor/expansion.h"
#include "glsl/preprocessor/lexer.h"
#include "glsl/preprocessor/locations.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    /* Looking for a file takes time however small it is, so each look counts as this many bytes. */
    SEARCH_COST = 2048
};

typedef struct request {
    const char *path;
    bool is_angled;
    source_location location;
    const char *name; /* of what was found */
} request;

static void charge_bytes(preprocessor *pp, const request *wanted, uint64_t size)
{
    if (size > LIMIT_INPUT_BYTES - pp->included_bytes)
        diag_limit(pp->ctx, wanted->location, "included bytes", LIMIT_INPUT_BYTES);
    pp->included_bytes += (size_t)size;
}

/* Where the file with this identity is kept; it holds NULL the first time. */
static source_file **known_file(preprocessor *pp, const char *identity)
{
    uint32_t index = string_table_intern(pp->memory, &pp->file_identities, identity);
    if (index == pp->included_files.count)
        VECTOR_PUSH(pp->memory, &pp->included_files, NULL);
    return &pp->included_files.items[index];
}

static source_file *add_file(preprocessor *pp, const request *wanted, const char *text, size_t size)
{
    source_decode(pp->memory, &text, &size);
    VECTOR_PUSH(pp->memory, &pp->ctx->dependencies, wanted->name);
    return file_create(pp, text, size, wanted->name);
}

static const char *includer_name(const preprocessor *pp)
{
    return pp->inclusions.items[pp->input.inclusion].file->name;
}

static source_file *ask_callback(preprocessor *pp, request *wanted)
{
    const options *settings = &pp->ctx->options;
    charge_bytes(pp, wanted, SEARCH_COST);
    scl_include found = {0};
    if (!settings->include_callback(settings->include_user, wanted->path, wanted->is_angled,
                                    includer_name(pp), &found))
        return NULL;
    wanted->name =
        found.name ? arena_string(pp->memory, found.name, strlen(found.name)) : wanted->path;
    source_file **file = known_file(pp, wanted->name);
    charge_bytes(pp, wanted, *file ? (*file)->size : found.size);
    if (!*file)
        *file = add_file(pp, wanted, found.text, found.size);
    return *file;
}

/* Nothing here allocates, since running out of memory would leave the file open. */
static bool read_whole(const char *path, char *bytes, size_t size)
{
    int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
    if (descriptor < 0)
        return false;
    while (size) {
        ssize_t count = read(descriptor, bytes, size);
        if (count < 0 && errno == EINTR)
            continue;
        if (count <= 0)
            break;
        bytes += count;
        size -= (size_t)count;
    }
    close(descriptor);
    return size == 0;
}

/* Links and ".." are resolved first, so that neither leads out. */
static bool is_inside_folders(preprocessor *pp, const char *path)
{
    char real_path[PATH_MAX];
    char real_folder[PATH_MAX];
    if (!realpath(path, real_path))
        return false;
    FOR_EACH(folder, &pp->ctx->options.include_folders) {
        if (!realpath(*folder, real_folder))
            continue;
        size_t length = strcmp(real_folder, "/") == 0 ? 0 : strlen(real_folder);
        if (strncmp(real_path, real_folder, length) == 0 && real_path[length] == '/')
            return true;
    }
    return false;
}

static source_file *try_folder(preprocessor *pp, request *wanted, const char *folder, size_t length)
{
    charge_bytes(pp, wanted, SEARCH_COST + length + strlen(wanted->path));
    bool needs_slash = length && folder[length - 1] != '/';
    const char *path = arena_printf(pp->memory, "%.*s%s%s", (int)length, folder,
                                    needs_slash ? "/" : "", wanted->path);
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) ||
        (pp->ctx->options.confine_includes && !is_inside_folders(pp, path)))
        return NULL;
    wanted->name = path;
    charge_bytes(pp, wanted, (uint64_t)status.st_size);
    source_file **file =
        known_file(pp, arena_printf(pp->memory, "%llx:%llx", (unsigned long long)status.st_dev,
                                    (unsigned long long)status.st_ino));
    if (*file)
        return *file;

    size_t size = (size_t)status.st_size;
    VECTOR(char) bytes = {0};
    VECTOR_RESERVE(pp->memory, &bytes, size);
    if (!read_whole(path, bytes.items, size))
        diag_fatal(pp->ctx, DIAG_INCLUDE_NOT_FOUND, wanted->location, "cannot read '%s'", path);
    *file = add_file(pp, wanted, bytes.items, size);
    VECTOR_RELEASE(pp->memory, &bytes);
    return *file;
}

static source_file *search_folders(preprocessor *pp, request *wanted)
{
    const options *settings = &pp->ctx->options;
    if (wanted->path[0] == '/')
        return try_folder(pp, wanted, "", 0);
    source_file *file = NULL;
    if (!wanted->is_angled && (!settings->confine_includes || pp->suspended.count)) {
        const char *includer = includer_name(pp);
        const char *slash = strrchr(includer, '/');
        file = try_folder(pp, wanted, includer, slash ? (size_t)(slash + 1 - includer) : 0);
    }
    for (uint32_t i = 0; !file && i < settings->include_folders.count; i++) {
        const char *folder = settings->include_folders.items[i];
        file = try_folder(pp, wanted, folder, strlen(folder));
    }
    return file;
}

/* The path is taken as it is written, unless a macro gives it. */
static bool read_request(preprocessor *pp, request *wanted)
{
    lex_skip_space(pp);
    const char *text = pp->input.cursor;
    *wanted = (request){.is_angled = *text == '<', .location = location_of(pp, text)};
    size_t length =
        *text == '<' || *text == '"' ? strcspn(text + 1, *text == '<' ? ">\n" : "\"\n") : 0;
    if (length && text[length + 1] && text[length + 1] != '\n') {
        pp->input.cursor += length + 2;
    } else {
        token path = next_expanded(pp);
        if (path.kind != RAW_STRING || name_of(pp, path)->length == 2) {
            directive_expected(pp, path, "a path in quotes or angle brackets");
            return false;
        }
        drop_pending(pp);
        text = name_of(pp, path)->text;
        length = name_of(pp, path)->length - 2U;
    }
    wanted->path = arena_string(pp->memory, text + 1, length);
    directive_end(pp);
    lex_skip_line(pp);
    return true;
}

/* Shaders written on Windows part folders with backslashes. */
static const char *with_slashes(preprocessor *pp, const char *path)
{
    char *copy = arena_string(pp->memory, path, strlen(path));
    for (char *at = copy; (at = strchr(at, '\\'));)
        *at = '/';
    return copy;
}

static const reader *open_reader(const preprocessor *pp, uint32_t depth)
{
    return depth < pp->suspended.count ? &pp->suspended.items[depth] : &pp->input;
}

static const source_file *open_file(const preprocessor *pp, uint32_t depth)
{
    return pp->inclusions.items[open_reader(pp, depth)->inclusion].file;
}

/* The shader itself was not read from disk, so it is known only by its text. */
static bool is_same_file(const source_file *first, const source_file *second)
{
    return first == second || (first->written_size == second->written_size &&
                               memcmp(first->written, second->written, first->written_size) == 0);
}

/* What the later rounds reported only follows from the cycle, and is dropped. */
static _Noreturn void report_cycle(preprocessor *pp, const source_file *file,
                                   source_location closing)
{
    for (uint32_t outer = pp->suspended.count; outer-- != 0;)
        for (uint32_t inner = outer + 1; inner <= pp->suspended.count; inner++)
            if (is_same_file(open_file(pp, outer), open_file(pp, inner)))
                file = open_file(pp, outer);
    uint32_t depth = 0;
    while (!is_same_file(open_file(pp, depth), file))
        depth++;
    text_buffer cycle = {.memory = pp->memory};
    do
        text_printf(&cycle, "%s -> ", open_file(pp, depth++)->name);
    while (depth <= pp->suspended.count && !is_same_file(open_file(pp, depth), file));
    if (depth <= pp->suspended.count) {
        closing = pp->inclusions.items[open_reader(pp, depth)->inclusion].directive;
        pp->ctx->diagnostics.count = open_reader(pp, depth)->earlier_diagnostics;
    }
    diag_fatal(pp->ctx, DIAG_INCLUDE_CYCLE, closing,
               "this includes a file inside itself (%s%s); add '#pragma once' or a guard",
               text_string(&cycle), file->name);
}

/* A file may include itself while its macros change, as with a guard. */
static void check_cycle(preprocessor *pp, const source_file *file, source_location location)
{
    for (uint32_t depth = 0; depth <= pp->suspended.count; depth++)
        if (open_file(pp, depth) == file &&
            (open_reader(pp, depth)->earlier_macro_changes == pp->macro_changes ||
             pp->suspended.count >= LIMIT_INCLUDE_DEPTH))
            report_cycle(pp, file, location);
}

void include_run(preprocessor *pp)
{
    request wanted;
    if (!read_request(pp, &wanted))
        return;
    const options *settings = &pp->ctx->options;
    if (!settings->include_callback)
        wanted.path = with_slashes(pp, wanted.path);
    source_file *file =
        settings->include_callback ? ask_callback(pp, &wanted) : search_folders(pp, &wanted);
    if (!file)
        diag_fatal(pp->ctx, DIAG_INCLUDE_NOT_FOUND, wanted.location, "cannot find '%s'%s",
                   wanted.path,
                   settings->include_callback   ? ""
                   : settings->confine_includes ? " inside the folders that includes may come from"
                                                : "; name its folder with -I");
    if (file->once)
        return;
    check_cycle(pp, file, wanted.location);
    if (pp->suspended.count >= LIMIT_INCLUDE_DEPTH)
        diag_limit(pp->ctx, wanted.location, "files included by one another", LIMIT_INCLUDE_DEPTH);
    file_enter(pp, file, wanted.location);
}
