/* Which paths of the edit folder are shaders' files. */
#include "shader_file.h"

#include "base/table.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static bool starts_with(const char *path, const char *start)
{
    return strncmp(path, start, strlen(start)) == 0;
}

static bool is_just_in(const shader_file *file, const char *folder)
{
    return starts_with(file->path, folder) && file->name == file->path + strlen(folder);
}

/* Hidden folders, such as a mod's .git, are no part of it. */
static bool is_in_a_mod(const shader_file *file)
{
    return starts_with(file->path, MODS_FOLDER "/") && !is_just_in(file, MODS_FOLDER "/") &&
           !strstr(file->path, "/.") && !strstr(file->path, "//");
}

bool shader_file_parse(const char *path, shader_file *file)
{
    const char *slash = strrchr(path, '/');
    *file = (shader_file){.path = path, .name = slash ? slash + 1 : path, .place = PLACE_TOP};
    if (is_just_in(file, DUMP_FOLDER "/"))
        file->place = PLACE_DUMP;
    else if (is_just_in(file, MARKS_FOLDER "/"))
        file->place = PLACE_MARKS;
    else if (is_in_a_mod(file))
        file->place = PLACE_MOD;
    else if (slash)
        return false;
    return override_name_parse(file->name, file->place == PLACE_MOD, &file->meaning) &&
           (file->place != PLACE_MARKS || file->meaning.form != OVERRIDE_CODE);
}

const char *shader_file_kind(const shader_file *file)
{
    const char *extension = strrchr(file->name, '.') + 1;
    if (file->meaning.form != OVERRIDE_CODE)
        return file->meaning.form == OVERRIDE_PAINT ? "paint" : "skip";
    if (file->meaning.is_assembly)
        return "assembly";
    if (file->meaning.is_migoto || strcmp(extension, "asm") == 0)
        return "listing";
    return strcmp(extension, "spv") == 0 || strcmp(extension, "dxbc") == 0 ? "binary" : "glsl";
}

hash_text hash_as_text(uint64_t hash)
{
    hash_text text;
    snprintf(text.digits, sizeof text.digits, "%016" PRIx64, hash);
    return text;
}

hash_text version_of(const void *bytes, size_t size)
{
    return hash_as_text(hash_bytes(bytes, size, 0));
}
