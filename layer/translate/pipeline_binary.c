/* Keeps a program's stored pipeline binaries true to the code that the driver would get. */
#include "pipeline_binary.h"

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

typedef struct key_call {
    layer_device *device;
    VkPipelineCreateInfoKHR given;
    VkPipelineBinaryKeyKHR *key;
} key_call;

static VkResult get_key_below(void *user, const pipeline_info *info)
{
    key_call *call = user;
    call->given.pNext = (void *)&info->any;
    return call->device->next.GetPipelineKeyKHR(call->device->handle, &call->given, call->key);
}

static VkResult key_of_translation(key_call *call, const pipeline_info *info, pool *scratch)
{
    program_draft draft;
    if (!pipeline_draft(&draft, call->device, scratch, info) || !program_draft_take_code(&draft))
        return VK_ERROR_OUT_OF_HOST_MEMORY;
    program_outcome outcome = program_translate(&draft.request);
    reporter to = device_reporter(call->device);
    VkResult result = outcome.result;
    if (result == VK_SUCCESS)
        result = pipeline_with_code(&draft.request, outcome.stages, *info, get_key_below, call);
    else if (result == VK_ERROR_INVALID_SHADER_NV)
        findings_report(&outcome.found, &to);
    program_release(&outcome);
    return result;
}

VkResult pipeline_key(layer_device *device, const VkPipelineCreateInfoKHR *given, uint64_t salt,
                      VkPipelineBinaryKeyKHR *key)
{
    pipeline_info info;
    pool scratch = device_scratch(device, NULL);
    VkResult result = find_foreign_code(device, given, &info)
                          ? key_of_translation(&(key_call){device, *given, key}, &info, &scratch)
                          : device->next.GetPipelineKeyKHR(device->handle, given, key);
    pool_release(&scratch);
    for (uint32_t i = 0; result == VK_SUCCESS && i < key->keySize; i++)
        key->key[i] ^= (uint8_t)(salt >> i % 8 * 8);
    return result;
}

VkResult pipeline_binaries_create(layer_device *device, const VkPipelineBinaryCreateInfoKHR *given,
                                  bool needs_code, const VkAllocationCallbacks *allocator,
                                  VkPipelineBinaryHandlesInfoKHR *binaries)
{
    pipeline_info info;
    if (!given->pPipelineCreateInfo ||
        (!needs_code && !find_foreign_code(device, given->pPipelineCreateInfo, &info)))
        return device->next.CreatePipelineBinariesKHR(device->handle, given, allocator, binaries);
    for (uint32_t i = 0; binaries->pPipelineBinaries && i < binaries->pipelineBinaryCount; i++)
        binaries->pPipelineBinaries[i] = VK_NULL_HANDLE;
    binaries->pipelineBinaryCount = 0;
    return VK_PIPELINE_BINARY_MISSING_KHR;
}
