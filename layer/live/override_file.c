/* One saved state of one override's file. */
#include "override_file.h"

#include "base/files.h"
#include "translate/spirv_tools.h"

#include <errno.h>
#include <stdlib.h>

enum {
    COLOR_DIGITS = 6,
    MAGENTA = 0xff00ff,
};

static suspect suspect_of(override *made)
{
    return (suspect){&made->faults, 0, made->name};
}

static void read_color(override *made, const char *text)
{
    text += strspn(text, " \t\r\n#\xef\xbb\xbf");
    size_t digits = strspn(text, "0123456789abcdefABCDEF");
    made->color = digits ? (uint32_t)strtoul(text, NULL, 16) : MAGENTA;
    suspect about = suspect_of(made);
    if ((digits != 0 && digits != COLOR_DIGITS) || text[digits + strspn(text + digits, " \t\r\n")])
        FOUND_ERROR(&about, DIAG_OVERRIDE_INVALID, 0,
                    "a paint file is empty, or holds a colour such as ff8000");
}

static void keep_code(override *made, const void *bytes, size_t size, scl_stage stage)
{
    const void *copy = pool_copy(&made->memory, bytes, size);
    shader *code = copy ? shader_describe(&made->memory, copy, size) : NULL;
    if (!code)
        return;
    code->name = made->name;
    if (!code->header_size)
        code->stage = stage;
    made->code = code;
}

/* The companion's message starts with "line:column: ". */
static void refuse_assembly(override *made, const char *message)
{
    char *sentence;
    unsigned long line = strtoul(message, &sentence, 10);
    unsigned long column = strtoul(sentence + (*sentence == ':'), &sentence, 10);
    suspect about = {&made->faults, 0,
                     pool_printf(&made->memory, "%s:%lu:%lu", made->name, line, column)};
    finding *added = about.name ? findings_add(&about, SCL_SEVERITY_ERROR, DIAG_OVERRIDE_INVALID, 0,
                                               "%s", sentence + strspn(sentence, ": "))
                                : NULL;
    if (added) {
        added->said.name = made->name;
        added->said.line = (uint32_t)line;
        added->said.column = (uint32_t)column;
    }
}

static void assemble(override *made, const char *text, size_t size, const reporter *to)
{
    companion_output output;
    tool_outcome outcome = spirv_tools_run(to, COMPANION_ASSEMBLE, text, size, &output);
    suspect about = suspect_of(made);
    if (outcome == TOOL_DONE)
        keep_code(made, output.bytes, output.size, SCL_STAGE_UNKNOWN);
    else if (outcome == TOOL_REFUSED)
        refuse_assembly(made, output.bytes);
    else
        FOUND_ERROR(&about, DIAG_OVERRIDE_INVALID, 0,
                    "SPIR-V assembly needs the SPIRV-Tools companion");
    free(output.bytes);
}

static void read_content(override *made, const listed_file *file, const reporter *to)
{
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size;
    const char *bytes = file_read(&scratch, file->path, &size);
    char reason[128];
    suspect about = suspect_of(made);
    if (!bytes)
        findings_add(&about, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_UNREADABLE, 0,
                     "it cannot be read: %s", strerror_r(errno, reason, sizeof reason));
    else if (made->form == OVERRIDE_PAINT)
        read_color(made, bytes);
    else if (file->name.is_assembly)
        assemble(made, bytes, size, to);
    else if (made->form == OVERRIDE_CODE)
        keep_code(made, bytes, size, file->name.stage);
    made->digest = bytes ? hash_bytes(bytes, size, 0) : 0;
    made->memory.ran_out |= scratch.ran_out;
    pool_release(&scratch);
}

override *override_load(const listed_file *file, uint64_t serial, const reporter *to)
{
    override *made = calloc(1, sizeof *made);
    if (!made)
        return NULL;
    pool *memory = &made->memory;
    char *name = pool_copy_string(memory, file->path);
    made->form = file->name.form;
    made->serial = serial;
    made->hash = file->name.hash;
    made->path = pool_copy_string(memory, file->path);
    made->name = name;
    made->where = (place){NULL, file->where->kind, pool_copy_string(memory, file->where->name),
                          pool_copy_string(memory, file->where->path)};
    made->faults.memory = memory;
    if (!memory->ran_out) {
        text_make_printable(name);
        read_content(made, file, to);
    }
    if (!memory->ran_out)
        return made;
    override_free(made);
    return NULL;
}

void override_free(override *loaded)
{
    for (included_file *each = loaded->includes, *next; each; each = next) {
        next = each->next;
        free(each);
    }
    const char *invalidity = loaded->invalidity;
    if (invalidity && invalidity[0])
        free((char *)invalidity);
    pool_release(&loaded->memory);
    free(loaded);
}

/* ---- Includes ------------------------------------------------------------------------------- */

static void note_include(override *compiled, const char *path)
{
    included_file *first = atomic_load(&compiled->includes);
    for (const included_file *each = first; each; each = each->next)
        if (strcmp(each->path, path) == 0)
            return;
    size_t size = strlen(path) + 1;
    included_file *added = malloc(sizeof *added + size);
    if (!added)
        return;
    added->next = first;
    added->stamp = file_stamp(memcpy(added->path, path, size), NULL);
    while (!atomic_compare_exchange_weak(&compiled->includes, &added->next, added))
        continue;
}

static bool try_include(const mod_includer *work, const char *path, scl_include *include)
{
    if (!path)
        return false;
    note_include(work->compiled, path);
    include->name = path;
    include->text = path_is_inside(path, work->compiled->where.path)
                        ? file_read(work->scratch, path, &include->size)
                        : NULL;
    return include->text != NULL;
}

bool mod_include(void *includer, const char *path, bool angled, const char *from,
                 scl_include *include)
{
    const mod_includer *work = includer;
    if (strcmp(from, work->compiled->name) == 0)
        from = work->compiled->path;
    const char *slash = strrchr(from, '/');
    return (!angled && slash &&
            try_include(work,
                        pool_printf(work->scratch, "%.*s/%s", (int)(slash - from), from, path),
                        include)) ||
           try_include(work, pool_printf(work->scratch, "%s/%s", work->compiled->where.path, path),
                       include);
}

bool override_includes_changed(const override *loaded)
{
    for (const included_file *each = atomic_load(&loaded->includes); each; each = each->next)
        if (file_stamp(each->path, NULL) != each->stamp)
            return true;
    return false;
}
