/* What a command buffer draws, noted as the program records it. */
#include "recording.h"

#include <string.h>

recording *recording_begin(layer_device *device, recording *kept, VkCommandBuffer handle,
                           VkCommandBufferUsageFlags usage,
                           const VkCommandBufferInheritanceInfo *inherited)
{
    recording *own = kept ? kept : calloc(1, sizeof *own);
    if (!own)
        return NULL;
    finder *all = finder_of(device);
    own->pick = &all->pick.serial;
    own->device = device;
    own->handle = handle;
    own->now =
        (recording_state){.is_simultaneous = usage & VK_COMMAND_BUFFER_USAGE_SIMULTANEOUS_USE_BIT};
    own->runs.count = own->subpasses.count = 0;
    own->query_uses.count = own->simultaneous.count = 0;
    own->uses = 0;
    own->replays = false;
    queries_clear(device, &own->queries);
    if (inherited && usage & VK_COMMAND_BUFFER_USAGE_RENDER_PASS_CONTINUE_BIT)
        own->now.pass = targets_of_secondary(&all->objects, inherited);
    if (inherited && inherited->occlusionQueryEnable) {
        own->now.query = QUERY_RUNNING;
        all->occlusion.is_off_limits = true;
    }
    return own;
}

void recording_free(recording *own)
{
    if (!own)
        return;
    queries_clear(own->device, &own->queries);
    free(own->queries.items);
    free(own->query_uses.items);
    free(own->simultaneous.items);
    free(own->subpasses.items);
    free(own->runs.items);
    free(own);
}

/* ---- State ---------------------------------------------------------------------------------- */

void recording_set_scissors(recording *own, uint32_t first, uint32_t count,
                            const VkRect2D *scissors)
{
    if (!own)
        return;
    for (uint32_t i = 0; i < count && first + i < MOST_SCISSORS; i++)
        own->now.scissors[first + i] = scissors[i];
    /* vkCmdSetScissorWithCount starts from 0, and a pipeline without it has a count of its own. */
    own->now.scissor_count = first + count;
}

void recording_set_viewport(recording *own, const VkViewport *first)
{
    if (!own)
        return;
    small_extent corner = viewport_corner(first);
    if (!same_extent(corner, own->now.viewport))
        own->now.open = NULL;
    own->now.viewport = corner;
}

static void bind_graphics(recording *own, const shader_set *shaders, const raster_state *raster)
{
    if (!own->now.pipeline)
        memset(own->now.objects, 0, sizeof own->now.objects);
    if (shaders != own->now.pipeline || !shaders)
        own->now.open = NULL;
    own->now.pipeline = shaders;
    if (raster && raster->viewport.width)
        own->now.viewport = raster->viewport;
    if (raster && raster->scissor_source == SCISSOR_OF_PIPELINE)
        recording_set_scissors(own, 0, raster->scissor_count, raster->scissors);
}

void recording_bind_pipeline(const layer_device *device, VkCommandBuffer handle, recording *own,
                             VkPipelineBindPoint point, const bind_target *target)
{
    const shader_set *shaders = target ? target->finding : NULL;
    const raster_state *raster = target && target->sets_rectangles ? shaders->raster : NULL;
    if (raster && raster->scissor_source == SCISSOR_OF_PIPELINE)
        device->next.CmdSetScissor(handle, 0, raster->scissor_count, raster->scissors);
    if (own && point == VK_PIPELINE_BIND_POINT_GRAPHICS)
        bind_graphics(own, shaders, raster);
    else if (own && point == VK_PIPELINE_BIND_POINT_COMPUTE)
        own->now.compute = shaders;
    else if (own && point == VK_PIPELINE_BIND_POINT_RAY_TRACING_KHR)
        own->now.rays = shaders;
}

void recording_bind_shader(recording *own, VkShaderStageFlagBits stage, const shader_set *bound)
{
    static const VkShaderStageFlagBits order[GRAPHICS_STAGES] = {
        VK_SHADER_STAGE_TASK_BIT_EXT,
        VK_SHADER_STAGE_MESH_BIT_EXT,
        VK_SHADER_STAGE_VERTEX_BIT,
        VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT,
        VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT,
        VK_SHADER_STAGE_GEOMETRY_BIT,
        VK_SHADER_STAGE_FRAGMENT_BIT};
    if (own && stage == VK_SHADER_STAGE_COMPUTE_BIT)
        own->now.compute = bound;
    for (int i = 0; own && i < GRAPHICS_STAGES; i++) {
        if (order[i] == stage) {
            own->now.objects[i] = bound;
            own->now.pipeline = NULL;
            own->now.open = NULL;
        }
    }
}

void recording_begin_rendering(recording *own, const VkRenderingInfo *info)
{
    if (!own)
        return;
    own->now.pass = targets_of_rendering(&finder_of(own->device)->objects, info);
    own->now.open = NULL;
}

