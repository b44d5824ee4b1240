/* One saved state of one override's file. */
#ifndef LAYER_LIVE_OVERRIDE_FILE_H
#define LAYER_LIVE_OVERRIDE_FILE_H

#include "folder.h"
#include "translate/findings.h"

typedef struct included_file {
    struct included_file *next;
    uint64_t stamp;
    char path[];
} included_file;

/* It lives as long as the device, and only its atomic members change. */
typedef struct override {
    pool memory;
    override_form form;
    uint64_t serial; /* from 1; a later save has a higher one */
    uint64_t hash;   /* that its name holds */
    uint64_t digest; /* of its bytes */
    const char *path;
    const char *name; /* the path, made printable */
    place where;
    const shader *code;
    uint32_t color;  /* 0xRRGGBB, for paint */
    findings faults; /* unless it is empty, the file cannot be used */

    included_file *_Atomic includes;
    _Atomic(const char *) invalidity; /* of SPIR-V: NULL until it is known, and "" for none */
    _Atomic uint64_t status_written;
    atomic_bool is_recorded; /* in its place's sources.tsv */
} override;

/* NULL when memory runs out. `to` hears only that the companion is missing. */
override *override_load(const listed_file *file, uint64_t serial, const reporter *to);
void override_free(override *loaded);

/* One compile of a file in a mod, whose #include reaches that mod and nothing else. */
typedef struct mod_includer {
    override *compiled;
    pool *scratch;
} mod_includer;

bool mod_include(void *includer, const char *path, bool angled, const char *from,
                 scl_include *include);
/* Whether a file that it has included, or looked for, has changed since. */
bool override_includes_changed(const override *loaded);

#endif
