/* Follows images, views, framebuffers and render passes, to tell what a pass draws into. */
#ifndef LAYER_LIVE_FIND_TARGETS_H
#define LAYER_LIVE_FIND_TARGETS_H

#include "catalogue.h"
#include "run.h"

typedef struct draw_pass {
    draw_target target;
    uint8_t views; /* 0 if the pass is unknown */
} draw_pass;

typedef VECTOR(draw_pass) pass_list;

/* Of an image, or of the level of it that a view starts at. */
typedef struct image_facts {
    small_extent size;
    uint32_t number;
    VkImageUsageFlags own_usage; /* what the program asked for, if the layer added to it */
} image_facts;

void targets_add_image(catalogue *all, VkImage image, const VkImageCreateInfo *info);
void targets_add_view(catalogue *all, VkImageView view, const VkImageViewCreateInfo *info);
void targets_add_framebuffer(catalogue *all, VkFramebuffer framebuffer,
                             const VkFramebufferCreateInfo *info);
/* `info` is either version of the create info. */
void targets_add_render_pass(catalogue *all, VkRenderPass pass, const void *info);

draw_pass targets_of_rendering(catalogue *all, const VkRenderingInfo *info);
/* Adds one item for each subpass. */
void targets_of_render_pass(catalogue *all, const VkRenderPassBeginInfo *info, pass_list *list);
/* All but the number of views is left to the buffer that executes this one. */
draw_pass targets_of_secondary(catalogue *all, const VkCommandBufferInheritanceInfo *info);

#endif