void recording_next_subpass(recording *own)
{
    if (!own)
        return;
    uint32_t index = own->now.next_subpass++;
    own->now.pass = index < own->subpasses.count ? own->subpasses.items[index] : (draw_pass){0};
    own->now.open = NULL;
}

void recording_begin_render_pass(recording *own, const VkRenderPassBeginInfo *info)
{
    if (!own)
        return;
    own->subpasses.count = own->now.next_subpass = 0;
    targets_of_render_pass(&finder_of(own->device)->objects, info, &own->subpasses);
    recording_next_subpass(own);
}

void recording_feed_back(recording *own, bool is_active)
{
    if (own)
        own->now.feeds_back = is_active;
}

/* ---- Work ----------------------------------------------------------------------------------- */

static draw_run *add_run(recording *own, const shader_set *shaders, run_kind kind)
{
    own->now.open = NULL;
    draw_run *run = VECTOR_EXTEND(own->runs, 1);
    if (run)
        *run = (draw_run){.shaders = shaders, .kind = (uint8_t)kind};
    return run;
}

/* Adds a companion for each shader object but the last, and returns that. */
static const shader_set *add_companions(recording *own)
{
    const shader_set *last = NULL;
    for (int i = 0; i < GRAPHICS_STAGES; i++) {
        if (own->now.objects[i] && last)
            add_run(own, last, RUN_COMPANION);
        last = own->now.objects[i] ? own->now.objects[i] : last;
    }
    return last;
}

draw_run *recording_start_run(recording *own, uint32_t count)
{
    const shader_set *shaders = own->now.pipeline ? own->now.pipeline : add_companions(own);
    draw_run *run = shaders ? VECTOR_EXTEND(own->runs, 1) : NULL;
    own->now.open = NULL;
    own->now.has_draws = true;
    if (run)
        *run =
            (draw_run){shaders, own->now.pass.target, own->now.viewport, count, .kind = RUN_DRAWS};
    return run;
}

void recording_dispatch(recording *own, VkPipelineBindPoint point)
{
    if (!own)
        return;
    const shader_set *shaders =
        point == VK_PIPELINE_BIND_POINT_COMPUTE ? own->now.compute : own->now.rays;
    draw_run *run = own->runs.count ? &own->runs.items[own->runs.count - 1] : NULL;
    if (shaders && (!run || run->shaders != shaders))
        run = add_run(own, shaders, RUN_DISPATCHES);
    if (shaders && run)
        run->count++;
}

/* They may bind other pipelines, and their scratch memory serves one run, so they are never
 * split. No query of ours then counts their samples for one of the program's. */
void recording_generate(recording *own, VkPipelineBindPoint point)
{
    if (!own || point != VK_PIPELINE_BIND_POINT_GRAPHICS) {
        recording_dispatch(own, point);
        return;
    }
    if (own->now.query != QUERY_NONE)
        finder_of(own->device)->occlusion.is_off_limits = true;
    draw_run *run = recording_start_run(own, 1);
    if (run) {
        run->pick = *own->pick;
        run->probe = PROBE_IMPOSSIBLE;
    }
}

/* A draw in a secondary buffer was probed on a guess of the target's size. */
static void adopt_run(const recording *own, draw_run *run, uint32_t first_query)
{
    run->first_query += first_query;
    if (run->kind != RUN_DRAWS || run->target.color || run->target.depth)
        return;
    const draw_target *target = &own->now.pass.target;
    if (run->probe != PROBE_IMPOSSIBLE && !same_extent(run->target.size, target->size))
        run->pick = 0;
    run->target = *target;
}

void recording_execute(recording *own, recording *secondary)
{
    if (!own || !secondary)
        return;
    own->now.open = NULL;
    own->replays |= (secondary->uses++ > 0 || secondary->replays) && secondary->now.has_draws;
    own->now.has_draws |= secondary->now.has_draws;
    recording **noted = secondary->now.is_simultaneous ? VECTOR_EXTEND(own->simultaneous, 1) : NULL;
    if (noted)
        *noted = secondary;
    uint32_t first_query = queries_share(&own->queries, &secondary->queries);
    if (first_query == UINT32_MAX)
        return;
    if (secondary->queries.count)
        own->now.own_block = NULL;
    draw_run *runs = VECTOR_EXTEND(own->runs, secondary->runs.count);
    for (uint32_t i = 0; runs && i < secondary->runs.count; i++) {
        runs[i] = secondary->runs.items[i];
        adopt_run(own, &runs[i], first_query);
    }
    const query_use_list *uses = &secondary->query_uses;
    query_use *added = uses->count ? VECTOR_EXTEND(own->query_uses, uses->count) : NULL;
    for (uint32_t i = 0; added && i < uses->count; i++)
        added[i] = query_use_moved(uses->items[i], first_query);
}
