/* Makes buffers and images, and moves texels in and out. */
#include <string.h>

#include "gpu/gpu.h"

static VkDeviceMemory allocate(struct gpu *gpu, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags wanted, bool addressed)
{
    VkPhysicalDeviceMemoryProperties properties;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical_device, &properties);
    uint32_t type = 0;
    while (type + 1 < properties.memoryTypeCount &&
           (!((needs.memoryTypeBits >> type) & 1) ||
            (properties.memoryTypes[type].propertyFlags & wanted) != wanted))
        type++;
    VkMemoryAllocateFlagsInfo flags = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
        .flags = addressed ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0,
    };
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags, needs.size, type};
    VkDeviceMemory memory;
    GPU_CHECK(vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

struct gpu_buffer gpu_create_buffer(struct gpu *gpu, const void *data, size_t size)
{
    bool addressed = gpu_has(gpu, "bufferDeviceAddress");
    VkBufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
        .size = size,
        .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                 VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT |
                 VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDEX_BUFFER_BIT | VK_BUFFER_USAGE_VERTEX_BUFFER_BIT |
                 VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT,
    };
    if (addressed)
        info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    if (gpu_has(gpu, "transformFeedback"))
        info.usage |= VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_BUFFER_BIT_EXT |
                      VK_BUFFER_USAGE_TRANSFORM_FEEDBACK_COUNTER_BUFFER_BIT_EXT;
    struct gpu_buffer buffer = {.size = size};
    GPU_CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer.buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer.buffer, &needs);
    buffer.memory = allocate(
        gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
        addressed);
    GPU_CHECK(vkBindBufferMemory(gpu->device, buffer.buffer, buffer.memory, 0));
    GPU_CHECK(vkMapMemory(gpu->device, buffer.memory, 0, VK_WHOLE_SIZE, 0, &buffer.data));
    memset(buffer.data, 0, (size_t)needs.size);
    if (data)
        memcpy(buffer.data, data, size);
    return buffer;
}

void gpu_destroy_buffer(struct gpu *gpu, struct gpu_buffer *buffer)
{
    vkDestroyBuffer(gpu->device, buffer->buffer, NULL);
    vkFreeMemory(gpu->device, buffer->memory, NULL);
    *buffer = (struct gpu_buffer){0};
}

static VkImageUsageFlags image_usage(struct gpu *gpu, const struct gpu_image_shape *shape)
{
    VkFormatProperties properties;
    vkGetPhysicalDeviceFormatProperties(gpu->physical_device, shape->format, &properties);
    VkFormatFeatureFlags features = properties.optimalTilingFeatures;
    VkImageUsageFlags usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT;
    if (features & VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT)
        usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    if (features & VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT)
        return usage | VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    if (features & VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT &&
        (shape->samples <= 1 || gpu_has(gpu, "shaderStorageImageMultisample")))
        usage |= VK_IMAGE_USAGE_STORAGE_BIT;
    if (features & VK_FORMAT_FEATURE_COLOR_ATTACHMENT_BIT)
        usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return usage;
}

static VkImageType image_type(VkImageViewType type)
{
    if (type == VK_IMAGE_VIEW_TYPE_1D || type == VK_IMAGE_VIEW_TYPE_1D_ARRAY)
        return VK_IMAGE_TYPE_1D;
    return type == VK_IMAGE_VIEW_TYPE_3D ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D;
}

static VkImageSubresourceRange whole(const struct gpu_image *image)
{
    return (VkImageSubresourceRange){image->aspect, 0, image->shape.levels, 0, image->shape.layers};
}

static void enter_general_layout(struct gpu *gpu, const struct gpu_image *image)
{
    VkImageMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .image = image->image,
        .subresourceRange = whole(image),
    };
    vkCmdPipelineBarrier(gpu_begin(gpu), VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    gpu_submit(gpu);
}

static uint32_t at_least_one(uint32_t value)
{
    return value ? value : 1;
}

struct gpu_image gpu_create_image(struct gpu *gpu, struct gpu_image_shape shape)
{
    shape.layers = at_least_one(shape.layers);
    shape.levels = at_least_one(shape.levels);
    shape.samples = at_least_one(shape.samples);
    bool cube =
        shape.type == VK_IMAGE_VIEW_TYPE_CUBE || shape.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
    VkImageCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = cube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
        .imageType = image_type(shape.type),
        .format = shape.format,
        .extent = shape.extent,
        .mipLevels = shape.levels,
        .arrayLayers = shape.layers,
        .samples = (VkSampleCountFlagBits)shape.samples,
        .usage = image_usage(gpu, &shape),
    };
    struct gpu_image image = {.shape = shape, .aspect = VK_IMAGE_ASPECT_COLOR_BIT};
    if (info.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT)
        image.aspect = VK_IMAGE_ASPECT_DEPTH_BIT;
    GPU_CHECK(vkCreateImage(gpu->device, &info, NULL, &image.image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image.image, &needs);
    image.memory = allocate(gpu, needs, 0, false);
    GPU_CHECK(vkBindImageMemory(gpu->device, image.image, image.memory, 0));
    VkImageViewCreateInfo view = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
        .image = image.image,
        .viewType = shape.type,
        .format = shape.format,
        .subresourceRange = whole(&image),
    };
    GPU_CHECK(vkCreateImageView(gpu->device, &view, NULL, &image.view));
    enter_general_layout(gpu, &image);
    gpu_clear_image(gpu, &image, (VkClearValue){0});
    return image;
}

