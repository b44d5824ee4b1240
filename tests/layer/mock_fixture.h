/* A program for tests to steer, running on the layer's code above the mock driver. */
#ifndef TESTS_LAYER_MOCK_FIXTURE_H
#define TESTS_LAYER_MOCK_FIXTURE_H

#include "mock_driver.h"
#include "support.h"

#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#define MOCK_TEST(name) cmocka_unit_test_setup_teardown(name, fixture_set_up, fixture_tear_down)

/* A compute shader that carries MARKER(0xNNNN), and needs a storage buffer at binding 0. */
#define MARKED(digits)                                                                        \
    "#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B { uint b; };\n" \
    "void main() { b = 0x7e57" #digits "u; }\n"
#define COMPUTE(digits) MARKED(digits) "#pragma shader_stage(compute)\n"
#define MARKED_VERTEX(outputs, digits)                                                             \
    "#version 450\n" outputs "void main() { gl_Position.x = float(gl_VertexIndex ^ 0x7e57" #digits \
    "); }\n"
#define MARKED_FRAGMENT(inputs, value, digits)                                                   \
    "#version 450\n" inputs "layout(location = 0) out uint color;\nvoid main() { color = " value \
    " ^ 0x7e57" #digits "u; }\n"
#define PLAIN_FRAGMENT(digits) MARKED_FRAGMENT("", "uint(gl_FragCoord.x)", digits)
#define FAULTY "#version 450\n#pragma shader_stage(compute)\nvoid main() { missing = 1; }\n"

typedef struct inbox {
    atomic_uint count;
    char id[16]; /* of the last message */
    char text[1024];
    pthread_t thread;
} inbox;

typedef struct fixture {
    mock_stack stack;
    inbox heard;
    /* If it is set before the fixture is opened, it gets the messages in place of `heard`. */
    PFN_vkDebugUtilsMessengerCallbackEXT listen;
    void *listener;
    const void *features; /* likewise, the chain of the device's create info */
    VkDebugUtilsMessengerEXT messenger;
    VkPipelineLayout layout; /* a storage buffer at binding 0, for all stages */
    VkPipeline *pipelines;   /* destroyed with the fixture */
    size_t pipeline_count;
} fixture;

int fixture_set_up(void **state);
/* Fails the test if the driver was misused, or an object of its is left. */
int fixture_tear_down(void **state);

/* Opens all of the fixture, with the settings that the environment has now. */
void fixture_open(fixture *test);
/* The same, watching the folder "edits". */
void fixture_open_watching(fixture *test);
void fixture_close(fixture *test);

VkDebugUtilsMessengerCreateInfoEXT messenger_for(inbox *heard);
VkResult make_layout(mock_stack *stack, VkDescriptorSetLayoutBinding binding,
                     VkPipelineLayout *layout);
VkResult make_module(mock_stack *stack, code given, VkShaderModule *module);

/* A stage with chained code; it must not move. */
typedef struct chained_stage {
    VkShaderModuleCreateInfo module;
    VkPipelineShaderStageCreateInfo info;
} chained_stage;

VkPipelineShaderStageCreateInfo chain_stage(chained_stage *stage, VkShaderStageFlagBits bit,
                                            code given);
VkResult make_compute(mock_stack *stack, VkPipelineLayout layout, code given, VkPipeline *pipeline);
/* Records the stack's command buffer anew with a bind of the pipeline, and returns the marker of
 * what the driver got. */
uint32_t bind_marker(mock_stack *stack, VkPipeline pipeline);
/* Waits until that is MARKER(number). */
void await_marker(mock_stack *stack, VkPipeline pipeline, uint32_t number);

/* A library has one of the two stages. */
typedef struct mock_graphics {
    code vertex;
    code fragment;
    const char *entry; /* of the last stage, or NULL */
    bool is_library;
    VkPipelineLayout layout;
    const VkPipelineRasterizationStateCreateInfo *raster;
} mock_graphics;

/* These make pipelines that the fixture keeps, with its layout unless another is given. */
void fixture_keep(fixture *test, VkPipeline pipeline);
VkPipeline fixture_compute(fixture *test, code given);
VkPipeline fixture_graphics(fixture *test, mock_graphics wanted);
VkPipeline fixture_link(fixture *test, VkPipeline vertex, VkPipeline fragment);
/* Waits for a message, checks that it is the only one and has those words, and forgets it. */
void fixture_expect(fixture *test, const char *id, const char *words);

#endif
