/* Copies a create info deeply, so that its pipeline or shader object can be built again. */
#ifndef LAYER_LIVE_BLUEPRINT_H
#define LAYER_LIVE_BLUEPRINT_H

#include "recipe.h"

/* Why a pipeline that generated commands may name is never swapped. */
#define OBSTACLE_GENERATED_COMMANDS "the device's generated commands name it by its handle"

/* Each fills the recipe's plan, holds the objects that it names, and sets its obstacle if need be.
 * False when memory runs out. */
bool blueprint_copy_pipeline(layer_device *device, recipe *kept, const program_request *request,
                             const pipeline_info *info);
/* `infos` has one element for each stage. */
bool blueprint_copy_shader(layer_device *device, recipe *kept, const program_request *request,
                           const VkShaderCreateInfoEXT *infos, uint32_t own_stage);

#endif
