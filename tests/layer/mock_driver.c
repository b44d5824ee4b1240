/* Stands in for the loader and a driver, and records what the layer passes down. */
#include "mock_driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Most of a driver's arguments mean nothing to a mock. */
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-non-const-parameter) */

#define ALLOCATOR const VkAllocationCallbacks *allocator

static mock_object objects[1 << 18];
static atomic_uint object_count;
static atomic_uint live_count;
static atomic_uint misuse_count;
void (*_Atomic mock_on_compile)(uint32_t marker);
static _Thread_local mock_stack *opening;

static uint64_t add_object(const mock_object *facts)
{
    unsigned index = atomic_fetch_add(&object_count, 1) + 1;
    if (index >= COUNT_OF(objects))
        abort();
    objects[index] = *facts;
    objects[index].live = true;
    live_count++;
    return index;
}

const mock_object *mock_find(uint64_t handle)
{
    if (handle && !objects[handle].live)
        misuse_count++;
    return &objects[handle];
}

unsigned mock_live_objects(void)
{
    return live_count;
}

void mock_reuse_handles(void)
{
    object_count = 0;
}

unsigned mock_misuses(void)
{
    return misuse_count;
}

static const void *find_in_chain(const void *chain, VkStructureType type)
{
    for (const VkBaseInStructure *link = chain; link; link = link->pNext)
        if (link->sType == type)
            return link;
    return NULL;
}

/* ---- Objects -------------------------------------------------------------------------------- */

static VkResult create_anything(void *parent, const void *info, ALLOCATOR, uint64_t *handle)
{
    *handle = add_object(&(mock_object){0});
    return VK_SUCCESS;
}

static void destroy_anything(void *parent, uint64_t handle, ALLOCATOR)
{
    if (handle && atomic_exchange(&objects[handle].live, false))
        live_count--;
    else if (handle)
        misuse_count++;
}

static void read_code(const void *code, size_t size, mock_object *facts)
{
    const uint32_t *words = code;
    facts->code = code;
    if (size < 20 || size % 4 || words[0] != 0x07230203 || words[1] == 0) {
        misuse_count++;
        return;
    }
    for (size_t i = 0; i < size / 4; i++) {
        facts->identity = facts->identity * 1000003 + words[i];
        if ((words[i] & 0xffff0000U) == MARKER(0))
            facts->marker = words[i];
    }
}

static VkResult create_module(VkDevice device, const VkShaderModuleCreateInfo *info, ALLOCATOR,
                              uint64_t *handle)
{
    mock_object facts = {0};
    read_code(info->pCode, info->codeSize, &facts);
    *handle = add_object(&facts);
    return VK_SUCCESS;
}

static void identify_module(VkDevice device, uint64_t module, VkShaderModuleIdentifierEXT *name)
{
    name->identifierSize = sizeof(uint64_t);
    memcpy(name->identifier, &mock_find(module)->identity, sizeof(uint64_t));
}

static void identify_code(VkDevice device, const VkShaderModuleCreateInfo *info,
                          VkShaderModuleIdentifierEXT *name)
{
    mock_object facts = {0};
    read_code(info->pCode, info->codeSize, &facts);
    name->identifierSize = sizeof(uint64_t);
    memcpy(name->identifier, &facts.identity, sizeof(uint64_t));
}

static void compile(uint32_t marker)
{
    void (*hook)(uint32_t marker) = mock_on_compile;
    if (hook)
        hook(marker);
}

static VkFilter embedded_filter_of(const void *stage_chain)
{
    const VkShaderDescriptorSetAndBindingMappingInfoEXT *mapping = find_in_chain(
        stage_chain, VK_STRUCTURE_TYPE_SHADER_DESCRIPTOR_SET_AND_BINDING_MAPPING_INFO_EXT);
    for (uint32_t i = 0; mapping && i < mapping->mappingCount; i++)
        if (mapping->pMappings[i].source ==
                VK_DESCRIPTOR_MAPPING_SOURCE_HEAP_WITH_CONSTANT_OFFSET_EXT &&
            mapping->pMappings[i].sourceData.constantOffset.pEmbeddedSampler)
            return mapping->pMappings[i].sourceData.constantOffset.pEmbeddedSampler->magFilter;
    return VK_FILTER_NEAREST;
}

