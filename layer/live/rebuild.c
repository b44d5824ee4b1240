/* Builds again the pipelines and shader objects whose overrides have changed. */
#include "rebuild.h"

#include "recipe.h"
#include "shader_object.h"
#include "watch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* Two whole frames without a bind are enough to tell that none is coming. */
    ACQUIRES_BEFORE_REFRESH = 3
};

typedef struct pass {
    layer_device *device;
    reporter to;
    table announced;
    bool swapped;
} pass;

static const char *file_changed(layer_device *device, const recipe *kept)
{
    for (uint32_t i = 0; i < kept->stage_count; i++) {
        const override *wanted = overrides_find(device, kept->stages[i].original, NULL);
        if (wanted != kept->choices[i].wanted)
            return wanted ? wanted->path : kept->choices[i].wanted->path;
    }
    return NULL;
}

static uint64_t running_handle(const recipe *kept)
{
    const variant *current = atomic_load(&kept->current);
    return current ? current->handle : kept->base.entry.key;
}

static bool library_changed(const recipe *kept)
{
    for (uint32_t i = 0; i < kept->library_count; i++)
        if (kept->libraries[i].linked != running_handle(kept->libraries[i].source))
            return true;
    return false;
}

static bool is_as_created(const recipe *kept, const stage_choice *choices)
{
    for (uint32_t i = 0; i < kept->stage_count; i++)
        if (choices[i].chosen != kept->stages[i].at_first)
            return false;
    for (uint32_t i = 0; i < kept->library_count; i++)
        if (atomic_load(&kept->libraries[i].source->current))
            return false;
    return true;
}

static void leave_alone(const pass *work, const char *file, const char *reason)
{
    reporter once = work->to;
    once.once = DIAG_CANNOT_RELOAD;
    report_fault(&once, SCL_SEVERITY_WARNING, DIAG_CANNOT_RELOAD, file ? file : "liveshader",
                 "a pipeline is left as it is until the program creates it again, because %s",
                 reason);
}

/* ---- One recipe ----------------------------------------------------------------------------- */

static VkResult build(recipe *kept, program *whole, uint64_t *handle)
{
    for (program_stage *stage = whole->stages; stage < whole->stages + whole->stage_count;
         stage++) {
        if (!stage->spirv) {
            stage->spirv = stage->source->code;
            stage->spirv_size = stage->source->size;
        }
    }
    const VkAllocationCallbacks *allocator = allocator_below(whole->device, NULL);
    if (kept->base.kind == OBJECT_SHADER) {
        program alone = *whole;
        alone.stages += kept->own_stage;
        alone.stage_count = 1;
        VkShaderEXT made = VK_NULL_HANDLE;
        VkResult result = shader_objects_build(&alone, &kept->shader_info, allocator, &made);
        *handle = HANDLE_BITS(made);
        return result;
    }
    for (uint32_t i = 0; i < kept->library_count; i++)
        kept->library_handles[i] = HANDLE_FROM_BITS(VkPipeline, kept->libraries[i].linked);
    VkPipeline made = VK_NULL_HANDLE;
    VkResult result = pipeline_build(whole, kept->pipeline, VK_NULL_HANDLE, allocator, &made);
    *handle = HANDLE_BITS(made);
    return result;
}

/* A bind marks a variant under the read lock, so one that is unmarked here never will be. */
static void swap_in(pass *work, recipe *kept, variant *next)
{
    layer_device *device = work->device;
    if (!work->swapped && !kept->is_library) {
        work->swapped = true;
        atomic_store(&device->watcher->rebound, false);
    }
    pthread_rwlock_wrlock(&device->objects.lock);
    variant *previous = atomic_exchange(&kept->current, next);
    atomic_store(&kept->awaits_bind, true);
    pthread_rwlock_unlock(&device->objects.lock);
    atomic_store(&device->watcher->ever_swapped, true);
    if (previous && !atomic_load(&previous->used)) {
        destroy_below(device, kept->base.kind, previous->handle, allocator_below(device, NULL));
        previous->handle = 0;
    }
}

static VkResult replace(pass *work, recipe *kept, program *whole, const stage_choice *choices)
{
    for (uint32_t i = 0; i < kept->library_count; i++)
        kept->libraries[i].linked = running_handle(kept->libraries[i].source);
    variant *made = NULL;
    if (!is_as_created(kept, choices)) {
        made = POOL_NEW(&kept->base.memory, variant, 1);
        VkResult result = made ? build(kept, whole, &made->handle) : VK_ERROR_OUT_OF_HOST_MEMORY;
        if (result != VK_SUCCESS)
            return result;
        atomic_init(&made->used, kept->is_library);
        made->next = kept->variants;
        kept->variants = made;
    }
    swap_in(work, kept, made);
    return VK_SUCCESS;
}

