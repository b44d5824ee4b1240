/* Vulkan's header, and what the layer must handle at run time that older headers lack. */
#ifndef LAYER_BASE_VULKAN_API_H
#define LAYER_BASE_VULKAN_API_H

#include "address_commands.h"

#include <vulkan/vulkan_core.h>

/* vulkan_wanted.txt says what this holds. */
#include "generated/declarations.def"

/* Headers have spelled this result in two ways. */
#define RESULT_INCOMPATIBLE_SHADER_BINARY ((VkResult)1000482000)

/* A non-dispatchable handle is a pointer or a 64-bit integer, by the size of pointers. */
#if VK_USE_64_BIT_PTR_DEFINES
#define HANDLE_FROM_BITS(type, bits) ((type)(uintptr_t)(bits)) /* NOLINT(*-int-to-ptr) */
#else
#define HANDLE_FROM_BITS(type, bits) ((type)(bits))
#endif
#define HANDLE_BITS(handle) ((uint64_t)(handle))

#endif