/* Every identifier is in the mock's cache. */
static uint64_t add_pipeline(mock_object facts, const VkPipelineShaderStageCreateInfo *stages,
                             uint32_t count, VkPipelineLayout layout)
{
    mock_find(HANDLE_BITS(layout));
    for (uint32_t i = 0; i < count; i++) {
        const VkShaderModuleCreateInfo *chained =
            find_in_chain(stages[i].pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        if (chained)
            read_code(chained->pCode, chained->codeSize, &facts);
        if (mock_find(HANDLE_BITS(stages[i].module))->marker)
            facts.marker = mock_find(HANDLE_BITS(stages[i].module))->marker;
        misuse_count += strncmp(stages[i].pName, "main", 4) != 0;
        facts.embedded_filter = embedded_filter_of(stages[i].pNext);
    }
    if (count)
        compile(facts.marker);
    return add_object(&facts);
}

static VkResult accept_or_refuse(uint64_t *handle)
{
    if (objects[*handle].marker != REFUSED_MARKER)
        return VK_SUCCESS;
    destroy_anything(NULL, *handle, NULL);
    *handle = 0;
    return VK_ERROR_UNKNOWN;
}

static VkResult create_compute(VkDevice device, VkPipelineCache cache, uint32_t count,
                               const VkComputePipelineCreateInfo *infos, ALLOCATOR,
                               uint64_t *handles)
{
    for (uint32_t i = 0; i < count; i++) {
        const VkComputePipelineCreateInfo *info = &infos[i];
        misuse_count += info->flags & VK_PIPELINE_CREATE_DERIVATIVE_BIT &&
                        !info->basePipelineHandle && (uint32_t)info->basePipelineIndex >= i;
        handles[i] = add_pipeline(
            (mock_object){.flags = info->flags, .base = HANDLE_BITS(info->basePipelineHandle)},
            &info->stage, 1, info->layout);
    }
    return accept_or_refuse(&handles[count - 1]);
}

/* The key of a compute pipeline is the marker of its code, and the global one is 0. */
static VkResult get_key(VkDevice device, const VkPipelineCreateInfoKHR *info,
                        VkPipelineBinaryKeyKHR *key)
{
    uint64_t marker = 0;
    if (info) {
        uint64_t pipeline;
        create_compute(device, VK_NULL_HANDLE, 1, info->pNext, NULL, &pipeline);
        marker = mock_find(pipeline)->marker;
        destroy_anything(device, pipeline, NULL);
    }
    key->keySize = sizeof marker;
    memcpy(key->key, &marker, sizeof marker);
    return VK_SUCCESS;
}

/* Every pipeline is in the mock's cache. */
static VkResult create_binaries(VkDevice device, const VkPipelineBinaryCreateInfoKHR *info,
                                ALLOCATOR, VkPipelineBinaryHandlesInfoKHR *binaries)
{
    binaries->pipelineBinaryCount = 1;
    return get_key(device, info->pPipelineCreateInfo, &(VkPipelineBinaryKeyKHR){0});
}

static VkResult create_graphics(VkDevice device, VkPipelineCache cache, uint32_t count,
                                const VkGraphicsPipelineCreateInfo *infos, ALLOCATOR,
                                uint64_t *handles)
{
    for (uint32_t i = 0; i < count; i++) {
        mock_find(HANDLE_BITS(infos[i].renderPass));
        mock_object facts = {0};
        const VkPipelineLibraryCreateInfoKHR *libraries =
            find_in_chain(infos[i].pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
        for (uint32_t j = 0; libraries && j < libraries->libraryCount; j++)
            if (mock_find(HANDLE_BITS(libraries->pLibraries[j]))->marker)
                facts.marker = mock_find(HANDLE_BITS(libraries->pLibraries[j]))->marker;
        const VkPipelineRasterizationStateCreateInfo *raster = infos[i].pRasterizationState;
        const VkDepthBiasRepresentationInfoEXT *bias = find_in_chain(
            raster ? raster->pNext : NULL, VK_STRUCTURE_TYPE_DEPTH_BIAS_REPRESENTATION_INFO_EXT);
        facts.has_exact_bias = bias && bias->depthBiasExact;
        const VkGraphicsPipelineLibraryCreateInfoEXT *parts = find_in_chain(
            infos[i].pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT);
        bool ignores_stages =
            parts && parts->flags == VK_GRAPHICS_PIPELINE_LIBRARY_VERTEX_INPUT_INTERFACE_BIT_EXT;
        handles[i] = add_pipeline(facts, infos[i].pStages, ignores_stages ? 0 : infos[i].stageCount,
                                  infos[i].layout);
    }
    return VK_SUCCESS;
}

static VkResult create_rays(VkDevice device, uint64_t operation, VkPipelineCache cache,
                            uint32_t count, const VkRayTracingPipelineCreateInfoKHR *infos,
                            ALLOCATOR, uint64_t *handles)
{
    for (uint32_t i = 0; i < count; i++)
        handles[i] = add_pipeline((mock_object){.deferred = operation}, infos[i].pStages,
                                  infos[i].stageCount, infos[i].layout);
    return operation ? VK_OPERATION_DEFERRED_KHR : VK_SUCCESS;
}

static VkResult create_shaders(VkDevice device, uint32_t count, const VkShaderCreateInfoEXT *infos,
                               ALLOCATOR, uint64_t *handles)
{
    for (uint32_t i = 0; i < count; i++) {
        mock_object facts = {.flags = infos[i].flags};
        if (infos[i].codeType == VK_SHADER_CODE_TYPE_SPIRV_EXT)
            read_code(infos[i].pCode, infos[i].codeSize, &facts);
        handles[i] = add_object(&facts);
    }
    return accept_or_refuse(&handles[count - 1]);
}

static VkResult allocate_commands(VkDevice device, const VkCommandBufferAllocateInfo *info,
                                  VkCommandBuffer *buffers)
{
    for (uint32_t i = 0; i < info->commandBufferCount; i++) {
        mock_commands *made = aligned_alloc(64, 64);
        *made = (mock_commands){.key = *(const void **)device};
        buffers[i] = (VkCommandBuffer)made;
    }
    return VK_SUCCESS;
}

static void free_commands(VkDevice device, uint64_t owner, uint32_t count,
                          const VkCommandBuffer *buffers)
{
    for (uint32_t i = 0; i < count; i++)
        free(buffers[i]);
}

static void bind_pipeline(VkCommandBuffer commands, VkPipelineBindPoint point, uint64_t pipeline)
{
    ((mock_commands *)commands)->bound = pipeline;
}

/* Running what has been destroyed is a misuse. */
static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, uint64_t fence)
{
    for (uint32_t i = 0; i < work->commandBufferCount; i++)
        mock_find(((mock_commands *)work->pCommandBuffers[i])->bound);
    return VK_SUCCESS;
}

static void bind_shaders(VkCommandBuffer commands, uint32_t count,
                         const VkShaderStageFlagBits *stages, const uint64_t *shaders)
{
    bind_pipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, shaders[count - 1]);
}

