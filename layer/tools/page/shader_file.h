/* Which paths of the edit folder are shaders' files, the only ones that a request may name. */
#ifndef LAYER_TOOLS_PAGE_SHADER_FILE_H
#define LAYER_TOOLS_PAGE_SHADER_FILE_H

#include "base/override_name.h"
#include "beneath.h"

#define DUMP_FOLDER "dump"
#define INDEX_FILE DUMP_FOLDER "/index.tsv"

enum {
    LARGEST_SHADER_MIB = 16,
    LARGEST_SHADER = LARGEST_SHADER_MIB << 20,
};

typedef enum file_place {
    PLACE_TOP,
    PLACE_MOD,
    PLACE_MARKS,
    PLACE_DUMP,
} file_place;

typedef struct shader_file {
    const char *path;
    const char *name; /* the last part of the path */
    file_place place;
    override_name meaning;
} shader_file;

typedef struct hash_text {
    char digits[17];
} hash_text;

/* Looks at the path alone, which `file` then points into. */
bool shader_file_parse(const char *path, shader_file *file);
/* "glsl", "listing", "assembly", "binary", "paint" or "skip". */
const char *shader_file_kind(const shader_file *file);

hash_text hash_as_text(uint64_t hash);
/* Names these bytes as the layer's reports do. */
hash_text version_of(const void *bytes, size_t size);

#endif
