/* Says which file of the override folder replaces a shader, and loads a file when it is needed. */
#include "overrides.h"

#include "base/spirv_module.h"
#include "translate/program.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_HINTS = 20 /* for one scan */
};

/* Each state of a file that has been loaded. The last is in the table, under its path's hash. */
typedef struct loaded_file {
    table_entry entry;
    struct loaded_file *older; /* of all files */
    uint64_t stamp;            /* 0 once something that it includes has changed */
    override *content;
    bool is_stage_known;
    scl_stage stage;
} loaded_file;

typedef struct good_code {
    table_entry entry;
    override *content;
} good_code;

typedef struct overrides {
    live *owner;
    /* It guards all below. The scanner alone sets `listed`, and so reads it with no lock. */
    pthread_mutex_t lock;
    listing *listed;
    table loaded;
    loaded_file *newest;
    table last_good;
    uint64_t last_serial;
    table hinted; /* the scanner's */
} overrides;

overrides *overrides_create(live *owner)
{
    overrides *state = calloc(1, sizeof *state);
    if (state) {
        state->owner = owner;
        pthread_mutex_init(&state->lock, NULL);
    }
    return state;
}

void overrides_destroy(overrides *state)
{
    for (const loaded_file *each = state->newest; each; each = each->older)
        override_free(each->content);
    listing_free(state->listed);
    table_release(&state->loaded);
    table_release(&state->last_good);
    table_release(&state->hinted);
    pthread_mutex_destroy(&state->lock);
    free(state);
}

/* ---- Scanning ------------------------------------------------------------------------------- */

static void complain_of_listing(overrides *state, const listing *found, const reporter *to)
{
    reporter once = reporter_once(to, DIAG_OVERRIDE_UNREADABLE);
    char reason[128];
    /* A watched folder may be made later. */
    if (found->error && (found->error != ENOENT || !state->owner->watcher))
        report_fault(&once, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_UNREADABLE,
                     live_folder(state->owner, SETTING_OVERRIDE_DIR), "it cannot be read: %s",
                     strerror_r(found->error, reason, sizeof reason));
    if (found->too_large)
        report_fault(&once, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_UNREADABLE, found->too_large,
                     "it has too many files, or folders that lie too deep, so some are left out");
    size_t count = 0;
    for (const listed_file *file = found->files; file; file = file->next)
        if (file->hint && table_mark(&state->hinted, hash_string(file->path, 0)) &&
            ++count <= MOST_HINTS)
            report_fault(&once, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_MISNAMED, file->path,
                         "it is ignored, because %s", file->hint);
    if (count > MOST_HINTS)
        report_fault(&once, SCL_SEVERITY_WARNING, DIAG_OVERRIDE_MISNAMED, "liveshader",
                     "%zu more files are ignored for their names", count - MOST_HINTS);
}

static loaded_file *last_loaded(overrides *state, const listed_file *file)
{
    return (loaded_file *)table_find(&state->loaded, hash_string(file->path, 0));
}

/* Only the files that have been needed are looked at. */
static bool has_been_saved(overrides *state)
{
    bool saved = false;
    for (const listed_file *file = state->listed->files; file; file = file->next) {
        pthread_mutex_lock(&state->lock);
        bool is_needed = file->is_needed;
        uint64_t stamp = file->stamp;
        loaded_file *loaded = stamp ? last_loaded(state, file) : NULL;
        bool is_current = loaded && loaded->stamp == stamp;
        pthread_mutex_unlock(&state->lock);
        saved |= is_needed && file_stamp(file->path, NULL) != stamp;
        if (is_current && override_includes_changed(loaded->content)) {
            pthread_mutex_lock(&state->lock);
            loaded->stamp = 0;
            pthread_mutex_unlock(&state->lock);
            saved = true;
        }
    }
    return saved;
}

bool overrides_scan(overrides *state, const reporter *to, const folder_request *watching)
{
    folder_request request = watching ? *watching : (folder_request){0};
    request.path = live_folder(state->owner, SETTING_OVERRIDE_DIR);
    request.has_marks = state->owner->watcher != NULL;
    listing *found = folder_list(&request);
    if (!found)
        return false;
    complain_of_listing(state, found, to);
    listing *old = state->listed;
    bool is_unreadable = found->error && found->error != ENOENT;
    if (old && (is_unreadable || (!has_been_saved(state) && found->digest == old->digest))) {
        listing_free(found);
        return false;
    }
    pthread_mutex_lock(&state->lock);
    state->listed = found;
    pthread_mutex_unlock(&state->lock);
    listing_free(old);
    return true;
}

