/* The translators bind differently, so each module's layout is read from the module. */
#include "layout.h"

#include <spirv/unified1/spirv.h>
#include <stdlib.h>

enum {
    MOST_SETS = 8,
    MOST_BINDINGS = 256,
    HEADER_WORDS = 5,
    PUSH_CONSTANT_BYTES = 128,
};

typedef struct id_facts {
    const uint32_t *instruction;
    uint32_t set;
    uint32_t binding;
    bool has_binding;
    bool is_buffer_block;
} id_facts;

typedef struct interface {
    VkShaderStageFlagBits stage; /* 0 for one that is not measured */
    VkDescriptorSetLayoutBinding bindings[MOST_SETS][MOST_BINDINGS];
    uint32_t binding_counts[MOST_SETS];
} interface;

static SpvOp opcode_of(const uint32_t *instruction)
{
    return instruction[0] & SpvOpCodeMask;
}

static VkDescriptorType descriptor_type(const id_facts *ids, const uint32_t *type,
                                        SpvStorageClass storage)
{
    if (opcode_of(type) == SpvOpTypeStruct)
        return storage == SpvStorageClassStorageBuffer || ids[type[1]].is_buffer_block
                   ? VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
                   : VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    if (opcode_of(type) == SpvOpTypeSampledImage)
        return VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
    if (opcode_of(type) != SpvOpTypeImage)
        return VK_DESCRIPTOR_TYPE_SAMPLER;
    bool is_storage = type[7] == 2;
    if (type[3] == SpvDimSubpassData)
        return VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT;
    if (type[3] == SpvDimBuffer)
        return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER
                          : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
    return is_storage ? VK_DESCRIPTOR_TYPE_STORAGE_IMAGE : VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE;
}

static void add_descriptor(interface *found, const id_facts *ids, const uint32_t *variable)
{
    const id_facts *facts = &ids[variable[2]];
    if (facts->set >= MOST_SETS || found->binding_counts[facts->set] == MOST_BINDINGS) {
        found->stage = 0;
        return;
    }
    const uint32_t *type = ids[ids[variable[1]].instruction[3]].instruction;
    uint32_t count = 1;
    while (opcode_of(type) == SpvOpTypeArray || opcode_of(type) == SpvOpTypeRuntimeArray) {
        if (opcode_of(type) == SpvOpTypeArray && ids[type[3]].instruction)
            count *= ids[type[3]].instruction[3];
        type = ids[type[2]].instruction;
    }
    found->bindings[facts->set][found->binding_counts[facts->set]++] =
        (VkDescriptorSetLayoutBinding){facts->binding, descriptor_type(ids, type, variable[3]),
                                       count, found->stage, NULL};
}

static void read_decoration(id_facts *facts, const uint32_t *instruction)
{
    if (instruction[2] == SpvDecorationDescriptorSet)
        facts->set = instruction[3];
    if (instruction[2] == SpvDecorationBinding)
        facts->binding = instruction[3];
    facts->has_binding |= instruction[2] == SpvDecorationBinding;
    facts->is_buffer_block |= instruction[2] == SpvDecorationBufferBlock;
}

static void read_interface(const spirv *code, interface *found)
{
    id_facts *ids = gpu_allocate(code->words[3], sizeof *ids);
    for (const uint32_t *at = code->words + HEADER_WORDS; opcode_of(at) != SpvOpFunction;
         at += at[0] >> SpvWordCountShift) {
        SpvOp opcode = opcode_of(at);
        if (opcode == SpvOpEntryPoint)
            found->stage = at[1] == SpvExecutionModelVertex      ? VK_SHADER_STAGE_VERTEX_BIT
                           : at[1] == SpvExecutionModelFragment  ? VK_SHADER_STAGE_FRAGMENT_BIT
                           : at[1] == SpvExecutionModelGLCompute ? VK_SHADER_STAGE_COMPUTE_BIT
                                                                 : 0;
        else if (opcode == SpvOpDecorate)
            read_decoration(&ids[at[1]], at);
        else if ((opcode >= SpvOpTypeVoid && opcode <= SpvOpTypePointer) ||
                 opcode == SpvOpTypeAccelerationStructureKHR)
            ids[at[1]].instruction = at;
        else if (opcode == SpvOpConstant || opcode == SpvOpSpecConstant)
            ids[at[2]].instruction = at;
        else if (opcode == SpvOpVariable && ids[at[2]].has_binding)
            add_descriptor(found, ids, at);
    }
    free(ids);
}

static VkPipelineLayout create_layout(struct gpu *gpu, const interface *found)
{
    VkDescriptorSetLayout sets[MOST_SETS];
    for (uint32_t set = 0; set < MOST_SETS; set++) {
        VkDescriptorSetLayoutCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
            .bindingCount = found->binding_counts[set],
            .pBindings = found->bindings[set],
        };
        GPU_CHECK(vkCreateDescriptorSetLayout(gpu->device, &info, NULL, &sets[set]));
    }
    VkPipelineLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
        .setLayoutCount = MOST_SETS,
        .pSetLayouts = sets,
        .pushConstantRangeCount = 1,
        .pPushConstantRanges = &(VkPushConstantRange){found->stage, 0, PUSH_CONSTANT_BYTES},
    };
    VkPipelineLayout layout = VK_NULL_HANDLE;
    GPU_CHECK(vkCreatePipelineLayout(gpu->device, &info, NULL, &layout));
    return layout;
}

module_layout layout_of(struct gpu *gpu, const spirv *code)
{
    interface *found = gpu_allocate(1, sizeof *found);
    read_interface(code, found);
    module_layout result = {found->stage,
                            found->stage ? create_layout(gpu, found) : VK_NULL_HANDLE};
    free(found);
    return result;
}
