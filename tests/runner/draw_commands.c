/* Commands that draw and dispatch. */
#include "commands.h"
#include "descriptors.h"
#include "pipeline.h"
#include "program.h"
#include "resources.h"
#include "vertices.h"

enum draw_variant {
    DRAW_INSTANCED = 1,
    DRAW_IN_PIXELS = 2,
    DRAW_PATCH = 4,
    DRAW_TEXTURED = 8,
};

struct draw {
    const struct buffer *vertices; /* NULL for a mesh shader */
    const struct buffer *indices;
    uint32_t first;
    uint32_t count;
    uint32_t instances;
    uint32_t first_instance;
    int32_t base_vertex;
    uint32_t groups[3];
};

static VkCommandBuffer begin_work(struct test *test, VkPipelineBindPoint point)
{
    if (has_stage(test, SCL_STAGE_COMPUTE) != (point == VK_PIPELINE_BIND_POINT_COMPUTE))
        fail(test, "the shaders are not for this command");
    VkResult result = update_pipeline(test);
    if (result != VK_SUCCESS)
        fail(test, "no pipeline: VkResult %d", result);
    update_descriptors(test);
    if (test->gpu->validation_errors)
        fail(test, "the validation layer found an error");
    VkCommandBuffer commands = gpu_begin(test->gpu);
    vkCmdBindPipeline(commands, point, test->pipeline);
    bind_descriptors(test, commands, point);
    return commands;
}

static bool bind_stream_buffers(struct test *test, VkCommandBuffer commands)
{
    bool any = false;
    for (uint32_t i = 0; i < STREAM_BUFFER_COUNT; i++) {
        if (!test->stream_buffers[i])
            continue;
        const struct gpu_buffer *buffer = &test->stream_buffers[i]->memory;
        vkCmdBindTransformFeedbackBuffersEXT(commands, i, 1, &buffer->buffer, &(VkDeviceSize){0},
                                             &(VkDeviceSize){buffer->size});
        any = true;
    }
    return any;
}

static void record_draw(VkCommandBuffer commands, const struct draw *draw)
{
    if (!draw->vertices) {
        vkCmdDrawMeshTasksEXT(commands, draw->groups[0], draw->groups[1], draw->groups[2]);
        return;
    }
    vkCmdBindVertexBuffers(commands, 0, 1, &draw->vertices->memory.buffer, &(VkDeviceSize){0});
    if (draw->indices) {
        vkCmdBindIndexBuffer(commands, draw->indices->memory.buffer, 0, VK_INDEX_TYPE_UINT32);
        vkCmdDrawIndexed(commands, draw->count, 1, 0, draw->base_vertex, 0);
    } else {
        vkCmdDraw(commands, draw->count, draw->instances, draw->first, draw->first_instance);
    }
}

static void run_draw(struct test *test, const struct draw *draw)
{
    const struct gpu_image *targets[GPU_MAX_TARGETS];
    for (size_t i = 0; i < GPU_MAX_TARGETS; i++)
        targets[i] = test->targets[i] ? &test->targets[i]->image : NULL;
    VkCommandBuffer commands = begin_work(test, VK_PIPELINE_BIND_POINT_GRAPHICS);
    gpu_begin_rendering(commands, targets, target_count(test),
                        test->depth ? &test->depth->image : NULL);
    bool captures = bind_stream_buffers(test, commands);
    if (captures)
        vkCmdBeginTransformFeedbackEXT(commands, 0, 0, NULL, NULL);
    record_draw(commands, draw);
    if (captures)
        vkCmdEndTransformFeedbackEXT(commands, 0, 0, NULL, NULL);
    vkCmdEndRendering(commands);
    gpu_submit(test->gpu);
}

static void draw_rectangle(struct test *test, struct words *words, unsigned variant)
{
    struct draw draw = {.count = 4, .instances = 1};
    if (variant & DRAW_INSTANCED)
        draw.instances = take_uint(words);
    float box[8];
    take_floats(words, box, variant & DRAW_TEXTURED ? 8 : 4);
    float size[2] = {(float)test->size.width, (float)test->size.height};
    for (size_t i = 0; i < 4 && (variant & DRAW_IN_PIXELS); i++)
        box[i] = 2 * (box[i] / size[i % 2]) - (i < 2 ? 1.0F : 0.0F);
    draw.vertices = rectangle_vertices(test, box, variant & DRAW_TEXTURED ? box + 4 : NULL);
    test->state.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP;
    if (variant & DRAW_PATCH) {
        test->state.topology = VK_PRIMITIVE_TOPOLOGY_PATCH_LIST;
        test->state.patch_vertices = 4;
    }
    run_draw(test, &draw);
}

