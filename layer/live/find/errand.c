/* Commands of the layer's own on one of the program's queues. */
#include "errand.h"

#include <poll.h>

enum {
    MOST_FAMILIES = 32,
    /* The program's own work comes first, and may wait for something that it has yet to submit. */
    LONGEST_FINISH_MS = 5000,
};

void errands_add_queue(layer_device *device, VkQueue queue, uint32_t family)
{
    VkQueueFamilyProperties families[MOST_FAMILIES];
    uint32_t count = MOST_FAMILIES;
    device->instance->next.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count,
                                                                  families);
    VkQueueFlags copying = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT | VK_QUEUE_TRANSFER_BIT;
    /* Two threads may ask for one queue, and the second may use it at once. */
    finder *own = finder_of(device);
    pthread_mutex_lock(&own->errands.lock);
    queue_facts *facts = catalogue_add(&own->objects, FACT_QUEUE, (uintptr_t)queue, sizeof *facts);
    if (facts)
        *facts = (queue_facts){family, family < count && families[family].queueFlags & copying};
    pthread_mutex_unlock(&own->errands.lock);
}

/* Reading memory that is not cached is many times slower. */
static uint32_t choose_memory(const layer_device *device, uint32_t allowed)
{
    VkPhysicalDeviceMemoryProperties memory;
    device->instance->next.GetPhysicalDeviceMemoryProperties(device->physical, &memory);
    VkFlags needed = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    uint32_t chosen = UINT32_MAX;
    for (uint32_t i = 0; i < memory.memoryTypeCount; i++) {
        VkFlags flags = memory.memoryTypes[i].propertyFlags;
        if (!(allowed >> i & 1) || (flags & needed) != needed)
            continue;
        if (flags & VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
            return i;
        if (chosen == UINT32_MAX)
            chosen = i;
    }
    return chosen;
}

static bool make_buffer(errand *own, size_t size)
{
    const device_functions *next = &own->device->next;
    VkDevice device = own->device->handle;
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                               .size = size,
                               .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkBuffer buffer;
    if (next->CreateBuffer(device, &info, NULL, &buffer) != VK_SUCCESS)
        return false;
    own->buffer = buffer;
    VkMemoryRequirements needs;
    next->GetBufferMemoryRequirements(device, buffer, &needs);
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .allocationSize = needs.size,
                                       .memoryTypeIndex =
                                           choose_memory(own->device, needs.memoryTypeBits)};
    VkDeviceMemory memory;
    if (allocation.memoryTypeIndex == UINT32_MAX ||
        next->AllocateMemory(device, &allocation, NULL, &memory) != VK_SUCCESS)
        return false;
    own->memory = memory;
    return next->BindBufferMemory(device, buffer, memory, 0) == VK_SUCCESS &&
           next->MapMemory(device, memory, 0, VK_WHOLE_SIZE, 0, &own->bytes) == VK_SUCCESS;
}

static bool make_pool_and_fence(errand *own, uint32_t family)
{
    const layer_device *device = own->device;
    VkCommandPoolCreateInfo pool_info = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                         .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                         .queueFamilyIndex = family};
    VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkCommandPool commands;
    VkFence fence;
    if (device->next.CreateCommandPool(device->handle, &pool_info, NULL, &commands) == VK_SUCCESS)
        own->pool = commands;
    if (device->next.CreateFence(device->handle, &fence_info, NULL, &fence) == VK_SUCCESS)
        own->fence = fence;
    return own->pool && own->fence;
}

static void destroy(errand *own)
{
    layer_device *device = own->device;
    device->next.DestroyCommandPool(device->handle, own->pool, NULL);
    device->next.DestroyFence(device->handle, own->fence, NULL);
    device->next.DestroyBuffer(device->handle, own->buffer, NULL);
    device->next.FreeMemory(device->handle, own->memory, NULL);
    queries_clear(device, &own->queries);
    free(own->queries.items);
    free(own);
}

errand *errand_create(layer_device *device, VkQueue queue, size_t size)
{
    const queue_facts *facts =
        catalogue_find(&finder_of(device)->objects, FACT_QUEUE, (uintptr_t)queue);
    errand *own = facts && facts->can_copy ? calloc(1, sizeof *own) : NULL;
    if (!own)
        return NULL;
    own->device = device;
    own->queue = queue;
    own->references = 1;
    if (!make_pool_and_fence(own, facts->family) || !make_buffer(own, size)) {
        destroy(own);
        return NULL;
    }
    errand_list *list = &finder_of(device)->errands;
    pthread_mutex_lock(&list->lock);
    own->next = list->first;
    list->first = own;
    pthread_mutex_unlock(&list->lock);
    return own;
}

