/* The hooks of a watched program's draws and dispatches, which count them and may probe them. */
#include "find.h"

#include "live/find/split.h"

/* `vertices` is worked out only during a pick. That case has a function of its own, so that the
 * usual one stays short. */
#define DRAW(name, draws, vertices, parameters, arguments)                                      \
    __attribute__((noinline, cold)) static void probe_##name(recording *own, UNPACK parameters) \
    {                                                                                           \
        split pieces;                                                                           \
        split_begin(&pieces, own, draws, vertices);                                             \
        while (split_next(&pieces))                                                             \
            own->device->next.name(own->handle, UNPACK arguments);                              \
    }                                                                                           \
                                                                                                \
    void hook_##name(VkCommandBuffer commands, UNPACK parameters)                               \
    {                                                                                           \
        layer_device *device = device_of(commands);                                             \
        recording *own = recording_of(device, commands);                                        \
        if (recording_draw(own, draws))                                                         \
            device->next.name(commands, UNPACK arguments);                                      \
        else                                                                                    \
            probe_##name(own, UNPACK arguments);                                                \
    }

/* One indirect draw may be a full-screen pass; several are taken for a scene. */
#define MANY UINT64_MAX

#define INDIRECT_DRAW(name)                                                       \
    DRAW(name, count, count == 1 ? 0 : MANY,                                      \
         (VkBuffer buffer, VkDeviceSize offset, uint32_t count, uint32_t stride), \
         (buffer, offset, count, stride))

#define COUNTED_DRAW(name)                                                                     \
    DRAW(name, 1, MANY,                                                                        \
         (VkBuffer buffer, VkDeviceSize offset, VkBuffer counter, VkDeviceSize counter_offset, \
          uint32_t most, uint32_t stride),                                                     \
         (buffer, offset, counter, counter_offset, most, stride))

#define ADDRESSED_DRAW(name)                                     \
    DRAW(name, info->drawCount, info->drawCount == 1 ? 0 : MANY, \
         (const VkDrawIndirect2InfoKHR *info), (info))

#define ADDRESSED_COUNTED_DRAW(name) \
    DRAW(name, 1, MANY, (const VkDrawIndirectCount2InfoKHR *info), (info))

DRAW(CmdDraw, 1, (uint64_t)count *instances,
     (uint32_t count, uint32_t instances, uint32_t first, uint32_t first_instance),
     (count, instances, first, first_instance))
DRAW(CmdDrawIndexed, 1, (uint64_t)count *instances,
     (uint32_t count, uint32_t instances, uint32_t first, int32_t base, uint32_t first_instance),
     (count, instances, first, base, first_instance))
DRAW(CmdDrawMultiEXT, count, count == 1 ? (uint64_t)each->vertexCount * instances : MANY,
     (uint32_t count, const VkMultiDrawInfoEXT *each, uint32_t instances, uint32_t first_instance,
      uint32_t stride),
     (count, each, instances, first_instance, stride))
DRAW(CmdDrawMultiIndexedEXT, count, count == 1 ? (uint64_t)each->indexCount * instances : MANY,
     (uint32_t count, const VkMultiDrawIndexedInfoEXT *each, uint32_t instances,
      uint32_t first_instance, uint32_t stride, const int32_t *base),
     (count, each, instances, first_instance, stride, base))
DRAW(CmdDrawIndirectByteCountEXT, 1, MANY,
     (uint32_t instances, uint32_t first_instance, VkBuffer counter, VkDeviceSize counter_offset,
      uint32_t offset, uint32_t stride),
     (instances, first_instance, counter, counter_offset, offset, stride))
DRAW(CmdDrawIndirectByteCount2EXT, 1, MANY,
     (uint32_t instances, uint32_t first_instance,
      const VkBindTransformFeedbackBuffer2InfoEXT *counter, uint32_t offset, uint32_t stride),
     (instances, first_instance, counter, offset, stride))
DRAW(CmdDrawMeshTasksEXT, 1, x == 1 && y == 1 && z == 1 ? 0 : MANY,
     (uint32_t x, uint32_t y, uint32_t z), (x, y, z))