struct gpu_image gpu_create_target(struct gpu *gpu, uint32_t width, uint32_t height)
{
    return gpu_create_image(gpu, (struct gpu_image_shape){.format = VK_FORMAT_R8G8B8A8_UNORM,
                                                          .type = VK_IMAGE_VIEW_TYPE_2D,
                                                          .extent = {width, height, 1}});
}

void gpu_destroy_image(struct gpu *gpu, struct gpu_image *image)
{
    vkDestroyImageView(gpu->device, image->view, NULL);
    vkDestroyImage(gpu->device, image->image, NULL);
    vkFreeMemory(gpu->device, image->memory, NULL);
    *image = (struct gpu_image){0};
}

void gpu_clear_image(struct gpu *gpu, const struct gpu_image *image, VkClearValue value)
{
    VkImageSubresourceRange range = whole(image);
    if (image->aspect == VK_IMAGE_ASPECT_DEPTH_BIT)
        vkCmdClearDepthStencilImage(gpu_begin(gpu), image->image, VK_IMAGE_LAYOUT_GENERAL,
                                    &value.depthStencil, 1, &range);
    else
        vkCmdClearColorImage(gpu_begin(gpu), image->image, VK_IMAGE_LAYOUT_GENERAL, &value.color, 1,
                             &range);
    gpu_submit(gpu);
}

VkExtent3D gpu_level_extent(const struct gpu_image *image, uint32_t level)
{
    VkExtent3D top = image->shape.extent;
    return (VkExtent3D){at_least_one(top.width >> level), at_least_one(top.height >> level),
                        at_least_one(top.depth >> level)};
}

static VkBufferImageCopy level_region(const struct gpu_image *image, uint32_t level)
{
    return (VkBufferImageCopy){
        .imageSubresource = {image->aspect, level, 0, image->shape.layers},
        .imageExtent = gpu_level_extent(image, level),
    };
}

void gpu_write_image(struct gpu *gpu, const struct gpu_image *image, uint32_t level,
                     const void *texels, size_t size)
{
    struct gpu_buffer staging = gpu_create_buffer(gpu, texels, size);
    VkBufferImageCopy region = level_region(image, level);
    vkCmdCopyBufferToImage(gpu_begin(gpu), staging.buffer, image->image, VK_IMAGE_LAYOUT_GENERAL, 1,
                           &region);
    gpu_submit(gpu);
    gpu_destroy_buffer(gpu, &staging);
}

static struct gpu_image resolve(struct gpu *gpu, const struct gpu_image *image)
{
    struct gpu_image_shape shape = image->shape;
    shape.samples = 1;
    struct gpu_image resolved = gpu_create_image(gpu, shape);
    VkImageSubresourceLayers layers = level_region(image, 0).imageSubresource;
    VkImageResolve region = {
        .srcSubresource = layers, .dstSubresource = layers, .extent = shape.extent};
    vkCmdResolveImage(gpu_begin(gpu), image->image, VK_IMAGE_LAYOUT_GENERAL, resolved.image,
                      VK_IMAGE_LAYOUT_GENERAL, 1, &region);
    gpu_submit(gpu);
    return resolved;
}

void gpu_read_image(struct gpu *gpu, const struct gpu_image *image, void *texels, size_t size)
{
    if (image->shape.samples > 1) {
        struct gpu_image resolved = resolve(gpu, image);
        gpu_read_image(gpu, &resolved, texels, size);
        gpu_destroy_image(gpu, &resolved);
        return;
    }
    struct gpu_buffer staging = gpu_create_buffer(gpu, NULL, size);
    VkBufferImageCopy region = level_region(image, 0);
    vkCmdCopyImageToBuffer(gpu_begin(gpu), image->image, VK_IMAGE_LAYOUT_GENERAL, staging.buffer, 1,
                           &region);
    gpu_submit(gpu);
    memcpy(texels, staging.data, size);
    gpu_destroy_buffer(gpu, &staging);
}
