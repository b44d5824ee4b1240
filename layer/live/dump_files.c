/* The files of one shader in the dump. A file appears whole, and is never written again. */
#include "dump_files.h"

#include "base/files.h"
#include "base/spirv_module.h"
#include "decompiler.h"
#include "shaders.h"
#include "translate/program.h"
#include "translate/spirv_tools.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define ENTRY_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

enum {
    LONGEST_ENTRY = 100
};

typedef struct dump_path {
    char text[PATH_MAX];
} dump_path;

/* Returns whether the file is still to be written. `entry` may be "". */
static bool name_file(dump_path *path, const live *state, uint64_t hash, const char *entry,
                      const char *extension)
{
    snprintf(path->text, sizeof path->text, "%s/%016" PRIx64 "%s%s.%s",
             live_folder(state, SETTING_DUMP_DIR), hash, entry[0] ? "." : "", entry, extension);
    return access(path->text, F_OK) != 0;
}

/* ---- What the program gave ------------------------------------------------------------------ */

static int write_listing(const live *state, const shader *code, const char *path, pool *scratch)
{
    scl_options *options = derive_options(state->device, scratch);
    if (!options)
        return ENOMEM;
    scl_options_set_disassemble(options);
    scl_result *result = scl_compile(code->code, code->size, code->name, options);
    size_t size;
    const char *listing = scl_result_output(result, &size);
    int error = listing ? file_write_new(path, listing, size) : 0;
    scl_result_free(result);
    scl_options_free(options);
    return error;
}

/* A header, and the NULs that end a string, would only upset editors. */
static int write_code(const live *state, const shader *code, scl_stage stage, pool *scratch)
{
    const char *bytes = code->code + code->header_size;
    size_t size = code->size - code->header_size;
    size_t length = code->language == SCL_LANGUAGE_GLSL ? strlen(bytes) : size;
    for (size_t i = length; i < size; i++)
        if (bytes[i])
            length = size;
    dump_path path;
    int error = name_file(&path, state, code->hash, "", shader_extension(code, stage))
                    ? file_write_new(path.text, bytes, length)
                    : 0;
    if (!error && code->language == SCL_LANGUAGE_DXBC &&
        name_file(&path, state, code->hash, "", "asm"))
        error = write_listing(state, code, path.text, scratch);
    return error;
}

int dump_original(const live *state, const known_shader *known, const shader *code, scl_stage stage)
{
    if (!folder_make(live_folder(state, SETTING_DUMP_DIR)))
        return errno;
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    const shader *bytecode =
        known->hash != code->hash ? shader_bytecode(known, code, &scratch) : NULL;
    int error = write_code(state, code, stage, &scratch);
    if (!error && bytecode)
        error = write_code(state, bytecode, stage, &scratch);
    pool_release(&scratch);
    return error;
}

/* ---- What is made from that ----------------------------------------------------------------- */

static int write_glsl(const live *state, const dump_path *from, uint64_t hash, scl_stage stage,
                      const char *entry, bool names_entry)
{
    dump_path path;
    if (stage == SCL_STAGE_UNKNOWN ||
        !name_file(&path, state, hash, names_entry ? entry : "", scl_stage_extension(stage)))
        return 0;
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size;
    const char *text = decompile_file(&scratch, from->text, stage, entry, &size);
    int error = text ? file_write_new(path.text, text, size) : ENOMEM;
    pool_release(&scratch);
    return error;
}

/* The name of an entry point is the program's text, and must stay within a file's name. */
static bool suits_file_name(const char *entry)
{
    size_t length = strspn(entry, ENTRY_LETTERS);
    return length && length <= LONGEST_ENTRY && !entry[length];
}

static int write_entry_points(const live *state, const known_shader *known, const dump_path *from)
{
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size = 0;
    const char *bytes = file_read(&scratch, from->text, &size);
    spirv_module in = spirv_open(bytes, bytes ? size : 0);
    /* Under a source hash of DXBC, a file is in Direct3D's terms, which this one is not. */
    uint64_t hash = known->hashes.migoto ? known->entry.key : known->hash;
    int error = 0;
    for (uint32_t at = 0; !error && (at = spirv_next_entry(&in, at));) {
        scl_stage stage = spirv_entry_stage(&in, at);
        const char *entry = spirv_entry_name(&in, at);
        bool is_default = spirv_find_entry(&in, stage, "main") == at;
        if (is_default || suits_file_name(entry))
            error = write_glsl(state, from, hash, stage, entry, !is_default);
    }
    pool_release(&scratch);
    return error;
}

int dump_glsl(const live *state, const known_shader *known, scl_stage stage)
{
    dump_path from;
    if (known->has_bytecode)
        return name_file(&from, state, known->hash, "", "dxbc")
                   ? 0
                   : write_glsl(state, &from, known->hash, stage, "main", false);
    if (known->language != SCL_LANGUAGE_SPIRV ||
        name_file(&from, state, known->entry.key, "", "spv"))
        return 0;
    return write_entry_points(state, known, &from);
}

int dump_assembly(const live *state, const known_shader *known)
{
    static atomic_bool has_used_companion;
    dump_path from;
    dump_path path;
    if (known->language != SCL_LANGUAGE_SPIRV ||
        !name_file(&path, state, known->entry.key, "", "spvasm"))
        return 0;
    name_file(&from, state, known->entry.key, "", "spv");
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size = 0;
    const char *bytes = file_read(&scratch, from.text, &size);
    reporter to = background_reporter(state->device);
    companion_output text = {0};
    int error = 0;
    if (bytes && spirv_tools_run(&to, COMPANION_DISASSEMBLE, bytes, size, &text) == TOOL_DONE)
        error = file_write_new(path.text, text.bytes, text.size);
    if (!atomic_exchange(&has_used_companion, true))
        exit_guard_renew();
    free(text.bytes);
    pool_release(&scratch);
    return error;
}