static VkResult acquire(VkDevice device, uint64_t swapchain, uint64_t timeout, uint64_t semaphore,
                        uint64_t fence, uint32_t *image)
{
    return VK_SUCCESS;
}

static VkResult succeed(void)
{
    return VK_SUCCESS;
}

static void destroy_dispatchable(void *handle, ALLOCATOR)
{
}

/* ---- The instance and the device ------------------------------------------------------------ */

static VkResult create_instance(const VkInstanceCreateInfo *info, ALLOCATOR, VkInstance *instance)
{
    *instance = (VkInstance)&opening->instance_key;
    return VK_SUCCESS;
}

static VkResult list_extensions(VkPhysicalDevice physical, const char *layer, uint32_t *count,
                                VkExtensionProperties *properties)
{
    static const VkExtensionProperties offered[] = {
        {"VK_EXT_robustness2", 1}, {"VK_KHR_ray_tracing_pipeline", 1}, {"VK_KHR_shader_clock", 1}};
    *count = COUNT_OF(offered);
    if (properties)
        memcpy(properties, offered, sizeof offered);
    return VK_SUCCESS;
}

static void get_features(VkPhysicalDevice physical, VkPhysicalDeviceFeatures *features)
{
    *features = (VkPhysicalDeviceFeatures){.fragmentStoresAndAtomics = VK_TRUE,
                                           .robustBufferAccess = VK_TRUE,
                                           .geometryShader = VK_TRUE,
                                           .shaderInt64 = VK_TRUE};
}

static void get_features_2(VkPhysicalDevice physical, VkPhysicalDeviceFeatures2 *all)
{
    get_features(physical, &all->features);
    for (VkBaseOutStructure *link = all->pNext; link; link = link->pNext) {
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SCALAR_BLOCK_LAYOUT_FEATURES)
            ((VkPhysicalDeviceScalarBlockLayoutFeatures *)link)->scalarBlockLayout = VK_TRUE;
        if (link->sType == VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ROBUSTNESS_2_FEATURES_EXT)
            ((VkPhysicalDeviceRobustness2FeaturesEXT *)link)->robustImageAccess2 = VK_TRUE;
    }
}

