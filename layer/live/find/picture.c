/* Follows swapchains and presents, and copies a presented picture when a client asks. */
#include "picture.h"

#include "base/chain.h"
#include "base/clock.h"
#include "frames.h"
#include "targets.h"

enum {
    MOST_IMAGES = 32,
    /* A smaller window takes over once the larger one has not been presented for so long. */
    ABANDONED_MS = 500,
    LONGEST_COPY_MS = 1000,
};

typedef struct swapchain_facts {
    wire_picture description; /* a layout of no bytes means that it cannot be read */
    bool is_protected;
    uint32_t image_count;
    VkImage images[MOST_IMAGES];
} swapchain_facts;

static wire_layout pixel_layout(VkFormat format)
{
    static const struct {
        VkFormat format;
        wire_layout layout;
    } rows[] = {
        {VK_FORMAT_B8G8R8A8_UNORM, {4, false, {16, 8, 0}, {8, 8, 8}}},
        {VK_FORMAT_B8G8R8A8_SRGB, {4, false, {16, 8, 0}, {8, 8, 8}}},
        {VK_FORMAT_R8G8B8A8_UNORM, {4, false, {0, 8, 16}, {8, 8, 8}}},
        {VK_FORMAT_R8G8B8A8_SRGB, {4, false, {0, 8, 16}, {8, 8, 8}}},
        {VK_FORMAT_A8B8G8R8_UNORM_PACK32, {4, false, {0, 8, 16}, {8, 8, 8}}},
        {VK_FORMAT_A8B8G8R8_SRGB_PACK32, {4, false, {0, 8, 16}, {8, 8, 8}}},
        {VK_FORMAT_A2R10G10B10_UNORM_PACK32, {4, false, {20, 10, 0}, {10, 10, 10}}},
        {VK_FORMAT_A2B10G10R10_UNORM_PACK32, {4, false, {0, 10, 20}, {10, 10, 10}}},
        {VK_FORMAT_R16G16B16A16_UNORM, {8, false, {0, 16, 32}, {16, 16, 16}}},
        {VK_FORMAT_R16G16B16A16_SFLOAT, {8, true, {0, 16, 32}, {16, 16, 16}}},
        {VK_FORMAT_B10G11R11_UFLOAT_PACK32, {4, true, {0, 11, 22}, {11, 11, 10}}},
        {VK_FORMAT_R5G6B5_UNORM_PACK16, {2, false, {11, 5, 0}, {5, 6, 5}}},
        {VK_FORMAT_B5G6R5_UNORM_PACK16, {2, false, {0, 5, 11}, {5, 6, 5}}},
        {VK_FORMAT_A1R5G5B5_UNORM_PACK16, {2, false, {10, 5, 0}, {5, 5, 5}}},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (rows[i].format == format)
            return rows[i].layout;
    return (wire_layout){0};
}

static wire_encoding encoding_of(VkColorSpaceKHR space)
{
    switch (space) {
    case VK_COLOR_SPACE_EXTENDED_SRGB_LINEAR_EXT:
    case VK_COLOR_SPACE_BT709_LINEAR_EXT:
    case VK_COLOR_SPACE_BT2020_LINEAR_EXT:
    case VK_COLOR_SPACE_DISPLAY_P3_LINEAR_EXT:
    case VK_COLOR_SPACE_ADOBERGB_LINEAR_EXT:
        return WIRE_LINEAR;
    case VK_COLOR_SPACE_HDR10_ST2084_EXT:
        return WIRE_HDR10;
    default:
        return WIRE_SRGB;
    }
}

/* A shared image is not in the layout that presenting leaves the others in. */
static bool can_copy_from(const layer_device *device, const VkSwapchainCreateInfoKHR *info)
{
    VkSurfaceCapabilitiesKHR surface;
    return !(info->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR) &&
           info->presentMode != VK_PRESENT_MODE_SHARED_DEMAND_REFRESH_KHR &&
           info->presentMode != VK_PRESENT_MODE_SHARED_CONTINUOUS_REFRESH_KHR &&
           pixel_layout(info->imageFormat).bytes &&
           device->instance->next.GetPhysicalDeviceSurfaceCapabilitiesKHR(
               device->physical, info->surface, &surface) == VK_SUCCESS &&
           surface.supportedUsageFlags & VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
}

static void add_swapchain(layer_device *device, VkSwapchainKHR handle,
                          const VkSwapchainCreateInfoKHR *info, bool can_copy)
{
    catalogue *all = &finder_of(device)->objects;
    swapchain_facts *facts = catalogue_add(all, FACT_SWAPCHAIN, HANDLE_BITS(handle), sizeof *facts);
    if (!facts)
        return;
    VkExtent2D size = info->imageExtent;
    facts->description =
        (wire_picture){size.width, size.height, encoding_of(info->imageColorSpace),
                       can_copy ? pixel_layout(info->imageFormat) : (wire_layout){0}};
    facts->is_protected = info->flags & VK_SWAPCHAIN_CREATE_PROTECTED_BIT_KHR;
    uint32_t count = 0;
    if (device->next.GetSwapchainImagesKHR(device->handle, handle, &count, NULL) == VK_SUCCESS &&
        count <= MOST_IMAGES &&
        device->next.GetSwapchainImagesKHR(device->handle, handle, &count, facts->images) ==
            VK_SUCCESS)
        facts->image_count = count;
    bool has_added_usage = can_copy && !(info->imageUsage & VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    for (uint32_t i = 0; i < facts->image_count; i++) {
        image_facts *image =
            catalogue_add(all, FACT_IMAGE, HANDLE_BITS(facts->images[i]), sizeof *image);
        if (image)
            *image = (image_facts){small_extent_of(size.width, size.height), PRESENTED_IMAGE,
                                   has_added_usage ? info->imageUsage : 0};
    }
}

VkResult picture_create_swapchain(layer_device *device, const VkSwapchainCreateInfoKHR *info,
                                  const VkAllocationCallbacks *allocator, VkSwapchainKHR *handle)
{
    VkSwapchainCreateInfoKHR below = *info;
    bool can_copy = can_copy_from(device, info);
    if (can_copy)
        below.imageUsage |= VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    VkResult result = device->next.CreateSwapchainKHR(device->handle, &below, allocator, handle);
    if (result == VK_SUCCESS)
        add_swapchain(device, *handle, info, can_copy);
    return result;
}

/* An imageless framebuffer states the usage of its views, and does not know what the layer added.
 */
VkResult picture_create_view(layer_device *device, const VkImageViewCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkImageView *handle)
{
    const image_facts *image =
        catalogue_find(&finder_of(device)->objects, FACT_IMAGE, HANDLE_BITS(info->image));
    VkImageViewUsageCreateInfo usage = {VK_STRUCTURE_TYPE_IMAGE_VIEW_USAGE_CREATE_INFO, info->pNext,
                                        image ? image->own_usage : 0};
    VkImageViewCreateInfo below = *info;
    if (usage.usage && device->instance->api_version >= VK_API_VERSION_1_1 &&
        !chain_find(info->pNext, usage.sType))
        below.pNext = &usage;
    return device->next.CreateImageView(device->handle, &below, allocator, handle);
}

void picture_forget_swapchain(layer_device *device, VkSwapchainKHR handle)
{
    finder *all = finder_of(device);
    const swapchain_facts *facts =
        catalogue_find(&all->objects, FACT_SWAPCHAIN, HANDLE_BITS(handle));
    if (!facts)
        return;
    errands_finish(device);
    for (uint32_t i = 0; i < facts->image_count; i++)
        catalogue_remove(&all->objects, FACT_IMAGE, HANDLE_BITS(facts->images[i]));
    catalogue_remove(&all->objects, FACT_SWAPCHAIN, HANDLE_BITS(handle));
    pthread_mutex_lock(&all->lock);
    if (all->picture.swapchain == handle)
        all->picture.swapchain = VK_NULL_HANDLE;
    pthread_mutex_unlock(&all->lock);
}

/* ---- Presenting ----------------------------------------------------------------------------- */

static void change_layout(const layer_device *device, VkCommandBuffer commands, VkImage image,
                          VkImageLayout from, VkImageLayout to)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                    .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT,
                                    .oldLayout = from,
                                    .newLayout = to,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = image,
                                    .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    device->next.CmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                                    VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1,
                                    &barrier);
}

