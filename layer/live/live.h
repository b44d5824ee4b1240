/* Where dumping, overriding and watching meet the rest of the layer. With their settings off, these
 * functions only translate, or do nothing. */
#ifndef LAYER_LIVE_LIVE_H
#define LAYER_LIVE_LIVE_H

#include "pipeline.h"

VkResult live_start(layer_device *device);
/* Ends the watching thread, so that the device's records can go; the rest is freed after them. */
void live_stop(layer_device *device);
void live_free(layer_device *device);

bool live_has_override(layer_device *device, const shader *original);
/* Dumps a module's code. GLSL of an unknown stage waits for a pipeline, unless it will have none.
 */
void live_see_module(layer_device *device, const shader *code, scl_stage stage, bool last_chance);

/* These dump the program, and translate it or its overrides. They may store a record for the
 * pipeline or for each shader object, which the caller passes on once the driver has answered. */
VkResult live_prepare_pipeline(program *whole, const pipeline_info *info,
                               const VkAllocationCallbacks *allocator, object **record);
VkResult live_prepare_shaders(program *whole, const VkShaderCreateInfoEXT *infos,
                              const VkAllocationCallbacks *allocator, object **records);
void live_publish(layer_device *device, object *record, VkResult created, uint64_t handle);
/* If overrides may be why the driver failed, reports them and returns true. The caller then starts
 * again with `originals_only`. */
bool live_blame_overrides(const program *whole, VkResult created);

#endif
