/* The driver's time to make a pipeline from our SPIR-V, against the peer's.
 *
 * The corpus has single stages, so a vertex shader goes alone and a fragment shader behind a stub.
 * Such pipelines break Vulkan's rules on matching, which lavapipe does not mind. A driver that
 * tells of its machine code gets each stage as a library instead, so that linking does not shrink
 * it. Each is first made in a child of its own, since a driver may crash on a feature that it
 * lacks. Those that it takes are then timed in turn, as a game meets them: never one twice in a
 * row. */
#include "bench.h"
#include "gpu/gpu.h"

#include <math.h>
#include <spirv/unified1/spirv.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_SIZE = 80, /* for a driver with no statistics, which is lavapipe and slow */
    ROUNDS = 3,
    CHILD_SECONDS = 20,
    MOST_SETS = 8,
    MOST_BINDINGS = 256,
    HEADER_WORDS = 5,
    PUSH_CONSTANT_BYTES = 128,
};

typedef enum figure {
    SECONDS,
    INSTRUCTIONS,
    REGISTERS,
    SPILLS,
    FIGURE_COUNT
} figure;

typedef double figures[FIGURE_COUNT];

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

static bool has_statistics(const struct gpu *gpu)
{
    return gpu_has(gpu, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME) &&
           gpu_has(gpu, VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME);
}

/* By RADV's names. */
static void read_statistics(struct gpu *gpu, VkPipeline pipeline, figures measured)
{
    static const char *const names[FIGURE_COUNT] = {"", "Instructions", "VGPRs", "Spilled VGPRs"};
    VkPipelineExecutableInfoKHR executable = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_INFO_KHR, .pipeline = pipeline};
    VkPipelineExecutableStatisticKHR statistics[64];
    uint32_t count = COUNT_OF(statistics);
    for (uint32_t i = 0; i < count; i++)
        statistics[i] = (VkPipelineExecutableStatisticKHR){
            .sType = VK_STRUCTURE_TYPE_PIPELINE_EXECUTABLE_STATISTIC_KHR};
    GPU_CHECK(vkGetPipelineExecutableStatisticsKHR(gpu->device, &executable, &count, statistics));
    for (uint32_t i = 0; i < count; i++)
        for (figure each = INSTRUCTIONS; each < FIGURE_COUNT; each++)
            if (strcmp(statistics[i].name, names[each]) == 0)
                measured[each] = (double)statistics[i].value.u64;
}

static void measure_pipeline(struct gpu *gpu, const spirv *code, const interface *found,
                             VkShaderModule stub, bool wants_statistics, figures measured)
{
    alarm(CHILD_SECONDS);
    bool is_fragment = found->stage == VK_SHADER_STAGE_FRAGMENT_BIT;
    struct gpu_image target = gpu_create_target(gpu, 1, 1);
    VkComputePipelineCreateInfo compute = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .flags = wants_statistics ? VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR : 0,
        .stage = gpu_stage(found->stage, create_module(gpu, code)),
        .layout = create_layout(gpu, found),
    };
    struct gpu_graphics state;
    gpu_describe_graphics(&state, compute.layout, &target);
    VkGraphicsPipelineLibraryCreateInfoEXT library = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, &state.rendering,
        is_fragment ? VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT
                    : VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT};
    if (has_statistics(gpu)) {
        state.info.pNext = &library;
        state.info.flags = compute.flags | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    } else if (is_fragment) {
        state.stages[state.info.stageCount++] = gpu_stage(VK_SHADER_STAGE_VERTEX_BIT, stub);
    }
    state.stages[state.info.stageCount++] = compute.stage;

    VkPipeline pipeline = VK_NULL_HANDLE;
    double start = seconds_now(CLOCK_PROCESS_CPUTIME_ID);
    GPU_CHECK(
        found->stage == VK_SHADER_STAGE_COMPUTE_BIT
            ? vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &compute, NULL, &pipeline)
            : vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL,
                                        &pipeline));
    if (wants_statistics)
        read_statistics(gpu, pipeline, measured);
    else
        measured[SECONDS] = fmin(measured[SECONDS], seconds_now(CLOCK_PROCESS_CPUTIME_ID) - start);
}

