/* What a command buffer draws, noted as the program records it. */
#ifndef LAYER_LIVE_FIND_RECORDING_H
#define LAYER_LIVE_FIND_RECORDING_H

#include "finder.h"
#include "live/bind_targets.h"
#include "queries.h"
#include "targets.h"

enum {
    /* In the order of the pipeline: task and mesh take the first places. */
    GRAPHICS_STAGES = 7,
};

/* An occlusion query of the program's, and those of ours that counted its samples for it. */
typedef struct query_use {
    VkQueryPool pool;
    uint32_t index;
    uint32_t first_of_ours;
    uint32_t end_of_ours;
} query_use;

typedef VECTOR(query_use) query_use_list;

static inline query_use query_use_moved(query_use use, uint32_t by)
{
    use.first_of_ours += by;
    use.end_of_ours += by;
    return use;
}

typedef enum program_query {
    QUERY_NONE,
    QUERY_RUNNING,
    QUERY_TAKEN_OVER,
} program_query;

/* The part that starts from zero with each vkBeginCommandBuffer. */
typedef struct recording_state {
    draw_run *open; /* that the next draw joins, if nothing has changed */
    draw_pass pass;
    uint32_t next_subpass;
    const shader_set *pipeline; /* NULL while shader objects are bound */
    const shader_set *objects[GRAPHICS_STAGES];
    const shader_set *compute;
    const shader_set *rays;
    small_extent viewport;
    uint32_t scissor_count; /* that were set */
    VkRect2D scissors[MOST_SCISSORS];

    query_block *own_block; /* NULL unless it is the last of the list */
    program_query query;
    VkQueryControlFlags query_flags;
    query_use query_in_use;
    bool feeds_back;
    bool is_simultaneous;
    bool has_draws;
} recording_state;

typedef struct recording {
    const atomic_uint *pick; /* the finder's */
    recording_state now;
    layer_device *device;
    VkCommandBuffer handle;
    run_list runs;
    pass_list subpasses;
    query_list queries;
    query_use_list query_uses;
    VECTOR(struct recording *) simultaneous; /* the secondary buffers that may run twice at once */

    /* Several threads may submit or execute one buffer. */
    atomic_uint uses;
    atomic_uint last_submission;
    bool replays; /* it executes draws of a secondary buffer that had been executed before */
} recording;

/* `kept` is what this returned for the buffer before, or NULL. NULL without memory; the functions
 * below take that too. `inherited` is NULL for a primary buffer. */
recording *recording_begin(layer_device *device, recording *kept, VkCommandBuffer handle,
                           VkCommandBufferUsageFlags usage,
                           const VkCommandBufferInheritanceInfo *inherited);
void recording_free(recording *own);

/* Also sets the scissor that the layer took out of the pipeline. `target` may be NULL. */
void recording_bind_pipeline(const layer_device *device, VkCommandBuffer handle, recording *own,
                             VkPipelineBindPoint point, const bind_target *target);
void recording_bind_shader(recording *own, VkShaderStageFlagBits stage, const shader_set *bound);
void recording_set_viewport(recording *own, const VkViewport *first);
void recording_set_scissors(recording *own, uint32_t first, uint32_t count,
                            const VkRect2D *scissors);
void recording_begin_rendering(recording *own, const VkRenderingInfo *info);
void recording_begin_render_pass(recording *own, const VkRenderPassBeginInfo *info);
void recording_next_subpass(recording *own);
void recording_feed_back(recording *own, bool is_active);
void recording_execute(recording *own, recording *secondary);
void recording_dispatch(recording *own, VkPipelineBindPoint point);
/* Commands that the device generates count as one draw or dispatch of the bound shaders. */
void recording_generate(recording *own, VkPipelineBindPoint point);

static inline bool recording_may_use_queries(const recording *own)
{
    return !own->now.is_simultaneous || !finder_of(own->device)->pick.buffers_repeat;
}

/* Starts a run of `count` draws in the present state. NULL if nothing known is bound. */
draw_run *recording_start_run(recording *own, uint32_t count);

/* Notes the draws, unless they are to be probed: then it returns false. */
static inline bool recording_draw(recording *own, uint32_t count)
{
    if (!own)
        return true;
    if (atomic_load_explicit(own->pick, memory_order_relaxed) || own->now.query == QUERY_TAKEN_OVER)
        return false;
    if (own->now.open)
        own->now.open->count += count;
    else
        own->now.open = recording_start_run(own, count);
    return true;
}

#endif
