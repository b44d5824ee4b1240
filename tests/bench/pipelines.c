/* The driver's time to make a pipeline from our SPIR-V, against the peer's.
 *
 * The corpus has single stages, so a vertex shader goes alone and a fragment shader behind a stub.
 * Such pipelines break Vulkan's rules on matching, which lavapipe does not mind. Each is made in a
 * child, since a driver may crash on a feature that it lacks. */
#include "bench.h"
#include "gpu/gpu.h"

#include <math.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_SIZE = 80,
    RUNS = 5,
    CHILD_SECONDS = 30,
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

/* The translators bind differently, so each module's layout is read from the module. */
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

static VkShaderModule create_module(struct gpu *gpu, const spirv *code)
{
    VkShaderModule module = VK_NULL_HANDLE;
    GPU_CHECK(gpu_create_module(gpu, code->words, code->count * sizeof(uint32_t), &module));
    return module;
}

static double time_pipeline(struct gpu *gpu, const spirv *code, const interface *found,
                            VkShaderModule stub)
{
    struct gpu_layout layout = {.layout = create_layout(gpu, found)};
    struct gpu_image target = gpu_create_target(gpu, 1, 1);
    VkShaderModule module = create_module(gpu, code);
    struct gpu_graphics state;
    gpu_describe_graphics(&state, layout.layout, &target);
    if (found->stage == VK_SHADER_STAGE_FRAGMENT_BIT)
        state.stages[state.info.stageCount++] = gpu_stage(VK_SHADER_STAGE_VERTEX_BIT, stub);
    state.stages[state.info.stageCount++] = gpu_stage(found->stage, module);

    VkPipeline pipeline = VK_NULL_HANDLE;
    double start = seconds_now(CLOCK_MONOTONIC);
    GPU_CHECK(found->stage == VK_SHADER_STAGE_COMPUTE_BIT
                  ? gpu_create_compute_pipeline(gpu, module, &layout, &pipeline)
                  : vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL,
                                              &pipeline));
    return seconds_now(CLOCK_MONOTONIC) - start;
}

/* The end of the child frees everything. */
static void measure_in_child(const shader *input, const spirv *stub_code,
                             double seconds[TRANSLATOR_COUNT])
{
    static interface found[TRANSLATOR_COUNT];
    static struct gpu gpu;
    spirv code[TRANSLATOR_COUNT];
    for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
        translate(which, input, &code[which]);
        read_interface(&code[which], &found[which]);
        if (!found[which].stage)
            return;
    }
    if (!gpu_open(&gpu, (struct gpu_settings){.no_validation = true, .quiet = true}))
        return;
    VkShaderModule stub = create_module(&gpu, stub_code);
    for (int run = 0; run < RUNS; run++)
        for (int which = PEER; which >= OURS; which--)
            seconds[which] =
                fmin(seconds[which], time_pipeline(&gpu, &code[which], &found[which], stub));
}

static void report_language(const corpus *all, scl_language language, const spirv *stub)
{
    size_t candidates = 0;
    for (size_t i = 0; i < all->count; i++)
        candidates += is_comparable(&all->shaders[i], language);
    double *seconds = allocate_shared(TRANSLATOR_COUNT * sizeof *seconds);
    size_t stride = candidates / SAMPLE_SIZE + 1;
    size_t seen = 0;
    size_t measured = 0;
    double log_ratio = 0;
    for (const shader *each = all->shaders; each < all->shaders + all->count; each++) {
        if (!is_comparable(each, language) || seen++ % stride)
            continue;
        seconds[OURS] = seconds[PEER] = NAN;
        pid_t child = fork();
        if (child == 0) {
            close(STDERR_FILENO);
            alarm(CHILD_SECONDS);
            measure_in_child(each, stub, seconds);
            _exit(0);
        }
        waitpid(child, NULL, 0);
        if (isnan(seconds[OURS]) && !isnan(seconds[PEER]))
            printf("the driver takes only the peer's SPIR-V of %s\n", each->path);
        if (isnan(seconds[OURS]))
            continue;
        measured++;
        log_ratio += log(seconds[OURS] / seconds[PEER]);
        if (all->lists_each)
            printf("%.2f  %.0f us against %.0f  %s\n", seconds[OURS] / seconds[PEER],
                   seconds[OURS] * 1e6, seconds[PEER] * 1e6, each->path);
    }
    if (candidates)
        printf("%.2f  %s, against %s (geometric mean over %zu shaders, from every %zu)\n",
               exp(log_ratio / (double)measured), language_name(language), peer_name(language),
               measured, stride);
}

void report_pipelines(const corpus *all)
{
    static char text[] = "#version 450\nvoid main() { gl_Position = vec4(0); }\n";
    shader stub = {.path = "stub.vert", .code = text, .size = sizeof text - 1};
    spirv stub_code = {0};
    translate(PEER, &stub, &stub_code);
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    report_language(all, SCL_LANGUAGE_DXBC, &stub_code);
    report_language(all, SCL_LANGUAGE_GLSL, &stub_code);
    free(stub_code.words);
}