/* In a game the layer tells the compiler of these, and they change the code. */
static scl_options *options_for(struct gpu *gpu)
{
    VkPhysicalDeviceDriverProperties driver = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceFloatControlsProperties floats = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES, .pNext = &driver};
    VkPhysicalDeviceProperties2 properties = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &floats};
    vkGetPhysicalDeviceProperties2(gpu->physical_device, &properties);
    const struct {
        const char *name;
        bool is_present;
    } features[] = {
        {"shaderDenormFlushToZeroFloat32", floats.shaderDenormFlushToZeroFloat32},
        {"shaderSignedZeroInfNanPreserveFloat32", floats.shaderSignedZeroInfNanPreserveFloat32},
        {"shaderDemoteToHelperInvocation", gpu_has(gpu, "shaderDemoteToHelperInvocation")},
        {"maintenance5", gpu_has(gpu, "VK_KHR_maintenance5")},
    };
    scl_options *options = scl_options_create(NULL);
    for (size_t i = 0; options && i < COUNT_OF(features); i++)
        scl_options_set_feature(options, features[i].name, features[i].is_present);
    if (options && driver.driverID == VK_DRIVER_ID_MESA_RADV)
        scl_options_parse(options, "--native-conversions");
    return options;
}

/* Shared with the children. */
typedef struct trial {
    const shader *input;
    bool is_built[TRANSLATOR_COUNT];
    figures measured[TRANSLATOR_COUNT];
} trial;

typedef struct job {
    trial *trials;
    size_t count;
    const spirv *stub;
    struct gpu gpu;
    scl_options *options;
    VkShaderModule stub_module;
} job;

static bool build(job *work, trial *each, translator which, bool wants_statistics)
{
    static interface found;
    spirv code = {0};
    if (!(which == OURS ? translate_with(work->options, each->input, &code)
                        : translate(PEER, each->input, &code)))
        return false;
    found = (interface){0};
    read_interface(&code, &found);
    if (found.stage)
        measure_pipeline(&work->gpu, &code, &found, work->stub_module, wants_statistics,
                         each->measured[which]);
    free(code.words);
    return found.stage;
}

static void try_last(job *work)
{
    trial *last = &work->trials[work->count];
    bool wants_statistics = has_statistics(&work->gpu);
    last->is_built[PEER] = build(work, last, PEER, wants_statistics);
    last->is_built[OURS] = last->is_built[PEER] && build(work, last, OURS, wants_statistics);
}

/* The translators take turns, half the list apart, so that both meet the same machine. */
static void time_all(job *work)
{
    for (size_t step = 0; step < ROUNDS * work->count; step++) {
        build(work, &work->trials[step % work->count], OURS, false);
        build(work, &work->trials[(step + work->count / 2) % work->count], PEER, false);
    }
}

/* The end of the child frees everything. Returns whether it got there. */
static bool in_child(void run(job *), job *work)
{
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        if (!gpu_open(&work->gpu, (struct gpu_settings){.no_validation = true, .quiet = true}))
            _exit(1);
        work->options = options_for(&work->gpu);
        work->stub_module = create_module(&work->gpu, work->stub);
        run(work);
        _exit(0);
    }
    int status = 0;
    return waitpid(child, &status, 0) == child && status == 0;
}

typedef struct totals {
    size_t count;
    double log_ratio; /* of the times */
    figures sums[TRANSLATOR_COUNT];
    size_t spilling[TRANSLATOR_COUNT];
    size_t much_longer; /* by more than a tenth */
} totals;

static void add(totals *total, figures measured[TRANSLATOR_COUNT])
{
    total->count++;
    total->log_ratio += log(measured[OURS][SECONDS] / measured[PEER][SECONDS]);
    total->much_longer += measured[OURS][INSTRUCTIONS] > 1.1 * measured[PEER][INSTRUCTIONS];
    for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
        total->spilling[which] += measured[which][SPILLS] > 0;
        for (figure each = 0; each < FIGURE_COUNT; each++)
            total->sums[which][each] += measured[which][each];
    }
}

