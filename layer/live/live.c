/* Where dumping, overriding and watching will meet the rest of the layer. */
#include "live.h"
#pragma GCC diagnostic ignored "-Wunused-parameter"
VkResult live_start(layer_device *device)
{
    return VK_SUCCESS;
}
void live_stop(layer_device *device)
{
}
void live_free(layer_device *device)
{
}
bool live_has_override(layer_device *device, const shader *original)
{
    return false;
}
void live_see_module(layer_device *device, const shader *code, scl_stage stage, bool last_chance)
{
}
VkResult live_prepare_pipeline(program *whole, const pipeline_info *info,
                               const VkAllocationCallbacks *allocator, object **record)
{
    return program_translate(whole);
}
VkResult live_prepare_shaders(program *whole, const VkShaderCreateInfoEXT *infos,
                              const VkAllocationCallbacks *allocator, object **records)
{
    return program_translate(whole);
}
void live_publish(layer_device *device, object *record, VkResult created, uint64_t handle)
{
}
