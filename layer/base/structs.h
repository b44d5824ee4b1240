/* The sizes of Vulkan's structs, and deep copies of them, from tables that vk.xml gives. */
#ifndef LAYER_BASE_STRUCTS_H
#define LAYER_BASE_STRUCTS_H

#include "pool.h"

/* The structs that can be copied deeply: SHAPE_VkSpecializationInfo, and so on. */
typedef enum struct_shape {
    SHAPE_NONE,
#define SHAPE(name, ...) SHAPE_##name,
#include "generated/shapes.def"
#undef SHAPE
} struct_shape;

/* Of a struct that can be chained where the layer copies chains; 0 for any other. */
size_t struct_size(VkStructureType type);

typedef struct struct_copier {
    pool *memory;
    /* Sees each shallow copy before its pointers are followed, and may clear those that Vulkan
     * ignores. Returns false to leave a chained struct out. */
    bool (*prepare)(void *user, struct_shape shape, void *copy);
    void *user;
    /* Set to the type of a chained struct that had to be left out. No link has the type 0. */
    VkStructureType unknown;
} struct_copier;

/* Makes a shallow copy deep. Where memory runs out a pointer becomes NULL, and the pool says so. */
void struct_deepen(struct_copier *copier, struct_shape shape, void *copy);

#endif