/* The copy signals the semaphores again, so the present goes down as the program made it. */
static taken_picture copy_image(layer_device *device, VkQueue queue, const VkPresentInfoKHR *info,
                                const swapchain_facts *facts, uint32_t index)
{
    const wire_picture *picture = &facts->description;
    if (!picture->layout.bytes || index >= facts->image_count)
        return (taken_picture){.outcome = WIRE_UNREADABLE};
    errand *copy = errand_create(device, queue,
                                 (size_t)picture->width * picture->height * picture->layout.bytes);
    if (!copy)
        return (taken_picture){.outcome = WIRE_NO_MEMORY};
    VkCommandBuffer commands = errand_record(copy);
    if (commands) {
        VkImage image = facts->images[index];
        VkImageLayout source = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL;
        VkBufferImageCopy whole = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                   .imageExtent = {picture->width, picture->height, 1}};
        change_layout(device, commands, image, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR, source);
        device->next.CmdCopyImageToBuffer(commands, image, source, copy->buffer, 1, &whole);
        change_layout(device, commands, image, source, VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
    }
    errand_send_last(copy, commands, info->pWaitSemaphores, info->waitSemaphoreCount);
    if (!info->waitSemaphoreCount)
        errand_wait(copy, LONGEST_COPY_MS);
    return (taken_picture){WIRE_DONE, *picture, copy};
}

