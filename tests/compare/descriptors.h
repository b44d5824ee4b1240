/* Gives a module's resources seeded contents, and reads them back. */
#ifndef TESTS_COMPARE_DESCRIPTORS_H
#define TESTS_COMPARE_DESCRIPTORS_H

#include "data.h"

enum {
    IMAGE_SIDE = 16,
    /* In set 0, the buffer that takes a vertex shader's outputs. */
    CAPTURE_BINDING = 1023,
};

/* The two modules. What one leaves open of a resource, such as its format, the other may say. */
struct pair {
    const struct interface *shaders[2];
};

struct descriptors {
    struct gpu *gpu;
    struct pair pair;
    const struct interface *shader;
    VkDescriptorSetLayout set_layouts[MOST_SETS];
    VkDescriptorSet sets[MOST_SETS];
    VkDescriptorPool pool;
    VkPipelineLayout layout;
    struct gpu_buffer capture;
    struct object *objects;
    size_t object_count;
};

struct descriptors create_descriptors(struct gpu *gpu, struct pair pair,
                                      const struct interface *shader);
void destroy_descriptors(struct descriptors *descriptors);
void seed_descriptors(struct descriptors *descriptors, struct round round);
/* Binds the sets, and pushes seeded constants. */
void bind_descriptors(const struct descriptors *descriptors, struct round round,
                      VkCommandBuffer commands, VkPipelineBindPoint point);
void read_descriptors(const struct descriptors *descriptors, struct round round,
                      struct results *results);

#endif
