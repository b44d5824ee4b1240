/* Reads a graphics pipeline's create info, in which an ignored pointer may hold anything. */
#ifndef LAYER_TRANSLATE_GRAPHICS_STATE_H
#define LAYER_TRANSLATE_GRAPHICS_STATE_H

#include "program.h"

bool is_dynamic(const VkGraphicsPipelineCreateInfo *info, VkDynamicState state);
/* Which of the four parts the pipeline defines itself, and does not take from libraries. */
VkGraphicsPipelineLibraryFlagsEXT graphics_parts(const VkGraphicsPipelineCreateInfo *info);
bool graphics_has_stages(const VkGraphicsPipelineCreateInfo *info);

/* A copy in which each member that Vulkan ignores is zero. */
VkGraphicsPipelineCreateInfo graphics_without_ignored(layer_device *device,
                                                      const VkGraphicsPipelineCreateInfo *info);
/* Fills all but the layout. */
void graphics_context(layer_device *device, const VkGraphicsPipelineCreateInfo *info,
                      program_context *context);

/* In Direct3D and OpenGL a target that the fragment shader has no output for keeps its contents; in
 * Vulkan it gets any value. Points `info` at write masks that prevent that. */
VkResult graphics_mask_unwritten(pool *scratch, const shader_interface *fragment,
                                 VkGraphicsPipelineCreateInfo *info);

/* The flags of any kind of pipeline, which a chained struct may replace. */
VkFlags64 pipeline_flags(const void *chain, VkPipelineCreateFlags flags);

#endif