DRAW(CmdDrawMeshTasksNV, 1, count == 1 ? 0 : MANY, (uint32_t count, uint32_t first), (count, first))

INDIRECT_DRAW(CmdDrawIndirect)
INDIRECT_DRAW(CmdDrawIndexedIndirect)
INDIRECT_DRAW(CmdDrawMeshTasksIndirectEXT)
INDIRECT_DRAW(CmdDrawMeshTasksIndirectNV)
COUNTED_DRAW(CmdDrawIndirectCount)
COUNTED_DRAW(CmdDrawIndirectCountKHR)
COUNTED_DRAW(CmdDrawIndirectCountAMD)
COUNTED_DRAW(CmdDrawIndexedIndirectCount)
COUNTED_DRAW(CmdDrawIndexedIndirectCountKHR)
COUNTED_DRAW(CmdDrawIndexedIndirectCountAMD)
COUNTED_DRAW(CmdDrawMeshTasksIndirectCountEXT)
COUNTED_DRAW(CmdDrawMeshTasksIndirectCountNV)
ADDRESSED_DRAW(CmdDrawIndirect2KHR)
ADDRESSED_DRAW(CmdDrawIndexedIndirect2KHR)
ADDRESSED_DRAW(CmdDrawMeshTasksIndirect2EXT)
ADDRESSED_COUNTED_DRAW(CmdDrawIndirectCount2KHR)
ADDRESSED_COUNTED_DRAW(CmdDrawIndexedIndirectCount2KHR)
ADDRESSED_COUNTED_DRAW(CmdDrawMeshTasksIndirectCount2EXT)

#define DISPATCH(name, point, parameters, arguments)                                        \
    void hook_##name(VkCommandBuffer commands, UNPACK parameters)                           \
    {                                                                                       \
        layer_device *device = device_of(commands);                                         \
        recording_dispatch(recording_of(device, commands), VK_PIPELINE_BIND_POINT_##point); \
        device->next.name(commands, UNPACK arguments);                                      \
    }

#define BASED_DISPATCH(name)                                                                     \
    DISPATCH(                                                                                    \
        name, COMPUTE,                                                                           \
        (uint32_t base_x, uint32_t base_y, uint32_t base_z, uint32_t x, uint32_t y, uint32_t z), \
        (base_x, base_y, base_z, x, y, z))

typedef const VkStridedDeviceAddressRegionKHR *ray_table;

DISPATCH(CmdDispatch, COMPUTE, (uint32_t x, uint32_t y, uint32_t z), (x, y, z))
DISPATCH(CmdDispatchIndirect, COMPUTE, (VkBuffer buffer, VkDeviceSize offset), (buffer, offset))
DISPATCH(CmdDispatchIndirect2KHR, COMPUTE, (const VkDispatchIndirect2InfoKHR *info), (info))
BASED_DISPATCH(CmdDispatchBase)
BASED_DISPATCH(CmdDispatchBaseKHR)
DISPATCH(CmdTraceRaysKHR, RAY_TRACING_KHR,
         (ray_table start, ray_table miss, ray_table hit, ray_table call, uint32_t x, uint32_t y,
          uint32_t z),
         (start, miss, hit, call, x, y, z))
DISPATCH(CmdTraceRaysNV, RAY_TRACING_KHR,
         (VkBuffer start, VkDeviceSize start_offset, VkBuffer miss, VkDeviceSize miss_offset,
          VkDeviceSize miss_stride, VkBuffer hit, VkDeviceSize hit_offset, VkDeviceSize hit_stride,
          VkBuffer call, VkDeviceSize call_offset, VkDeviceSize call_stride, uint32_t x, uint32_t y,
          uint32_t z),
         (start, start_offset, miss, miss_offset, miss_stride, hit, hit_offset, hit_stride, call,
          call_offset, call_stride, x, y, z))
DISPATCH(CmdTraceRaysIndirectKHR, RAY_TRACING_KHR,
         (ray_table start, ray_table miss, ray_table hit, ray_table call, VkDeviceAddress size),
         (start, miss, hit, call, size))
DISPATCH(CmdTraceRaysIndirect2KHR, RAY_TRACING_KHR, (VkDeviceAddress all), (all))