static void print(const totals *total, const char *label)
{
    const figures *sums = total->sums;
    printf("%7zu %6.2f %6.2f", total->count, exp(total->log_ratio / (double)total->count),
           sums[OURS][SECONDS] / sums[PEER][SECONDS]);
    if (sums[PEER][INSTRUCTIONS] > 0)
        printf(" %12.3f %9.3f %6zu %4zu/%-3zu", sums[OURS][INSTRUCTIONS] / sums[PEER][INSTRUCTIONS],
               sums[OURS][REGISTERS] / sums[PEER][REGISTERS], total->much_longer,
               total->spilling[OURS], total->spilling[PEER]);
    printf("  %s\n", label);
}

static void choose_trials(job *work, const corpus *all, scl_language language, bool takes_all)
{
    size_t candidates = 0;
    for (size_t i = 0; i < all->count; i++)
        candidates += is_comparable(&all->shaders[i], language);
    work->trials = allocate_shared((candidates + 1) * sizeof *work->trials);
    size_t stride = takes_all ? 1 : candidates / SAMPLE_SIZE + 1;
    size_t seen = 0;
    for (const shader *each = all->shaders; each < all->shaders + all->count; each++) {
        if (!is_comparable(each, language) || seen++ % stride)
            continue;
        trial *last = &work->trials[work->count];
        *last = (trial){.input = each};
        in_child(try_last, work);
        if (last->is_built[PEER] && !last->is_built[OURS])
            printf("the driver takes only the peer's SPIR-V of %s\n", each->path);
        last->measured[OURS][SECONDS] = last->measured[PEER][SECONDS] = INFINITY;
        work->count += last->is_built[OURS];
    }
}

static void report_language(const corpus *all, scl_language language, const spirv *stub,
                            bool takes_all)
{
    job work = {.stub = stub};
    choose_trials(&work, all, language, takes_all);
    if (work.count && !in_child(time_all, &work)) {
        printf("the driver failed while it was timed on %s\n", language_name(language));
        return;
    }
    totals total = {0};
    for (trial *each = work.trials; each < work.trials + work.count; each++) {
        totals one = {0};
        add(&one, each->measured);
        add(&total, each->measured);
        if (all->lists_each)
            print(&one, each->input->path);
    }
    char label[64];
    snprintf(label, sizeof label, "%s, against %s", language_name(language), peer_name(language));
    if (total.count)
        print(&total, label);
}

/* Asked in a child, since a driver's threads do not survive a fork. */
static bool driver_has_statistics(void)
{
    static struct gpu gpu;
    pid_t child = fork();
    if (child == 0)
        _exit(gpu_open(&gpu, (struct gpu_settings){.no_validation = true, .quiet = true}) &&
              has_statistics(&gpu));
    int status = 0;
    waitpid(child, &status, 0);
    return WIFEXITED(status) && WEXITSTATUS(status);
}

void report_pipelines(const corpus *all)
{
    static char text[] = "#version 450\nvoid main() { gl_Position = vec4(0); }\n";
    shader stub = {.path = "stub.vert", .code = text, .size = sizeof text - 1};
    spirv stub_code = {0};
    translate(PEER, &stub, &stub_code);
    /* RADV also has a cache in memory, which would answer every run but the first. */
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 1);
    setenv("RADV_DEBUG", "nocache", 1);
    puts("Ours over the peer's: time by geometric mean and by totals, and on RADV machine code by "
         "totals.\n"
         "Then how many shaders are over a tenth longer, and how many spill with each translator.\n"
         "shaders   time  total instructions registers longer spilling");
    bool takes_all = driver_has_statistics();
    report_language(all, SCL_LANGUAGE_DXBC, &stub_code, takes_all);
    report_language(all, SCL_LANGUAGE_GLSL, &stub_code, takes_all);
    free(stub_code.words);
}