listing *overrides_listing(overrides *state)
{
    return state->listed;
}

/* ---- Loading -------------------------------------------------------------------------------- */

/* The answer stands until the next listing, so that a scan sees any difference from it. */
static bool is_present(listed_file *file)
{
    if (!file->is_needed)
        file->stamp = file_stamp(file->path, &file->modified);
    file->is_needed = true;
    return file->stamp != 0;
}

/* NULL when memory runs out. The lock is held, so what there is to say must wait. */
static loaded_file *load(overrides *state, const listed_file *file)
{
    loaded_file *old = last_loaded(state, file);
    if (old && old->stamp == file->stamp)
        return old;
    reporter to = background_reporter(state->owner->device);
    loaded_file *made = POOL_NEW(&state->loaded.memory, loaded_file, 1);
    if (!made || !(made->content = override_load(file, ++state->last_serial, &to)))
        return NULL;
    made->entry.key = hash_string(file->path, 0);
    made->stamp = file->stamp;
    made->older = state->newest;
    state->newest = made;
    table_remove(&state->loaded, made->entry.key);
    table_add(&state->loaded, &made->entry);
    return made;
}

/* ---- Choosing ------------------------------------------------------------------------------- */

static bool content_suits(overrides *state, loaded_file *loaded, const shader_use *use)
{
    const shader *code = loaded ? loaded->content->code : NULL;
    if (!code)
        return use->is_first;
    if (code->language == SCL_LANGUAGE_SPIRV) {
        spirv_module in = spirv_open(code->code, code->size);
        uint32_t entry = spirv_find_entry(&in, use->stage, use->entry);
        return entry && (use->is_default || strcmp(spirv_entry_name(&in, entry), use->entry) == 0);
    }
    if (!loaded->is_stage_known) {
        pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
        program_outcome trial = program_translate_module(state->owner->device, &scratch, code);
        loaded->stage = trial.stage_count && trial.stages->result
                            ? scl_result_stage(trial.stages->result)
                            : SCL_STAGE_UNKNOWN;
        loaded->is_stage_known = true;
        program_release(&trial);
        pool_release(&scratch);
    }
    return loaded->stage == SCL_STAGE_UNKNOWN ? use->is_first
                                              : loaded->stage == use->stage && use->is_default;
}

/* For a module with one entry point every file is meant, even one that turns out to be wrong. */
static bool is_meant_for(overrides *state, const listed_file *file, const shader_use *use)
{
    const override_name *name = &file->name;
    bool suits_stage = name->stage == SCL_STAGE_UNKNOWN || name->stage == use->stage;
    if (name->entry)
        return use->has_siblings && suits_stage && strlen(use->entry) == name->entry_length &&
               strncmp(use->entry, name->entry, name->entry_length) == 0;
    if (!use->has_siblings)
        return true;
    if (name->form != OVERRIDE_CODE)
        return use->stage == SCL_STAGE_FRAGMENT ||
               (name->form == OVERRIDE_SKIP && use->stage == SCL_STAGE_COMPUTE);
    if (name->stage != SCL_STAGE_UNKNOWN)
        return suits_stage && use->is_default;
    return content_suits(state, load(state, file), use);
}

static bool wins_over(const listed_file *file, const listed_file *rival, uint64_t module_hash)
{
    const int64_t differences[] = {
        (int)file->where->kind - (int)rival->where->kind,
        (file->name.hash == module_hash) - (rival->name.hash == module_hash),
        strcmp(file->where->name, rival->where->name),
        (int)file->name.form - (int)rival->name.form,
        (file->name.entry != NULL) - (rival->name.entry != NULL),
        (file->modified > rival->modified) - (file->modified < rival->modified),
    };
    for (size_t i = 0; i < COUNT_OF(differences); i++)
        if (differences[i])
            return differences[i] > 0;
    return strcmp(file->path, rival->path) > 0;
}