static void get_properties(VkPhysicalDevice physical, VkPhysicalDeviceProperties *properties)
{
    *properties = (VkPhysicalDeviceProperties){
        .apiVersion = VK_API_VERSION_1_3,
        .limits = {.maxComputeWorkGroupSize = {128, 128, 64},
                   .maxComputeWorkGroupInvocations = 128,
                   .maxComputeSharedMemorySize = 16384,
                   .maxVertexInputAttributes = 16,
                   .maxVertexOutputComponents = 64,
                   .maxFragmentInputComponents = 64,
                   .maxFragmentOutputAttachments = 4},
    };
}

static void get_properties_2(VkPhysicalDevice physical, VkPhysicalDeviceProperties2 *all)
{
    VkPhysicalDeviceSubgroupProperties *subgroups =
        (void *)find_in_chain(all->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES);
    if (subgroups) {
        subgroups->supportedOperations = VK_SUBGROUP_FEATURE_BASIC_BIT;
        subgroups->supportedStages = VK_SHADER_STAGE_FRAGMENT_BIT;
    }
    VkPhysicalDeviceDriverProperties *driver =
        (void *)find_in_chain(all->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES);
    if (driver)
        driver->driverID = ((const mock_stack *)physical)->driver;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo *info, ALLOCATOR,
                              VkDevice *device)
{
    mock_stack *stack = (mock_stack *)physical;
    for (uint32_t i = 0, length = 0; i < info->enabledExtensionCount; i++)
        length += (uint32_t)snprintf(stack->extensions + length, sizeof stack->extensions - length,
                                     "%s ", info->ppEnabledExtensionNames[i]);
#define CHAINED(type) find_in_chain(info->pNext, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_##type)
    const VkPhysicalDeviceFeatures2 *basic = CHAINED(FEATURES_2);
    const VkPhysicalDeviceVulkan12Features *merged = CHAINED(VULKAN_1_2_FEATURES);
    const VkPhysicalDeviceScalarBlockLayoutFeatures *scalar = CHAINED(SCALAR_BLOCK_LAYOUT_FEATURES);
    const VkPhysicalDeviceRobustness2FeaturesEXT *robust = CHAINED(ROBUSTNESS_2_FEATURES_EXT);
    const mock_foreign_struct *foreign = find_in_chain(info->pNext, MOCK_FOREIGN_TYPE);
    misuse_count += (basic && info->pEnabledFeatures) || (merged && scalar);
    stack->features = basic ? basic->features : *info->pEnabledFeatures;
    stack->scalar_layout = merged ? merged->scalarBlockLayout : scalar && scalar->scalarBlockLayout;
    stack->robust_images = robust && robust->robustImageAccess2;
    stack->foreign_payload = foreign ? foreign->payload : 0;
    if (stack->refuses_int64 && stack->features.shaderInt64)
        return VK_ERROR_FEATURE_NOT_PRESENT;
    *device = (VkDevice)&stack->device_key;
    return VK_SUCCESS;
}

