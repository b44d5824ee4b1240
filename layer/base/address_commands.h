/* What the layer hooks of VK_KHR_device_address_commands. Drivers have that extension, and the
 * registry that the generated declarations come from does not. */
#ifndef LAYER_BASE_ADDRESS_COMMANDS_H
#define LAYER_BASE_ADDRESS_COMMANDS_H

#include <vulkan/vulkan_core.h>

#ifndef VK_KHR_device_address_commands

#ifndef VK_KHR_copy_memory_indirect
typedef struct VkStridedDeviceAddressRangeKHR {
    VkDeviceAddress address;
    VkDeviceSize size;
    VkDeviceSize stride;
} VkStridedDeviceAddressRangeKHR;
#endif

typedef struct VkDrawIndirect2InfoKHR {
    VkStructureType sType;
    const void *pNext;
    VkStridedDeviceAddressRangeKHR addressRange;
    VkFlags addressFlags;
    uint32_t drawCount;
} VkDrawIndirect2InfoKHR;

/* The layer only passes these on. */
typedef struct VkDrawIndirectCount2InfoKHR VkDrawIndirectCount2InfoKHR;
typedef struct VkDispatchIndirect2InfoKHR VkDispatchIndirect2InfoKHR;
typedef struct VkBindTransformFeedbackBuffer2InfoEXT VkBindTransformFeedbackBuffer2InfoEXT;

#define DECLARE(name, ...) typedef void(VKAPI_PTR * PFN_vk##name)(VkCommandBuffer, __VA_ARGS__)
DECLARE(CmdDrawIndirect2KHR, const VkDrawIndirect2InfoKHR *);
DECLARE(CmdDrawIndexedIndirect2KHR, const VkDrawIndirect2InfoKHR *);
DECLARE(CmdDrawMeshTasksIndirect2EXT, const VkDrawIndirect2InfoKHR *);
DECLARE(CmdDrawIndirectCount2KHR, const VkDrawIndirectCount2InfoKHR *);
DECLARE(CmdDrawIndexedIndirectCount2KHR, const VkDrawIndirectCount2InfoKHR *);
DECLARE(CmdDrawMeshTasksIndirectCount2EXT, const VkDrawIndirectCount2InfoKHR *);
DECLARE(CmdDispatchIndirect2KHR, const VkDispatchIndirect2InfoKHR *);
DECLARE(CmdDrawIndirectByteCount2EXT, uint32_t, uint32_t,
        const VkBindTransformFeedbackBuffer2InfoEXT *, uint32_t, uint32_t);
DECLARE(CmdBeginTransformFeedback2EXT, uint32_t, uint32_t,
        const VkBindTransformFeedbackBuffer2InfoEXT *);
DECLARE(CmdEndTransformFeedback2EXT, uint32_t, uint32_t,
        const VkBindTransformFeedbackBuffer2InfoEXT *);
DECLARE(CmdCopyQueryPoolResultsToMemoryKHR, VkQueryPool, uint32_t, uint32_t,
        const VkStridedDeviceAddressRangeKHR *, VkFlags, VkQueryResultFlags);
#undef DECLARE

#endif
#endif
