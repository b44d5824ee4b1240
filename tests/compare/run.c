/* Runs one module of a pair, and gathers all that it wrote. */
#include "run.h"

#include "neighbours.h"

#include <stdlib.h>
#include <string.h>

enum {
    POINT_COUNT = 32,
    GROUP_SIDE = 2,
    VECTOR_BYTES = 16,
    /* With a location and a component added, these name an input or an output. */
    INPUT_KEY = 1 << 12,
    OUTPUT_KEY = 2 << 12,
    DEPTH_KEY = 3 << 12,
};

struct run {
    struct gpu *gpu;
    const struct interface *shader;
    struct descriptors descriptors;
    VkPipeline pipeline;
    struct gpu_buffer vertices; /* each has a vector for every location */
    struct gpu_image targets[GPU_MAX_TARGETS];
    struct gpu_image depth;
};

static const struct varying *first_at(const struct varyings *varyings, uint32_t location)
{
    for (uint32_t i = 0; i < varyings->count; i++)
        if (varyings->items[i].location == location)
            return &varyings->items[i];
    return NULL;
}

static VkFormat vector_format(enum scalar_kind kind)
{
    return format_with((struct scalar){kind, 4}, 4)->vulkan;
}

static struct gpu_image create_target(struct gpu *gpu, VkFormat format)
{
    return gpu_create_image(gpu, (struct gpu_image_shape){.format = format,
                                                          .type = VK_IMAGE_VIEW_TYPE_2D,
                                                          .extent = {IMAGE_SIDE, IMAGE_SIDE, 1}});
}

/* ---- Pipelines ------------------------------------------------------------------------------ */

static void create_targets(struct run *run)
{
    for (uint32_t i = 0; i < GPU_MAX_TARGETS; i++) {
        const struct varying *output = first_at(&run->shader->outputs, i);
        if (output || !i)
            run->targets[i] =
                create_target(run->gpu, vector_format(output ? output->kind : SCALAR_FLOAT));
    }
    run->depth = create_target(run->gpu, VK_FORMAT_D32_SFLOAT);
}

static void create_graphics_pipeline(struct run *run, VkPipelineShaderStageCreateInfo stage)
{
    bool is_vertex = stage.stage == VK_SHADER_STAGE_VERTEX_BIT;
    struct gpu_graphics state;
    create_targets(run);
    gpu_describe_graphics(&state, run->descriptors.layout, &run->targets[0]);
    VkShaderModule neighbour = (is_vertex ? create_capturer : create_feeder)(run->gpu, run->shader);
    state.stages[state.info.stageCount++] = stage;
    state.stages[state.info.stageCount++] =
        gpu_stage(is_vertex ? VK_SHADER_STAGE_GEOMETRY_BIT : VK_SHADER_STAGE_VERTEX_BIT, neighbour);
    if (is_vertex)
        state.input_assembly.topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST;

    const VkVertexInputBindingDescription binding = {0, MOST_LOCATIONS * VECTOR_BYTES,
                                                     VK_VERTEX_INPUT_RATE_VERTEX};
    VkVertexInputAttributeDescription attributes[MOST_LOCATIONS];
    state.vertex_input.vertexBindingDescriptionCount = 1;
    state.vertex_input.pVertexBindingDescriptions = &binding;
    state.vertex_input.pVertexAttributeDescriptions = attributes;
    for (uint32_t location = 0; location < MOST_LOCATIONS; location++) {
        const struct varying *input = first_at(&run->shader->inputs, location);
        if (input)
            attributes[state.vertex_input.vertexAttributeDescriptionCount++] =
                (VkVertexInputAttributeDescription){
                    location, 0, vector_format(is_vertex ? input->kind : SCALAR_UINT),
                    location * VECTOR_BYTES};
    }

    state.rendering.colorAttachmentCount = state.blend.attachmentCount = GPU_MAX_TARGETS;
    state.rendering.depthAttachmentFormat = run->depth.shape.format;
    state.depth_stencil.depthTestEnable = state.depth_stencil.depthWriteEnable = VK_TRUE;
    state.depth_stencil.depthCompareOp = VK_COMPARE_OP_ALWAYS;
    for (uint32_t i = 0; i < GPU_MAX_TARGETS; i++) {
        state.formats[i] = run->targets[i].shape.format;
        state.blends[i].colorWriteMask = components_at(&run->shader->outputs, i);
    }
    GPU_CHECK(vkCreateGraphicsPipelines(run->gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL,
                                        &run->pipeline));
    vkDestroyShaderModule(run->gpu->device, neighbour, NULL);
}

static void create_pipeline(struct run *run)
{
    VkShaderModule module = VK_NULL_HANDLE;
    GPU_CHECK(gpu_create_module(run->gpu, run->shader->code, run->shader->size, &module));
    VkComputePipelineCreateInfo compute = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                           .stage = gpu_stage(run->shader->stage, module),
                                           .layout = run->descriptors.layout};
    compute.stage.pName = run->shader->entry_point;
    if (run->shader->stage == VK_SHADER_STAGE_COMPUTE_BIT)
        GPU_CHECK(vkCreateComputePipelines(run->gpu->device, VK_NULL_HANDLE, 1, &compute, NULL,
                                           &run->pipeline));
    else
        create_graphics_pipeline(run, compute.stage);
    vkDestroyShaderModule(run->gpu->device, module, NULL);
}

/* ---- Rounds --------------------------------------------------------------------------------- */