static void announce(pass *work, const shader *original, const override *chosen)
{
    if (!device_setting(work->device, SETTING_LOG) ||
        !table_mark(&work->announced, original->entry.key + (chosen ? chosen->serial : 0)))
        return;
    if (chosen)
        fprintf(stderr, "liveshader: reloaded %s\n", strrchr(chosen->path, '/') + 1);
    else
        fprintf(stderr, "liveshader: restored %016" PRIx64 "\n", original->entry.key);
}

static VkResult rebuild(pass *work, recipe *kept, program *whole)
{
    stage_choice *choices = POOL_NEW(whole->scratch, stage_choice, kept->stage_count);
    whole->stages = POOL_NEW(whole->scratch, program_stage, kept->stage_count);
    if (!choices || !whole->stages)
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    whole->stage_count = kept->stage_count;
    for (uint32_t i = 0; i < kept->stage_count; i++) {
        const kept_stage *stage = &kept->stages[i];
        whole->stages[i] = (program_stage){.stage = stage->stage,
                                           .entry = stage->entry,
                                           .original = stage->original,
                                           .source = stage->original,
                                           .warned = true};
        choices[i].wanted = kept->choices[i].wanted =
            overrides_find(work->device, stage->original, NULL);
        choices[i].fallback = kept->choices[i].chosen;
    }
    VkResult result = edit_translate(whole, choices);
    bool differs = library_changed(kept);
    for (uint32_t i = 0; i < kept->stage_count; i++)
        differs |= choices[i].chosen != kept->choices[i].chosen;
    if (result != VK_SUCCESS || !differs)
        return result;
    program_announce(whole);
    result = replace(work, kept, whole, choices);
    for (uint32_t i = 0; i < kept->stage_count && result == VK_SUCCESS; i++) {
        if (choices[i].chosen != kept->choices[i].chosen)
            announce(work, kept->stages[i].original, choices[i].chosen);
        kept->choices[i].chosen = choices[i].chosen;
    }
    return result;
}

static void update(pass *work, recipe *kept)
{
    const char *file = file_changed(work->device, kept);
    if (!file && !library_changed(kept))
        return;
    if (kept->obstacle) {
        leave_alone(work, file, kept->obstacle);
        return;
    }
    pool scratch = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    program whole = {
        .device = work->device, .scratch = &scratch, .to = work->to, .context = kept->context};
    whole.to.once = kept->id | 1;
    VkResult result = rebuild(work, kept, &whole);
    /* A faulty shader has been reported in its own terms. */
    if (result != VK_SUCCESS && result != VK_ERROR_INVALID_SHADER_NV) {
        char reason[64];
        snprintf(reason, sizeof reason, "building it failed with VkResult %d", result);
        leave_alone(work, file, reason);
    }
    program_release(&whole);
    pool_release(&scratch);
}

/* ---- All recipes ---------------------------------------------------------------------------- */

static int compare_serials(const void *left, const void *right)
{
    const recipe *a = *(recipe *const *)left;
    const recipe *b = *(recipe *const *)right;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

typedef struct recipe_list {
    recipe **items;
    size_t count;
} recipe_list;

/* A library that the program has destroyed is reached only through its users. */
static bool collect(recipe_list *list, table *seen, recipe *kept)
{
    if (table_find(seen, kept->serial))
        return true;
    if ((list->count & (list->count - 1)) == 0) {
        recipe **items = reallocarray(list->items, 2 * list->count + 1, sizeof(recipe *));
        if (!items)
            return false;
        list->items = items;
    }
    table_mark(seen, kept->serial);
    atomic_fetch_add(&kept->base.references, 1);
    list->items[list->count++] = kept;
    for (uint32_t i = 0; i < kept->library_count; i++)
        if (!collect(list, seen, kept->libraries[i].source))
            return false;
    return true;
}

void rebuild_changed(layer_device *device, const reporter *to)
{
    recipe_list list = {0};
    table seen = {0};
    pthread_rwlock_rdlock(&device->objects.lock);
    for (object_kind kind = OBJECT_PIPELINE; kind <= OBJECT_SHADER; kind++) {
        table *records = &device->objects.tables[kind];
        for (table_entry *each = NULL; (each = table_next(records, each));) {
            recipe *kept = (recipe *)each;
            if (kept->library_count || file_changed(device, kept))
                collect(&list, &seen, kept);
        }
    }
    pthread_rwlock_unlock(&device->objects.lock);
    table_release(&seen);
    if (!list.items)
        return;

    qsort(list.items, list.count, sizeof(recipe *), compare_serials);
    pass work = {.device = device, .to = *to};
    for (size_t i = 0; i < list.count; i++) {
        if (!atomic_load(&device->watcher->stopping))
            update(&work, list.items[i]);
        object_release(device, &list.items[i]->base);
    }
    if (work.swapped && device_setting(device, SETTING_REFRESH))
        atomic_store(&device->watcher->acquires_to_go, ACQUIRES_BEFORE_REFRESH);
    table_release(&work.announced);
    free(list.items);
}
