/* Does the program's creation calls the live way: dumps each shader, applies its override, and
 * keeps what a later edit needs. */
#ifndef LAYER_LIVE_CREATION_H
#define LAYER_LIVE_CREATION_H

#include "live.h"
#include "translate/pipeline.h"
#include "translate/shader_object.h"

VkResult live_make_pipeline(const pipeline_call *call, pipeline_info *info, pool *scratch,
                            VkPipeline *pipeline);
VkResult live_make_shader_group(const shader_call *group, pool *scratch);
void live_name_object(live *state, const VkDebugUtilsObjectNameInfoEXT *info);

#endif
