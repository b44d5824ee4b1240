/* What the layer keeps of a pipeline or a shader object, and which version of it a bind gets. */
#include "recipe.h"

#include "find/shader_set.h"

static void finish(layer_device *device, object *record)
{
    recipe *kept = (recipe *)record;
    if (device->live->watcher)
        bind_targets_remove(&device->live->targets, record->kind == OBJECT_SHADER, kept->target);
    version_release(device->live, kept->current);
    version_release(device->live, kept->wide);
    version_release(device->live, kept->own);
}

recipe *recipe_new(live *state, object_kind kind, const VkAllocationCallbacks *allocator)
{
    recipe *kept = object_new(state->device, kind, sizeof *kept, allocator);
    if (!kept)
        return NULL;
    if (state->watcher && !bind_targets_reserve(&state->targets, kind == OBJECT_SHADER)) {
        object_publish(state->device, &kept->base, VK_ERROR_OUT_OF_HOST_MEMORY, 0);
        return NULL;
    }
    kept->base.finish = finish;
    return kept;
}

void recipe_set_first(live *state, recipe *kept, version *own, version *wide)
{
    kept->own = own;
    kept->current = version_hold(own);
    kept->wide = wide;
    if (!state->watcher)
        return;
    const raster_state *raster = kept->finding->raster;
    kept->target = bind_targets_add(
        &state->targets,
        &(bind_target){
            .handle = own->handle,
            .finding = kept->finding,
            .is_shader = kept->base.kind == OBJECT_SHADER,
            .sets_rectangles =
                raster && (raster->viewport.width || raster->scissor_source == SCISSOR_OF_PIPELINE),
        });
}

/* Needs the versions' lock. Returns a version to release once that is dropped, or NULL. */
static version *make_current(live *state, recipe *kept, version *next)
{
    version *old = kept->current;
    kept->current = next;
    if (old == next || kept->is_library)
        return old;
    atomic_store(&kept->target->has_been_swapped, true);
    atomic_store(&kept->target->running, next->handle);
    atomic_fetch_add(&state->swaps, 1);
    if (!old->is_ours)
        return old;
    version_retire(state, old);
    return NULL;
}

bool recipe_swap(live *state, recipe *kept, version *next, version *wide)
{
    pthread_mutex_lock(&state->versions_lock);
    bool is_free = !kept->is_pinned;
    if (is_free) {
        version *old_wide = kept->wide;
        kept->revision += next != kept->current || wide != old_wide;
        kept->wide = wide;
        wide = old_wide;
        next = make_current(state, kept, next);
    }
    pthread_mutex_unlock(&state->versions_lock);
    version_release(state, next);
    version_release(state, wide);
    return is_free;
}

const override *recipe_pin(live *state, recipe *kept)
{
    pthread_mutex_lock(&state->versions_lock);
    const override *undone = NULL;
    for (uint32_t i = 0; i < kept->own->choice_count; i++) {
        const override *running = kept->current->choices[i].file;
        const override *own = kept->own->choices[i].file;
        if (running != own)
            undone = running ? running : own;
    }
    kept->is_pinned = true;
    version *old = make_current(state, kept, version_hold(kept->own));
    pthread_mutex_unlock(&state->versions_lock);
    version_release(state, old);
    return undone;
}

void recipe_leave_alone(const reporter *to, const override *file, const char *reason)
{
    reporter once = reporter_once(to, DIAG_CANNOT_RELOAD);
    report_fault(&once, SCL_SEVERITY_WARNING, DIAG_CANNOT_RELOAD, file ? file->name : "liveshader",
                 "a pipeline is left as it is until the program creates it again, because %s",
                 reason);
}