static void take_topology(struct test *test, struct words *words)
{
    test->state.topology = (VkPrimitiveTopology)take_choice(
        words, "GL_POINTS GL_LINES GL_LINE_STRIP GL_TRIANGLES GL_TRIANGLE_STRIP GL_TRIANGLE_FAN "
               "GL_LINES_ADJACENCY GL_LINE_STRIP_ADJACENCY GL_TRIANGLES_ADJACENCY "
               "GL_TRIANGLE_STRIP_ADJACENCY GL_PATCHES");
}

static void draw_arrays(struct test *test, struct words *words, unsigned variant)
{
    take_topology(test, words);
    struct draw draw = {.instances = 1};
    draw.first = take_uint(words);
    draw.count = take_uint(words);
    if (variant & DRAW_INSTANCED) {
        draw.instances = take_uint(words);
        draw.first_instance = has_word(words) ? take_uint(words) : 0;
    }
    draw.vertices = table_vertices(test, (size_t)draw.first + draw.count);
    run_draw(test, &draw);
}

/* Both triangles of a quadrilateral end in its last corner, which provokes it in OpenGL. */
static void draw_quadrilaterals(struct test *test, struct words *words, UNUSED unsigned variant)
{
    static const uint32_t corners[] = {0, 1, 3, 1, 2, 3};
    uint32_t first = take_uint(words);
    uint32_t count = take_uint(words);
    struct draw draw = {.count = count / 4 * 6};
    uint32_t *indices = allocate(test, draw.count, sizeof *indices);
    for (uint32_t i = 0; i < draw.count; i++)
        indices[i] = first + i / 6 * 4 + corners[i % 6];
    draw.indices = create_buffer(test, indices, draw.count * sizeof *indices);
    draw.vertices = table_vertices(test, (size_t)first + count);
    test->state.topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    run_draw(test, &draw);
}

static void draw_elements(struct test *test, struct words *words, UNUSED unsigned variant)
{
    take_topology(test, words);
    struct draw draw = {.base_vertex = take_int(words)};
    struct bytes indices = take_values(words, (struct scalar){SCALAR_UINT, 4});
    draw.indices = create_buffer(test, indices.data, indices.size);
    draw.count = (uint32_t)(indices.size / 4);
    draw.vertices = table_vertices(test, 0);
    run_draw(test, &draw);
}

static void run_groups(struct test *test, struct words *words, unsigned is_mesh)
{
    struct draw draw = {0};
    for (size_t i = 0; i < COUNT_OF(draw.groups); i++)
        draw.groups[i] = take_uint(words);
    if (is_mesh) {
        run_draw(test, &draw);
        return;
    }
    vkCmdDispatch(begin_work(test, VK_PIPELINE_BIND_POINT_COMPUTE), draw.groups[0], draw.groups[1],
                  draw.groups[2]);
    gpu_submit(test->gpu);
}

const struct command draw_commands[] = {
    {"draw rect ortho patch", draw_rectangle, DRAW_IN_PIXELS | DRAW_PATCH},
    {"draw rect ortho", draw_rectangle, DRAW_IN_PIXELS},
    {"draw rect patch", draw_rectangle, DRAW_PATCH},
    {"draw rect tex", draw_rectangle, DRAW_TEXTURED},
    {"draw rect", draw_rectangle, 0},
    {"draw instanced rect ortho patch", draw_rectangle,
     DRAW_INSTANCED | DRAW_IN_PIXELS | DRAW_PATCH},
    {"draw instanced rect ortho", draw_rectangle, DRAW_INSTANCED | DRAW_IN_PIXELS},
    {"draw instanced rect", draw_rectangle, DRAW_INSTANCED},
    {"draw arrays instanced", draw_arrays, DRAW_INSTANCED},
    {"draw arrays GL_QUADS", draw_quadrilaterals, 0},
    {"draw arrays", draw_arrays, 0},
    {"xfb draw arrays", draw_arrays, 0},
    {"draw elements", draw_elements, 0},
    {"draw mesh", run_groups, true},
    {"compute", run_groups, false},
    {0},
};