VkCommandBuffer errand_record(errand *own)
{
    const layer_device *device = own->device;
    VkCommandBufferAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                        .commandPool = own->pool,
                                        .commandBufferCount = 1};
    VkCommandBufferBeginInfo begin = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    VkCommandBuffer commands;
    if (device->next.AllocateCommandBuffers(device->handle, &info, &commands) != VK_SUCCESS)
        return NULL;
    /* The loader does this for the program's buffers; the layers below find their records by it. */
    *(void **)commands = *(void **)device->handle;
    return device->next.BeginCommandBuffer(commands, &begin) == VK_SUCCESS ? commands : NULL;
}

static bool submit(errand *own, VkCommandBuffer commands, VkSubmitInfo work, VkFence fence)
{
    const device_functions *next = &own->device->next;
    work.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO;
    work.commandBufferCount = 1;
    work.pCommandBuffers = &commands;
    return commands && next->EndCommandBuffer(commands) == VK_SUCCESS &&
           next->QueueSubmit(own->queue, 1, &work, fence) == VK_SUCCESS;
}

bool errand_send_first(errand *own, VkCommandBuffer commands)
{
    return submit(own, commands, (VkSubmitInfo){0}, VK_NULL_HANDLE);
}

void errand_send_last(errand *own, VkCommandBuffer commands, const VkSemaphore *semaphores,
                      uint32_t semaphore_count)
{
    VkPipelineStageFlags *stages = calloc(semaphore_count + 1, sizeof *stages);
    bool sent = false;
    if (commands && stages) {
        VkMemoryBarrier to_host = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                   .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                   .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
        own->device->next.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                                             VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &to_host, 0, NULL, 0,
                                             NULL);
        for (uint32_t i = 0; i < semaphore_count; i++)
            stages[i] = VK_PIPELINE_STAGE_ALL_COMMANDS_BIT;
        VkSubmitInfo work = {.waitSemaphoreCount = semaphore_count,
                             .pWaitSemaphores = semaphores,
                             .pWaitDstStageMask = stages,
                             .signalSemaphoreCount = semaphore_count,
                             .pSignalSemaphores = semaphores};
        sent = submit(own, commands, work, own->fence);
    }
    free(stages);
    /* The first commands may be running, and only the fence tells when they can be freed. */
    if (!sent)
        own->device->next.QueueSubmit(own->queue, 0, NULL, own->fence);
    own->state = sent ? ERRAND_SENT : ERRAND_FAILED;
}

static VkResult wait_for_fence(const errand *own, uint32_t milliseconds)
{
    return own->device->next.WaitForFences(own->device->handle, 1, &own->fence, VK_TRUE,
                                           milliseconds * UINT64_C(1000000));
}

bool errand_wait(errand *own, uint32_t milliseconds)
{
    for (; own->state == ERRAND_UNSENT && milliseconds; milliseconds--)
        poll(NULL, 0, 1);
    if (own->state != ERRAND_SENT)
        return false;
    VkResult result = wait_for_fence(own, milliseconds);
    if (result < 0)
        own->state = ERRAND_FAILED;
    return result == VK_SUCCESS;
}

errand *errand_hold(errand *own)
{
    own->references++;
    return own;
}

void errand_drop(errand *own)
{
    if (own)
        own->references--;
}

void errands_sweep(layer_device *device)
{
    errand_list *list = &finder_of(device)->errands;
    if (!list->first || pthread_mutex_trylock(&list->lock) != 0)
        return;
    errand *kept = NULL;
    for (errand *each = list->first, *next; each; each = next) {
        next = each->next;
        if (each->references == 0 && wait_for_fence(each, 0) != VK_TIMEOUT) {
            destroy(each);
        } else {
            each->next = kept;
            kept = each;
        }
    }
    list->first = kept;
    pthread_mutex_unlock(&list->lock);
}

void errands_finish(layer_device *device)
{
    errand_list *list = &finder_of(device)->errands;
    pthread_mutex_lock(&list->lock);
    for (const errand *each = list->first; each; each = each->next)
        if (each->state != ERRAND_UNSENT && wait_for_fence(each, LONGEST_FINISH_MS) != VK_SUCCESS)
            break;
    pthread_mutex_unlock(&list->lock);
}
