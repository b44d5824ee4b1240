/* Comes to know each shader that the program passes, and finds the game's bytecode behind it. */
#include "shaders.h"

#include "base/spirv_module.h"
#include "overrides.h"
#include "runtimes/container.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct shader_store {
    pthread_mutex_t lock;
    table by_module_hash;
    table other_hashes;
    table names;
    table outlines;
} shader_store;

shader_store *shader_store_create(void)
{
    shader_store *store = calloc(1, sizeof *store);
    if (store)
        pthread_mutex_init(&store->lock, NULL);
    return store;
}

void shader_store_destroy(shader_store *store)
{
    table_release(&store->by_module_hash);
    table_release(&store->other_hashes);
    table_release(&store->names);
    table_release(&store->outlines);
    pthread_mutex_destroy(&store->lock);
    free(store);
}

/* ---- Sources -------------------------------------------------------------------------------- */

/* FNV-1, but started from 0. */
static uint64_t migoto_hash(const shader *bytecode)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < bytecode->size; i++)
        hash = hash * UINT64_C(0x100000001b3) ^ (uint8_t)bytecode->code[i];
    return hash;
}

static const shader *read_bytecode(const runtime_origin *origin, const shader *code, pool *memory)
{
    size_t size = 0;
    const void *bytes = NULL;
    if (origin && origin->has_dxbc) {
        bytes = runtime_read_source(memory, origin, &size);
    } else if (code->language == SCL_LANGUAGE_DXBC) {
        size = container_open(code->code, code->size).size;
        size = size ? size : code->size;
        bytes = code->code;
    }
    return bytes ? shader_describe(memory, bytes, size) : NULL;
}

const shader *shader_bytecode(const known_shader *known, const shader *code, pool *memory)
{
    return known->has_bytecode ? read_bytecode(known->origin, code, memory) : NULL;
}

/* Fills all but the pointers. Returns whether a runtime made it. */
static bool identify(live *state, const shader *code, known_shader *known, runtime_origin *origin)
{
    *known =
        (known_shader){.entry.key = code->hash, .language = code->language, .size = code->size};
    bool is_runtimes =
        code->language == SCL_LANGUAGE_SPIRV &&
        runtime_identify((const uint32_t *)code->code, code->size / sizeof(uint32_t), origin);
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    const shader *bytecode = read_bytecode(is_runtimes ? origin : NULL, code, &scratch);
    known->has_bytecode = bytecode != NULL;
    if (bytecode)
        known->hashes = (source_hashes){bytecode->hash, migoto_hash(bytecode)};
    else if (is_runtimes && origin->has_dxbc && state->overrides)
        known->hashes = overrides_recorded_source(state->overrides, origin->name);
    pool_release(&scratch);
    if (is_runtimes && !known->hashes.source) {
        origin->has_dxbc = false;
        known->hashes.source = hash_string(origin->name, 0);
    }
    known->hash = known->hashes.source ? known->hashes.source : code->hash;
    return is_runtimes;
}

/* ---- Meeting -------------------------------------------------------------------------------- */

static known_shader *copy_known(pool *memory, const known_shader *known,
                                const runtime_origin *origin, const shader *code)
{
    known_shader *copy = pool_copy(memory, known, sizeof *known);
    if (!copy || (origin && !(copy->origin = pool_copy(memory, origin, sizeof *origin))) ||
        (code && !(copy->code = shader_copy(memory, code))))
        return NULL;
    return copy;
}

static known_shader *find_kept(shader_store *store, uint64_t hash)
{
    pthread_mutex_lock(&store->lock);
    known_shader *found = (known_shader *)table_find(&store->by_module_hash, hash);
    pthread_mutex_unlock(&store->lock);
    return found;
}