PFN_vkVoidFunction mock_driver_function(const char *name)
{
#define ROW(name, function)                  \
    {                                        \
        name, (PFN_vkVoidFunction)(function) \
    }
    /* The first row that starts the name wins. */
    static const struct {
        const char *start;
        PFN_vkVoidFunction function;
    } rows[] = {
        ROW("vkCreateInstance", create_instance),
        ROW("vkCreateDevice", create_device),
        ROW("vkDestroyInstance", destroy_dispatchable),
        ROW("vkDestroyDevice", destroy_dispatchable),
        ROW("vkEnumerateDeviceExtensionProperties", list_extensions),
        ROW("vkGetPhysicalDeviceFeatures2", get_features_2),
        ROW("vkGetPhysicalDeviceFeatures", get_features),
        ROW("vkGetPhysicalDeviceProperties2", get_properties_2),
        ROW("vkGetPhysicalDeviceProperties", get_properties),
        ROW("vkCreateShaderModule", create_module),
        ROW("vkGetShaderModuleIdentifierEXT", identify_module),
        ROW("vkGetShaderModuleCreateInfoIdentifierEXT", identify_code),
        ROW("vkCreateComputePipelines", create_compute),
        ROW("vkCreateGraphicsPipelines", create_graphics),
        ROW("vkCreateRayTracingPipelinesKHR", create_rays),
        ROW("vkCreateRayTracingPipelinesNV", NULL),
        ROW("vkCreateShadersEXT", create_shaders),
        ROW("vkGetPipelineKeyKHR", get_key),
        ROW("vkCreatePipelineBinariesKHR", create_binaries),
        ROW("vkCreate", create_anything),
        ROW("vkDestroy", destroy_anything),
        ROW("vkCmdBindPipeline", bind_pipeline),
        ROW("vkCmdBindShadersEXT", bind_shaders),
        ROW("vkAcquireNextImageKHR", acquire),
        ROW("vkAllocateCommandBuffers", allocate_commands),
        ROW("vkFreeCommandBuffers", free_commands),
        ROW("vkQueueSubmit2", NULL),
        ROW("vkQueueSubmit", submit),
        ROW("vkDeviceWaitIdle", succeed),
        ROW("vkBeginCommandBuffer", succeed),
        ROW("vkResetCommand", succeed),
        ROW("vkGetGeneratedCommands", succeed),
        ROW("vkSetDebugUtilsObjectName", succeed),
        ROW("vkCmd", succeed),
        ROW("vkQueue", abort),
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (strncmp(name, rows[i].start, strlen(rows[i].start)) == 0)
            return rows[i].function;
    return NULL;
}

static PFN_vkVoidFunction instance_function(VkInstance instance, const char *name)
{
    return mock_driver_function(name);
}

static PFN_vkVoidFunction device_function(VkDevice device, const char *name)
{
    return mock_driver_function(name);
}

/* NOLINTEND(misc-unused-parameters, readability-non-const-parameter) */

/* ---- The loader's part ---------------------------------------------------------------------- */

PFN_vkVoidFunction mock_function(const mock_stack *stack, const char *name)
{
    if (stack->device && !strstr(name, "Debug") && !strstr(name, "Instance"))
        return stack->get_device_function(stack->device, name);
    return stack->get_instance_function(stack->instance, name);
}

VkResult mock_create_instance(mock_stack *stack, PFN_vkNegotiateLoaderLayerInterfaceVersion layer,
                              const void *chain, const VkAllocationCallbacks *allocator)
{
    VkNegotiateLayerInterface interface = {.sType = LAYER_NEGOTIATE_INTERFACE_STRUCT,
                                           .loaderLayerInterfaceVersion = 2};
    VkResult result = layer(&interface);
    if (result != VK_SUCCESS)
        return result;
    *stack = (mock_stack){.instance_key = &stack->instance_key,
                          .device_key = &stack->device_key,
                          .get_instance_function = interface.pfnGetInstanceProcAddr,
                          .get_device_function = interface.pfnGetDeviceProcAddr};
    VkLayerInstanceLink next = {.pfnNextGetInstanceProcAddr = instance_function};
    VkLayerInstanceCreateInfo link = {VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO, chain,
                                      VK_LAYER_LINK_INFO, .u.pLayerInfo = &next};
    VkApplicationInfo program = {.apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.pNext = &link, .pApplicationInfo = &program};
    opening = stack;
    return CALL(stack, CreateInstance, &info, allocator, &stack->instance);
}

VkResult mock_create_device(mock_stack *stack, VkDeviceCreateInfo info)
{
    VkLayerDeviceLink next = {NULL, instance_function, device_function};
    VkLayerDeviceCreateInfo link = {VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO, info.pNext,
                                    VK_LAYER_LINK_INFO, .u.pLayerInfo = &next};
    info.pNext = &link;
    VkResult result =
        CALL(stack, CreateDevice, (VkPhysicalDevice)stack->instance, &info, NULL, &stack->device);
    if (result == VK_SUCCESS)
        stack->commands = mock_allocate_commands(stack);
    return result;
}

VkCommandBuffer mock_allocate_commands(mock_stack *stack)
{
    VkCommandBufferAllocateInfo info = {.commandPool = MOCK_COMMAND_POOL, .commandBufferCount = 1};
    VkCommandBuffer commands;
    CALL(stack, AllocateCommandBuffers, stack->device, &info, &commands);
    return commands;
}

void mock_free_commands(mock_stack *stack, VkCommandBuffer commands)
{
    CALL(stack, FreeCommandBuffers, stack->device, MOCK_COMMAND_POOL, 1, &commands);
}

void mock_close(mock_stack *stack, const VkAllocationCallbacks *allocator)
{
    if (stack->device)
        CALL(stack, DestroyDevice, stack->device, NULL);
    free(stack->commands);
    stack->commands = NULL;
    stack->device = NULL;
    if (stack->instance)
        CALL(stack, DestroyInstance, stack->instance, allocator);
    stack->instance = NULL;
}
