/* The hooks of the commands that say where a watched program's draws land. */
#include "find.h"

#include "live/find/occlusion.h"

/* `note` is a statement, which may use the command buffer's recording as `own`. */
#define COMMAND(name, parameters, arguments, note)                \
    void hook_##name(VkCommandBuffer commands, UNPACK parameters) \
    {                                                             \
        layer_device *device = device_of(commands);               \
        recording *own = recording_of(device, commands);          \
        note;                                                     \
        device->next.name(commands, UNPACK arguments);            \
    }

/* One that began in an extension has two names. */
#define PROMOTED_COMMAND(name, suffix, ...) \
    COMMAND(name, __VA_ARGS__)              \
    COMMAND(name##suffix, __VA_ARGS__)

/* clang-format off */
COMMAND(CmdSetViewport, (uint32_t first, uint32_t count, const VkViewport *viewports),
        (first, count, viewports), recording_set_viewport(first ? NULL : own, viewports))
PROMOTED_COMMAND(CmdSetViewportWithCount, EXT, (uint32_t count, const VkViewport *viewports),
        (count, viewports), recording_set_viewport(count ? own : NULL, viewports))
COMMAND(CmdSetScissor, (uint32_t first, uint32_t count, const VkRect2D *scissors),
        (first, count, scissors), recording_set_scissors(own, first, count, scissors))
PROMOTED_COMMAND(CmdSetScissorWithCount, EXT, (uint32_t count, const VkRect2D *scissors),
        (count, scissors), recording_set_scissors(own, 0, count, scissors))

PROMOTED_COMMAND(CmdBeginRendering, KHR, (const VkRenderingInfo *info),
        (info), recording_begin_rendering(own, info))
COMMAND(CmdBeginRenderPass, (const VkRenderPassBeginInfo *info, VkSubpassContents contents),
        (info, contents), recording_begin_render_pass(own, info))
PROMOTED_COMMAND(CmdBeginRenderPass2, KHR, (const VkRenderPassBeginInfo *info, const VkSubpassBeginInfo *start),
        (info, start), recording_begin_render_pass(own, info))
COMMAND(CmdNextSubpass, (VkSubpassContents contents),
        (contents), recording_next_subpass(own))
PROMOTED_COMMAND(CmdNextSubpass2, KHR, (const VkSubpassBeginInfo *start, const VkSubpassEndInfo *end),
        (start, end), recording_next_subpass(own))

COMMAND(CmdBeginTransformFeedbackEXT, (uint32_t first, uint32_t count, const VkBuffer *counters, const VkDeviceSize *offsets),
        (first, count, counters, offsets), recording_feed_back(own, true))
COMMAND(CmdEndTransformFeedbackEXT, (uint32_t first, uint32_t count, const VkBuffer *counters, const VkDeviceSize *offsets),
        (first, count, counters, offsets), recording_feed_back(own, false))
COMMAND(CmdBeginTransformFeedback2EXT, (uint32_t first, uint32_t count, const VkBindTransformFeedbackBuffer2InfoEXT *counters),
        (first, count, counters), recording_feed_back(own, true))
COMMAND(CmdEndTransformFeedback2EXT, (uint32_t first, uint32_t count, const VkBindTransformFeedbackBuffer2InfoEXT *counters),
        (first, count, counters), recording_feed_back(own, false))

COMMAND(CmdBeginQuery, (VkQueryPool queries, uint32_t index, VkQueryControlFlags flags),
        (queries, index, flags), if (occlusion_begin(own, queries, index, flags)) return)
COMMAND(CmdBeginQueryIndexedEXT, (VkQueryPool queries, uint32_t index, VkQueryControlFlags flags, uint32_t stream),
        (queries, index, flags, stream), if (occlusion_begin(own, queries, index, flags)) return)
COMMAND(CmdEndQuery, (VkQueryPool queries, uint32_t index),
        (queries, index), occlusion_end(own, queries))
COMMAND(CmdEndQueryIndexedEXT, (VkQueryPool queries, uint32_t index, uint32_t stream),
        (queries, index, stream), occlusion_end(own, queries))
COMMAND(CmdCopyQueryPoolResults, (VkQueryPool queries, uint32_t first, uint32_t count, VkBuffer buffer,
                                  VkDeviceSize offset, VkDeviceSize stride, VkQueryResultFlags flags),
        (queries, first, count, buffer, offset, stride, flags), occlusion_see_copy(own, queries))
COMMAND(CmdCopyQueryPoolResultsToMemoryKHR, (VkQueryPool queries, uint32_t first, uint32_t count,
                                             const VkStridedDeviceAddressRangeKHR *range, VkFlags range_flags, VkQueryResultFlags flags),
        (queries, first, count, range, range_flags, flags), occlusion_see_copy(own, queries))
/* clang-format on */
