/* Follows swapchains and presents, and copies a presented picture when a client asks. */
#ifndef LAYER_LIVE_FIND_PICTURE_H
#define LAYER_LIVE_FIND_PICTURE_H

#include "errand.h"

/* These stand in for the calls below the layer. */
VkResult picture_create_swapchain(layer_device *device, const VkSwapchainCreateInfoKHR *info,
                                  const VkAllocationCallbacks *allocator, VkSwapchainKHR *handle);
VkResult picture_create_view(layer_device *device, const VkImageViewCreateInfo *info,
                             const VkAllocationCallbacks *allocator, VkImageView *handle);

/* These come before the calls below. */
void picture_forget_swapchain(layer_device *device, VkSwapchainKHR handle);
void picture_present(layer_device *device, VkQueue queue, const VkPresentInfoKHR *info);

/* On the layer's thread. */
taken_picture picture_take(layer_device *device);

#endif
