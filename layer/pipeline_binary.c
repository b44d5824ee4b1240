/* Keeps a program's stored pipeline binaries true to the code that the driver would get. */
#include "base/chain.h"
#include "pipeline.h"

/* False if the chain describes no pipeline with code to translate. */
static bool find_foreign_code(layer_device *device, const VkPipelineCreateInfoKHR *given,
                              pipeline_info *info)
{
    static const VkStructureType types[] = {
        [PIPELINE_GRAPHICS] = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
        [PIPELINE_COMPUTE] = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        [PIPELINE_RAY_TRACING] = VK_STRUCTURE_TYPE_RAY_TRACING_PIPELINE_CREATE_INFO_KHR,
    };
    for (pipeline_kind kind = 0; given && kind < COUNT_OF(types); kind++) {
        const void *create_info = chain_find(given->pNext, types[kind]);
        if (create_info) {
            *info = pipeline_info_from(kind, create_info);
            return !pipeline_has_only_spirv(device, info);
        }
    }
    return false;
}

static VkResult key_of_translation(layer_device *device, VkPipelineCreateInfoKHR given,
                                   pipeline_info *info, VkPipelineBinaryKeyKHR *key)
{
    pool scratch = device_scratch(device, NULL);
    program whole = {
        .device = device, .scratch = &scratch, .to = device_reporter(device), .trial = true};
    VkResult result = pipeline_take_program(&whole, info);
    if (result == VK_SUCCESS)
        result = program_translate(&whole);
    if (result == VK_SUCCESS)
        result = pipeline_insert_code(&whole, info);
    given.pNext = &info->any;
    if (result == VK_SUCCESS)
        result = device->next.GetPipelineKeyKHR(device->handle, &given, key);
    program_release(&whole);
    pool_release(&scratch);
    return result;
}

/* A binary from another run would show us no code, and one from this run may hold an override. So
 * while shaders are dumped or overridden, keys are this device's alone. */
VkResult hook_GetPipelineKeyKHR(VkDevice handle, const VkPipelineCreateInfoKHR *given,
                                VkPipelineBinaryKeyKHR *key)
{
    layer_device *device = device_of(handle);
    pipeline_info info;
    VkResult result = find_foreign_code(device, given, &info)
                          ? key_of_translation(device, *given, &info, key)
                          : device->next.GetPipelineKeyKHR(handle, given, key);
    for (uint32_t i = 0; result == VK_SUCCESS && i < key->keySize; i++)
        key->key[i] ^= (uint8_t)(device->key_salt >> i % 8 * 8);
    return result;
}

/* A program that finds nothing in the driver's own cache creates the pipeline from its code. */
VkResult hook_CreatePipelineBinariesKHR(VkDevice handle, const VkPipelineBinaryCreateInfoKHR *given,
                                        const VkAllocationCallbacks *allocator,
                                        VkPipelineBinaryHandlesInfoKHR *binaries)
{
    layer_device *device = device_of(handle);
    pipeline_info info;
    if (!given->pPipelineCreateInfo ||
        (!device_keeps_all_code(device) &&
         !find_foreign_code(device, given->pPipelineCreateInfo, &info)))
        return device->next.CreatePipelineBinariesKHR(handle, given, allocator, binaries);
    for (uint32_t i = 0; binaries->pPipelineBinaries && i < binaries->pipelineBinaryCount; i++)
        binaries->pPipelineBinaries[i] = VK_NULL_HANDLE;
    binaries->pipelineBinaryCount = 0;
    return VK_PIPELINE_BINARY_MISSING_KHR;
}
