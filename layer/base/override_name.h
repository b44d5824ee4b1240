/* What the name of a file in the override folder means. */
#ifndef LAYER_BASE_OVERRIDE_NAME_H
#define LAYER_BASE_OVERRIDE_NAME_H

#include <shaderc-lite/scl.h>

#define MODS_FOLDER "mods"
#define DISABLED_PREFIX "DISABLED"
/* Temporary overrides, which count while some process holds an flock on the lock. */
#define MARKS_FOLDER ".marks"
#define MARKS_LOCK "lock"
/* HASH.tsv there tells how that override has fared. */
#define STATUS_FOLDER ".status"
/* In a mod, and at the top: the names that runtimes give to the shaders that are overridden there.
 * A row is such a name, the source hash and 3Dmigoto's hash, parted by tabs. */
#define SOURCES_FILE "sources.tsv"

/* Among the files for one shader in one place, a later form wins. */
typedef enum override_form {
    OVERRIDE_CODE,
    OVERRIDE_PAINT,
    OVERRIDE_SKIP,
} override_form;

typedef struct override_name {
    uint64_t hash;
    bool is_migoto;   /* the hash is 3Dmigoto's, and the file is a listing */
    bool is_assembly; /* of SPIR-V */
    override_form form;
    scl_stage stage; /* unknown unless the name says */
    /* Of HASH.ENTRY.EXT, where a module has several entry points. It points into the name. */
    const char *entry;
    size_t entry_length;
} override_name;

/* False for any other name, such as those of an editor's backups. */
bool override_name_parse(const char *name, bool in_mod, override_name *parsed);
/* For a name that was not parsed: what is wrong with it, or NULL if it was not meant as one. */
const char *override_name_hint(const char *name, bool in_mod);

/* Whether a mod, or a folder or file in one, is turned off by its name. */
bool name_is_disabled(const char *name);

#endif