/* Walks the files that have one of the shader's hashes, starting from NULL. */
static listed_file *next_naming(overrides *state, const known_shader *known, listed_file *file,
                                size_t *next_hash)
{
    const uint64_t hashes[] = {known->entry.key,
                               known->hashes.source == known->entry.key ? 0 : known->hashes.source,
                               known->hashes.migoto};
    for (file = file ? file->twin : NULL; state->listed; file = file->twin) {
        for (; !file && *next_hash < COUNT_OF(hashes); ++*next_hash)
            if (hashes[*next_hash])
                file = (listed_file *)table_find(&state->listed->by_hash, hashes[*next_hash]);
        /* 3Dmigoto's hash is taken under an ordinary name too, so that a listing can become GLSL.
         */
        if (!file || !file->name.is_migoto || file->name.hash == known->hashes.migoto)
            break;
    }
    return file;
}

static uint64_t key_of(const shader_use *use)
{
    const char *entry = use->has_siblings ? use->entry : "";
    return hash_string(entry, use->shader->entry.key + (uint64_t)use->stage);
}

override *overrides_find(overrides *state, const shader_use *use, const reporter *to)
{
    if (!state || !use->shader)
        return NULL;
    const listed_file *best = NULL;
    const listed_file *rival = NULL; /* in another mod */
    size_t next_hash = 0;
    pthread_mutex_lock(&state->lock);
    for (listed_file *file = NULL; (file = next_naming(state, use->shader, file, &next_hash));) {
        if (!is_present(file) || !is_meant_for(state, file, use))
            continue;
        const listed_file *loser = file;
        if (!best || wins_over(file, best, use->shader->entry.key)) {
            loser = best;
            best = file;
        }
        if (loser && loser->where != best->where && loser->where->kind == PLACE_MOD)
            rival = loser;
    }
    const loaded_file *loaded = best ? load(state, best) : NULL;
    char other_mod[256] = "";
    if (loaded && rival && best->where->kind == PLACE_MOD && rival->where != best->where)
        snprintf(other_mod, sizeof other_mod, "%s", rival->where->name);
    good_code *good = best ? NULL : (good_code *)table_find(&state->last_good, key_of(use));
    if (good)
        good->content = NULL;
    pthread_mutex_unlock(&state->lock);

    reporter once = reporter_once(to, DIAG_MODS_DISAGREE);
    if (loaded && other_mod[0])
        report_fault(&once, SCL_SEVERITY_WARNING, DIAG_MODS_DISAGREE, loaded->content->name,
                     "the mod '%s' replaces this shader too, and gives way to '%s'", other_mod,
                     loaded->content->where.name);
    return loaded ? loaded->content : NULL;
}

bool overrides_are_none(overrides *state)
{
    /* Only a watcher changes the listing. */
    return !state || (!state->owner->watcher && (!state->listed || !state->listed->by_hash.count));
}

bool overrides_name(overrides *state, const known_shader *known)
{
    if (!state)
        return false;
    pthread_mutex_lock(&state->lock);
    bool is_named = next_naming(state, known, NULL, &(size_t){0}) != NULL;
    pthread_mutex_unlock(&state->lock);
    return is_named;
}

override *overrides_last_good(overrides *state, const shader_use *use)
{
    pthread_mutex_lock(&state->lock);
    const good_code *good = (good_code *)table_find(&state->last_good, key_of(use));
    override *content = good ? good->content : NULL;
    pthread_mutex_unlock(&state->lock);
    return content;
}

void overrides_mark_good(overrides *state, const shader_use *use, override *good)
{
    pthread_mutex_lock(&state->lock);
    good_code *row = (good_code *)table_find(&state->last_good, key_of(use));
    if (!row && (row = POOL_NEW(&state->last_good.memory, good_code, 1))) {
        row->entry.key = key_of(use);
        table_add(&state->last_good, &row->entry);
    }
    if (row)
        row->content = good;
    pthread_mutex_unlock(&state->lock);
}

source_hashes overrides_recorded_source(overrides *state, const char *runtime_name)
{
    pthread_mutex_lock(&state->lock);
    source_hashes found =
        state->listed ? listing_source(state->listed, runtime_name) : (source_hashes){0};
    pthread_mutex_unlock(&state->lock);
    return found;
}
