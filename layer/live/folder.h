/* Lists the override folder and its mods. It reads names, and opens no shader. */
#ifndef LAYER_LIVE_FOLDER_H
#define LAYER_LIVE_FOLDER_H

#include "base/override_name.h"
#include "known_shader.h"

/* From the weakest to the strongest. */
typedef enum place_kind {
    PLACE_MOD,
    PLACE_TOP,
    PLACE_MARKS,
} place_kind;

typedef struct place {
    struct place *next;
    place_kind kind;
    const char *name; /* of a mod */
    const char *path;
} place;

typedef struct listed_file {
    table_entry entry;        /* only the first for each hash is in the table */
    struct listed_file *twin; /* the next with that hash */
    struct listed_file *next; /* of all */
    override_name name;
    const char *path;
    const place *where;
    const char *hint; /* unless NULL, it is no override, and this says why */
    /* These are set when the file is first needed. */
    bool is_needed;
    uint64_t stamp; /* 0 if it was gone by then, or is a link to nothing */
    int64_t modified;
} listed_file;

/* A row of a sources.tsv. */
typedef struct recorded_source {
    table_entry entry; /* the key is the hash of the runtime's name for the shader */
    source_hashes hashes;
    char initial; /* of that name */
} recorded_source;

typedef struct listing {
    pool memory;
    table by_hash;
    listed_file *files;
    place *places;
    table sources;         /* of recorded_source */
    uint64_t digest;       /* differs when any of that does */
    int error;             /* why the folder could not be read, or 0 */
    const char *too_large; /* the mod or the folder that passed a limit, or NULL */
} listing;

typedef struct folder_request {
    const char *path;
    bool has_marks;
    /* May be NULL. Is told of each folder before it is read. */
    void (*entering)(void *user, const char *path);
    void *user;
} folder_request;

/* NULL when memory runs out. */
listing *folder_list(const folder_request *request);
void listing_free(listing *found);
/* Zeros if no sources.tsv has that name. */
source_hashes listing_source(listing *found, const char *runtime_name);

/* A number that differs after any save, or 0 if there is no such file. `modified` may be NULL. */
uint64_t file_stamp(const char *path, int64_t *modified);
/* Whether the path, with its links followed, names something inside that folder. */
bool path_is_inside(const char *path, const char *folder);

#endif