known_shader *shader_meet(live *state, pool *memory, const shader *code)
{
    shader_store *store = state->shaders;
    known_shader *found = shaders_are_kept(state) ? find_kept(store, code->hash) : NULL;
    if (found)
        return found;
    known_shader known;
    runtime_origin read;
    const runtime_origin *origin = identify(state, code, &known, &read) ? &read : NULL;
    if (!shaders_are_kept(state))
        return copy_known(memory, &known, origin, NULL);

    pthread_mutex_lock(&store->lock);
    found = (known_shader *)table_find(&store->by_module_hash, code->hash);
    if (!found) {
        found =
            copy_known(&store->by_module_hash.memory, &known, origin, state->watcher ? code : NULL);
        if (found)
            table_add(&store->by_module_hash, &found->entry);
        table_mark(&store->other_hashes, known.hashes.source);
        table_mark(&store->other_hashes, known.hashes.migoto);
    }
    pthread_mutex_unlock(&store->lock);
    return found;
}

shader_use shader_use_of(known_shader *known, const shader *code, scl_stage stage,
                         const char *entry)
{
    shader_use use = {known, stage, entry, .is_first = true, .is_default = true};
    if (!code || code->language != SCL_LANGUAGE_SPIRV)
        return use;
    spirv_module in = spirv_open(code->code, code->size);
    uint32_t first = spirv_next_entry(&in, 0);
    use.has_siblings = first && spirv_next_entry(&in, first);
    if (use.has_siblings) {
        uint32_t own = spirv_find_entry(&in, stage, entry);
        use.is_first = own == first;
        use.is_default = own == spirv_find_entry(&in, stage, "main");
    }
    return use;
}

const shader_interface *shader_outline(live *state, const shader_interface *whole,
                                       const shader_interface *next)
{
    typedef struct stored_outline {
        table_entry entry;
        shader_interface *outline;
    } stored_outline;
    uint64_t key = hash_string(whole->entry, (uintptr_t)next + (uint64_t)whole->stage);
    key = varyings_hash(whole->outputs, varyings_hash(whole->inputs, key));
    shader_store *store = state->shaders;
    pool *memory = &store->outlines.memory;
    pthread_mutex_lock(&store->lock);
    memory->ran_out = false;
    stored_outline *stored = (stored_outline *)table_find(&store->outlines, key);
    if (!stored && (stored = POOL_NEW(memory, stored_outline, 1)) &&
        (stored->outline = interface_outline(memory, whole))) {
        stored->entry.key = key;
        stored->outline->next = next;
        table_add(&store->outlines, &stored->entry);
    }
    pthread_mutex_unlock(&store->lock);
    return stored ? stored->outline : NULL;
}

/* Each name is stored once and for good, so that reading one needs no lock. */
void shader_set_name(live *state, known_shader *known, const char *name)
{
    typedef struct stored_name {
        table_entry entry;
        char text[];
    } stored_name;
    char text[DEBUG_NAME_BYTES];
    snprintf(text, sizeof text, "%s", name ? name : "");
    text_make_printable(text);
    size_t length = strlen(text);
    uint64_t key = hash_bytes(text, length, 0);
    shader_store *store = state->shaders;
    pthread_mutex_lock(&store->lock);
    stored_name *stored = (stored_name *)table_find(&store->names, key);
    if (!stored && (stored = pool_allocate(&store->names.memory, 1, sizeof *stored + length))) {
        stored->entry.key = key;
        memcpy(stored->text, text, length);
        table_add(&store->names, &stored->entry);
    }
    pthread_mutex_unlock(&store->lock);
    atomic_store(&known->debug_name, stored && length ? stored->text : NULL);
}

bool shaders_have_hash(live *state, uint64_t hash)
{
    shader_store *store = state->shaders;
    pthread_mutex_lock(&store->lock);
    bool found = table_find(&store->by_module_hash, hash) || table_find(&store->other_hashes, hash);
    pthread_mutex_unlock(&store->lock);
    return found;
}

size_t shaders_count(live *state)
{
    pthread_mutex_lock(&state->shaders->lock);
    size_t count = state->shaders->by_module_hash.count;
    pthread_mutex_unlock(&state->shaders->lock);
    return count;
}