static void seed_inputs(const struct run *run, struct round round)
{
    uint32_t(*vertices)[MOST_LOCATIONS][4] = run->vertices.data;
    const struct varyings *inputs = &run->shader->inputs;
    for (const struct varying *v = inputs->items; v < inputs->items + inputs->count; v++) {
        for (uint32_t i = v->component; i < v->component + v->count; i++) {
            struct random random = random_for(round, INPUT_KEY + 4 * v->location + i);
            for (uint32_t vertex = 0; vertex < POINT_COUNT; vertex++)
                vertices[vertex][v->location][i] =
                    (uint32_t)seeded_scalar(&random, round, (struct scalar){v->kind, 4});
        }
    }
}

/* Each component is a result, since the two modules may group them differently. */
static void add_output(struct results *results, const struct varying *output,
                       const uint32_t *vectors, size_t count, size_t stride)
{
    for (uint32_t i = output->component; i < output->component + output->count; i++) {
        uint64_t key = OUTPUT_KEY + 4 * output->location + i;
        struct result *result =
            output->location == MOST_LOCATIONS
                ? add_result(results, key, 4 * count, "the position's %c", "xyzw"[i])
                : add_result(results, key, 4 * count, "output %u.%c", output->location, "xyzw"[i]);
        result->scalar = (struct scalar){output->kind, 4};
        for (size_t at = 0; at < count; at++)
            memcpy(result->after + 4 * at, &vectors[at * stride + i], 4);
    }
}

static void read_vertices(const struct run *run, struct results *results)
{
    const struct varyings *outputs = &run->shader->outputs;
    const struct varying position = {MOST_LOCATIONS, 0, 4, SCALAR_FLOAT};
    const uint32_t *captured = run->descriptors.capture.data;
    for (uint32_t i = 0; i <= outputs->count; i++) {
        const struct varying *output = i ? &outputs->items[i - 1] : &position;
        add_output(results, output, captured + 4 * output->location, POINT_COUNT,
                   4 * CAPTURED_VECTORS);
    }
}

static void read_targets(const struct run *run, struct results *results)
{
    const struct varyings *outputs = &run->shader->outputs;
    uint32_t texels[IMAGE_SIDE * IMAGE_SIDE * 4];
    for (const struct varying *v = outputs->items; v < outputs->items + outputs->count; v++) {
        if (v->location >= GPU_MAX_TARGETS)
            skip("there are only %d render targets", GPU_MAX_TARGETS);
        gpu_read_image(run->gpu, &run->targets[v->location], texels, sizeof texels);
        add_output(results, v, texels, IMAGE_SIDE * IMAGE_SIDE, 4);
    }
    /* Even the rasteriser's own depth shows which pixels were discarded. */
    struct result *depth = add_result(results, DEPTH_KEY, sizeof texels / 4, "the depth");
    depth->scalar = (struct scalar){SCALAR_FLOAT, 4};
    gpu_read_image(run->gpu, &run->depth, depth->after, depth->size);
    if (!run->shader->writes_depth)
        memcpy(depth->before, depth->after, depth->size);
}

static void draw(struct run *run, struct round round, struct results *results)
{
    bool is_vertex = run->shader->stage == VK_SHADER_STAGE_VERTEX_BIT;
    const struct gpu_image *targets[GPU_MAX_TARGETS] = {0};
    for (uint32_t i = 0; i < GPU_MAX_TARGETS; i++) {
        if (!run->targets[i].image)
            continue;
        targets[i] = &run->targets[i];
        gpu_clear_image(run->gpu, targets[i], (VkClearValue){0});
    }
    gpu_clear_image(run->gpu, &run->depth, (VkClearValue){0});
    seed_inputs(run, round);

    VkCommandBuffer commands = gpu_begin(run->gpu);
    gpu_begin_rendering(commands, targets, GPU_MAX_TARGETS, &run->depth);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, run->pipeline);
    bind_descriptors(&run->descriptors, round, commands, VK_PIPELINE_BIND_POINT_GRAPHICS);
    vkCmdBindVertexBuffers(commands, 0, 1, &run->vertices.buffer, &(VkDeviceSize){0});
    vkCmdDraw(commands, is_vertex ? POINT_COUNT : 3, 1, 0, 0);
    vkCmdEndRendering(commands);
    gpu_submit(run->gpu);
    (is_vertex ? read_vertices : read_targets)(run, results);
}

static void dispatch(struct run *run, struct round round)
{
    VkCommandBuffer commands = gpu_begin(run->gpu);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, run->pipeline);
    bind_descriptors(&run->descriptors, round, commands, VK_PIPELINE_BIND_POINT_COMPUTE);
    vkCmdDispatch(commands, GROUP_SIDE, GROUP_SIDE, 1);
    gpu_submit(run->gpu);
}

struct run *create_run(struct gpu *gpu, struct pair pair, const struct interface *shader)
{
    struct run *run = gpu_allocate(1, sizeof *run);
    run->gpu = gpu;
    run->shader = shader;
    run->descriptors = create_descriptors(gpu, pair, shader);
    run->vertices = gpu_create_buffer(gpu, NULL, POINT_COUNT * MOST_LOCATIONS * VECTOR_BYTES);
    create_pipeline(run);
    return run;
}

struct results run_round(struct run *run, struct round round)
{
    struct results results = {0};
    seed_descriptors(&run->descriptors, round);
    if (run->shader->stage == VK_SHADER_STAGE_COMPUTE_BIT)
        dispatch(run, round);
    else
        draw(run, round, &results);
    read_descriptors(&run->descriptors, round, &results);
    return results;
}

void destroy_run(struct run *run)
{
    vkDestroyPipeline(run->gpu->device, run->pipeline, NULL);
    for (uint32_t i = 0; i < GPU_MAX_TARGETS; i++)
        gpu_destroy_image(run->gpu, &run->targets[i]);
    gpu_destroy_image(run->gpu, &run->depth);
    gpu_destroy_buffer(run->gpu, &run->vertices);
    destroy_descriptors(&run->descriptors);
    free(run);
}
