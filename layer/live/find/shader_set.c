/* Keeps the shaders and the scissor of each pipeline and shader object. */
#include "shader_set.h"

#include "atomics.h"
#include "translate/graphics_state.h"

#include <string.h>

typedef struct kept_raster {
    table_entry entry;
    raster_state state;
} kept_raster;

/* A negative height flips the picture, and moves `y` to the bottom. */
static uint32_t far_side(float start, float length)
{
    float side = length > 0 ? start + length : start;
    return side > 0 ? (uint32_t)(side < UINT16_MAX ? side + 0.5F : UINT16_MAX) : 0;
}

small_extent viewport_corner(const VkViewport *viewport)
{
    return small_extent_of(far_side(viewport->x, viewport->width),
                           far_side(viewport->y, viewport->height));
}

static bool make_scissor_dynamic(VkGraphicsPipelineCreateInfo *info, pool *scratch)
{
    VkPipelineDynamicStateCreateInfo dynamic = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO};
    if (info->pDynamicState)
        dynamic = *info->pDynamicState;
    VkDynamicState *states = POOL_NEW(scratch, VkDynamicState, dynamic.dynamicStateCount + 1);
    if (!states)
        return false;
    for (uint32_t i = 0; i < dynamic.dynamicStateCount; i++)
        states[i] = dynamic.pDynamicStates[i];
    states[dynamic.dynamicStateCount++] = VK_DYNAMIC_STATE_SCISSOR;
    dynamic.pDynamicStates = states;
    const VkPipelineDynamicStateCreateInfo *copy = pool_copy(scratch, &dynamic, sizeof dynamic);
    if (copy)
        info->pDynamicState = copy;
    return copy;
}

/* The device binds such a pipeline, and nothing would then set its scissor. */
static bool is_bound_indirectly(const VkGraphicsPipelineCreateInfo *info)
{
    return pipeline_flags(info->pNext, info->flags) &
           (VK_PIPELINE_CREATE_INDIRECT_BINDABLE_BIT_NV |
            VK_PIPELINE_CREATE_2_INDIRECT_BINDABLE_BIT_EXT);
}

bool raster_state_take(layer_device *device, VkGraphicsPipelineCreateInfo *info, pool *scratch,
                       raster_state *taken)
{
    const VkPipelineViewportStateCreateInfo *state =
        graphics_without_ignored(device, info).pViewportState;
    *taken = (raster_state){0};
    if (state && state->viewportCount && !is_dynamic(info, VK_DYNAMIC_STATE_VIEWPORT) &&
        !is_dynamic(info, VK_DYNAMIC_STATE_VIEWPORT_WITH_COUNT) && state->pViewports)
        taken->viewport = viewport_corner(state->pViewports);
    if (is_dynamic(info, VK_DYNAMIC_STATE_SCISSOR_WITH_COUNT)) {
        taken->scissor_source = SCISSOR_WITH_COUNT;
        return graphics_parts(info) &
               VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT;
    }
    if (!state || !state->scissorCount || state->scissorCount > MOST_SCISSORS)
        return state;
    taken->scissor_count = state->scissorCount;
    if (is_dynamic(info, VK_DYNAMIC_STATE_SCISSOR)) {
        taken->scissor_source = SCISSOR_DYNAMIC;
    } else if (state->pScissors && !is_bound_indirectly(info) &&
               make_scissor_dynamic(info, scratch)) {
        taken->scissor_source = SCISSOR_OF_PIPELINE;
        memcpy(taken->scissors, state->pScissors, state->scissorCount * sizeof(VkRect2D));
    }
    return true;
}

static const raster_state *keep_raster(shader_set_store *store, const raster_state *state)
{
    kept_raster wanted = {.entry.key = hash_bytes(state, sizeof *state, 0), .state = *state};
    kept_raster *kept = (kept_raster *)table_find(&store->rasters, wanted.entry.key);
    if (!kept && (kept = pool_copy(&store->memory, &wanted, sizeof wanted)))
        table_add(&store->rasters, &kept->entry);
    return kept ? &kept->state : NULL;
}

static void gather(shader_set *set, const shader_use *uses, uint32_t count)
{
    /* In the order in which they run: task and mesh shaders come before a fragment shader. */
    for (unsigned i = 0; i <= SCL_STAGE_CALLABLE; i++) {
        scl_stage stage = (scl_stage)((SCL_STAGE_TASK + i) % (SCL_STAGE_CALLABLE + 1));
        for (const shader_use *use = uses; use < uses + count; use++) {
            if (use->stage != stage || !use->shader)
                continue;
            /* The set is hashed, so its padding must stay zero. */
            set->members[set->count].known = use->shader;
            set->members[set->count++].stage = stage;
            set->has_fragment |= stage == SCL_STAGE_FRAGMENT;
        }
    }
}

static bool counts_vertices(const shader_set *set)
{
    for (const set_member *each = set->members; each < set->members + set->count; each++) {
        bool is_before_fragments = each->stage < SCL_STAGE_FRAGMENT ||
                                   each->stage == SCL_STAGE_TASK || each->stage == SCL_STAGE_MESH;
        if (is_before_fragments && each->known->code && has_lasting_atomics(each->known->code))
            return true;
    }
    return false;
}

const shader_set *shader_set_make(shader_set_store *store, const shader_use *uses, uint32_t count,
                                  const raster_state *raster)
{
    size_t size = sizeof(shader_set) + count * sizeof(set_member);
    shader_set *wanted = calloc(1, size);
    if (!wanted)
        return NULL;
    gather(wanted, uses, count);
    pthread_mutex_lock(&store->lock);
    shader_set *kept = NULL;
    if (!raster || (wanted->raster = keep_raster(store, raster))) {
        wanted->entry.key = hash_bytes(wanted, size, 0);
        kept = (shader_set *)table_find(&store->sets, wanted->entry.key);
        if (!kept && (kept = pool_copy(&store->memory, wanted, size))) {
            kept->counts_vertices = counts_vertices(kept);
            table_add(&store->sets, &kept->entry);
        }
    }
    pthread_mutex_unlock(&store->lock);
    free(wanted);
    return kept;
}

void shader_set_store_release(shader_set_store *store)
{
    table_release(&store->sets);
    table_release(&store->rasters);
    pool_release(&store->memory);
}
