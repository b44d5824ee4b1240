/* Stands in for the loader and a driver, and records what the layer passes down. */
#ifndef TESTS_LAYER_MOCK_DRIVER_H
#define TESTS_LAYER_MOCK_DRIVER_H

#include "base/pool.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <vulkan/vk_layer.h>

/* A test's shader holds a constant 0x7e57NNNN, by which the mock tells one from another. */
#define MARKER(number) (0x7e570000U | (number))
/* The mock builds no compute pipeline or shader object with this one. */
#define REFUSED_MARKER MARKER(0xbad0)

/* Calls a function as a program would reach it. */
#define CALL(stack, name, ...) ((PFN_vk##name)mock_function(stack, "vk" #name))(__VA_ARGS__)

typedef struct mock_object {
    atomic_bool live;
    const void *code;  /* the pointer that was passed */
    uint32_t marker;   /* of the last stage that has one, or 0 */
    uint64_t identity; /* a digest of a module's code */
    uint32_t flags;
    uint64_t base;
    bool deferred;
    bool has_exact_bias;
    VkFilter embedded_filter; /* of a sampler in a heap's mapping */
} mock_object;

typedef struct mock_commands {
    const void *key;
    uint64_t bound; /* last */
} mock_commands;

#define MOCK_COMMAND_POOL HANDLE_FROM_BITS(VkCommandPool, 1)

/* Unless NULL, it is called wherever a driver would compile a pipeline's stages. */
extern void (*_Atomic mock_on_compile)(uint32_t marker);

typedef struct mock_stack {
    const void *instance_key; /* the dispatchable objects: each handle points at its own key */
    const void *device_key;
    VkInstance instance;
    VkDevice device;
    VkCommandBuffer commands;
    PFN_vkGetInstanceProcAddr get_instance_function;
    PFN_vkGetDeviceProcAddr get_device_function;

    bool refuses_int64; /* although it offers it */
    VkDriverId driver;

    /* What the driver's vkCreateDevice got. */
    char extensions[1024];
    VkPhysicalDeviceFeatures features;
    bool scalar_layout;
    bool robust_images;
    uint32_t foreign_payload;
} mock_stack;

/* A struct that no header knows. */
#define MOCK_FOREIGN_TYPE ((VkStructureType)1000999000)
typedef struct mock_foreign_struct {
    VkStructureType sType;
    const void *pNext;
    uint32_t padding[50];
    uint32_t payload;
} mock_foreign_struct;

VkResult mock_create_instance(mock_stack *stack, PFN_vkNegotiateLoaderLayerInterfaceVersion layer,
                              const void *chain, const VkAllocationCallbacks *allocator);
VkResult mock_create_device(mock_stack *stack, VkDeviceCreateInfo info);
VkCommandBuffer mock_allocate_commands(mock_stack *stack);
void mock_free_commands(mock_stack *stack, VkCommandBuffer commands);
/* Destroys whichever of the device and the instance exist. */
void mock_close(mock_stack *stack, const VkAllocationCallbacks *allocator);

PFN_vkVoidFunction mock_function(const mock_stack *stack, const char *name);
/* The driver's own. */
PFN_vkVoidFunction mock_driver_function(const char *name);

const mock_object *mock_find(uint64_t handle);

static inline uint64_t mock_bound(VkCommandBuffer commands)
{
    return ((const mock_commands *)commands)->bound;
}

/* Both count over all stacks. A misuse is what would crash a driver: code that is not SPIR-V, or
 * an object that was destroyed. */
unsigned mock_live_objects(void);
unsigned mock_misuses(void);
/* Each handle is given once, and there are only so many. No object may be alive. */
void mock_reuse_handles(void);

#endif