static bool becomes_main(finder *all, VkSwapchainKHR handle, const swapchain_facts *facts)
{
    picture_state *shown = &all->picture;
    small_extent size = small_extent_of(facts->description.width, facts->description.height);
    if (shown->swapchain && shown->swapchain != handle &&
        (uint32_t)size.width * size.height <= (uint32_t)shown->size.width * shown->size.height &&
        now_in_nanoseconds() - all->frames.present_at < ABANDONED_MS * MILLISECOND)
        return false;
    shown->swapchain = handle;
    shown->size = size;
    shown->is_protected = facts->is_protected;
    return true;
}

void picture_present(layer_device *device, VkQueue queue, const VkPresentInfoKHR *info)
{
    finder *all = finder_of(device);
    errands_sweep(device);
    for (uint32_t i = 0; i < info->swapchainCount; i++) {
        const swapchain_facts *facts =
            catalogue_find(&all->objects, FACT_SWAPCHAIN, HANDLE_BITS(info->pSwapchains[i]));
        pthread_mutex_lock(&all->lock);
        if (facts && becomes_main(all, info->pSwapchains[i], facts)) {
            if (all->picture.is_wanted) {
                pthread_mutex_unlock(&all->lock);
                taken_picture taken =
                    copy_image(device, queue, info, facts, info->pImageIndices[i]);
                pthread_mutex_lock(&all->lock);
                errand_drop(all->picture.is_wanted ? NULL : taken.copy);
                if (all->picture.is_wanted)
                    all->picture.taken = taken;
                all->picture.is_wanted = false;
            }
            frames_present(&all->frames);
            pthread_cond_broadcast(&all->presented);
        }
        pthread_mutex_unlock(&all->lock);
    }
}

taken_picture picture_take(layer_device *device)
{
    finder *all = finder_of(device);
    uint64_t deadline = now_in_nanoseconds() + WIRE_PATIENCE_MS * MILLISECOND;
    pthread_mutex_lock(&all->lock);
    picture_state *shown = &all->picture;
    shown->is_wanted = shown->size.width;
    shown->taken =
        (taken_picture){.outcome = shown->is_wanted ? WIRE_NOT_PRESENTING : WIRE_NO_SWAPCHAIN};
    while (shown->is_wanted && frames_wait_for_present(all, deadline))
        continue;
    shown->is_wanted = false;
    taken_picture taken = shown->taken;
    pthread_mutex_unlock(&all->lock);
    if (taken.copy && !frames_wait_for_errand(all, taken.copy, deadline))
        taken.outcome = WIRE_NOT_PRESENTING;
    return taken;
}
