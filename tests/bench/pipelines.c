/* The driver's time to make a pipeline from our SPIR-V, against the peer's.
 *
 * The corpus has single stages, so a vertex shader goes alone and a fragment shader behind a stub.
 * Such pipelines break Vulkan's rules on matching, which lavapipe does not mind. A driver that
 * tells of its machine code gets each stage as a library instead, so that linking does not shrink
 * it. Each is first made in a child of its own, since a driver may crash on a feature that it
 * lacks. Those that it takes are then timed in turn, as a game meets them: never one twice in a
 * row. The time is that of making the module and the pipeline. */
#include "layout.h"
#include "state/driver_flags.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    SAMPLE_SIZE = 80, /* for a driver with no statistics, which is lavapipe and slow */
    ROUNDS = 6,
    LEAD = 16, /* how many shaders one translator is ahead of the other */
    CHILD_SECONDS = 20,
};

typedef enum figure {
    SECONDS,
    INSTRUCTIONS,
    REGISTERS,
    SPILLS,
    FIGURE_COUNT
} figure;

typedef double figures[FIGURE_COUNT];

/* Shared with the children. */
typedef struct trial {
    const shader *input;
    bool peer_is_built;
    figures measured[TRANSLATOR_COUNT];
} trial;

typedef struct job {
    trial *trials;
    size_t count;
    const spirv *stub;
    bool has_statistics;
    /* Each child makes its own. */
    struct gpu gpu;
    struct gpu_image target;
    scl_options *options;
    VkShaderModule stub_module;
} job;

/* A translation, ready for the driver. */
typedef struct candidate {
    spirv code;
    module_layout layout;
} candidate;

static VkShaderModule create_module(struct gpu *gpu, const spirv *code)
{
    VkShaderModule module = VK_NULL_HANDLE;
    GPU_CHECK(gpu_create_module(gpu, code->words, code->count * sizeof(uint32_t), &module));
    return module;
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

static VkPipeline create_pipeline(job *work, const candidate *made, VkPipelineCreateFlags flags)
{
    struct gpu *gpu = &work->gpu;
    VkPipelineShaderStageCreateInfo stage =
        gpu_stage(made->layout.stage, create_module(gpu, &made->code));
    VkPipeline pipeline = VK_NULL_HANDLE;
    if (stage.stage == VK_SHADER_STAGE_COMPUTE_BIT) {
        VkComputePipelineCreateInfo info = {
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
            .flags = flags,
            .stage = stage,
            .layout = made->layout.handle,
        };
        GPU_CHECK(vkCreateComputePipelines(gpu->device, VK_NULL_HANDLE, 1, &info, NULL, &pipeline));
        return pipeline;
    }
    bool is_fragment = stage.stage == VK_SHADER_STAGE_FRAGMENT_BIT;
    struct gpu_graphics state;
    gpu_describe_graphics(&state, made->layout.handle, &work->target);
    VkGraphicsPipelineLibraryCreateInfoEXT library = {
        VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT, &state.rendering,
        is_fragment ? VK_GRAPHICS_PIPELINE_LIBRARY_FRAGMENT_SHADER_BIT_EXT
                    : VK_GRAPHICS_PIPELINE_LIBRARY_PRE_RASTERIZATION_SHADERS_BIT_EXT};
    if (work->has_statistics) {
        state.info.pNext = &library;
        state.info.flags = flags | VK_PIPELINE_CREATE_LIBRARY_BIT_KHR;
    } else if (is_fragment) {
        state.stages[state.info.stageCount++] =
            gpu_stage(VK_SHADER_STAGE_VERTEX_BIT, work->stub_module);
    }
    state.stages[state.info.stageCount++] = stage;
    GPU_CHECK(
        vkCreateGraphicsPipelines(gpu->device, VK_NULL_HANDLE, 1, &state.info, NULL, &pipeline));
    return pipeline;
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
    scl_options *options = checked(scl_options_create(NULL));
    for (size_t i = 0; i < COUNT_OF(features); i++)
        scl_options_set_feature(options, features[i].name, features[i].is_present);
    scl_options_parse(options, flags_for_driver(driver.driverID));
    return options;
}

static candidate prepare(job *work, const shader *input, translator which)
{
    candidate made = {0};
    if (which == OURS ? translate_with(work->options, input, &made.code)
                      : translate(PEER, input, &made.code))
        made.layout = layout_of(&work->gpu, &made.code);
    return made;
}

static bool try_one(job *work, trial *each, translator which)
{
    alarm(CHILD_SECONDS);
    candidate made = prepare(work, each->input, which);
    if (!made.layout.stage)
        return false;
    if (work->has_statistics)
        read_statistics(&work->gpu,
                        create_pipeline(work, &made, VK_PIPELINE_CREATE_CAPTURE_STATISTICS_BIT_KHR),
                        each->measured[which]);
    else
        create_pipeline(work, &made, 0);
    return true;
}

static bool try_last(job *work)
{
    trial *last = &work->trials[work->count];
    last->peer_is_built = try_one(work, last, PEER);
    return last->peer_is_built && try_one(work, last, OURS);
}

/* The translators take turns, so that both meet the same machine, and each leads every other round.
 */
static bool time_all(job *work)
{
    candidate(*made)[TRANSLATOR_COUNT] = gpu_allocate(work->count, sizeof *made);
    for (size_t i = 0; i < work->count; i++)
        for (translator which = 0; which < TRANSLATOR_COUNT; which++)
            made[i][which] = prepare(work, work->trials[i].input, which);
    for (size_t step = 0; step < ROUNDS * work->count; step++) {
        for (translator which = 0; which < TRANSLATOR_COUNT; which++) {
            size_t i = (step + (step / work->count + which) % 2 * LEAD) % work->count;
            alarm(CHILD_SECONDS);
            double start = seconds_now(CLOCK_PROCESS_CPUTIME_ID);
            create_pipeline(work, &made[i][which], 0);
            double *least = &work->trials[i].measured[which][SECONDS];
            *least = fmin(*least, seconds_now(CLOCK_PROCESS_CPUTIME_ID) - start);
        }
    }
    free(made);
    return true;
}

static bool gives_statistics(job *work)
{
    return gpu_has(&work->gpu, VK_KHR_PIPELINE_EXECUTABLE_PROPERTIES_EXTENSION_NAME) &&
           gpu_has(&work->gpu, VK_EXT_GRAPHICS_PIPELINE_LIBRARY_EXTENSION_NAME);
}

/* Only children open the driver, since its threads do not survive a fork. The end of the child
 * frees everything. Returns what `run` does, or false if it crashes. */
static bool in_child(bool run(job *), job *work)
{
    pid_t child = fork();
    if (child == 0) {
        close(STDERR_FILENO);
        if (!gpu_open(&work->gpu, (struct gpu_settings){.no_validation = true, .quiet = true}))
            _exit(1);
        work->target = gpu_create_target(&work->gpu, 1, 1);
        work->options = options_for(&work->gpu);
        work->stub_module = create_module(&work->gpu, work->stub);
        _exit(!run(work));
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
    if (!total->count)
        return;
    printf("%7zu %6.3f %6.3f", total->count, exp(total->log_ratio / (double)total->count),
           sums[OURS][SECONDS] / sums[PEER][SECONDS]);
    if (sums[PEER][INSTRUCTIONS] > 0)
        printf(" %12.3f %9.3f %6zu %4zu/%-3zu", sums[OURS][INSTRUCTIONS] / sums[PEER][INSTRUCTIONS],
               sums[OURS][REGISTERS] / sums[PEER][REGISTERS], total->much_longer,
               total->spilling[OURS], total->spilling[PEER]);
    printf("  %s\n", label);
}

/* Much of the time for a small shader is the same whatever its SPIR-V. */
static void print_by_size(const job *work)
{
    static const struct {
        double least_seconds;
        double most_seconds;
        const char *label;
    } sizes[] = {
        {0, 1e-3, "those whose peer's SPIR-V takes under 1 ms"},
        {1e-3, 3e-3, "1 to 3 ms"},
        {3e-3, INFINITY, "over 3 ms"},
    };
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        totals total = {0};
        for (trial *each = work->trials; each < work->trials + work->count; each++) {
            double seconds = each->measured[PEER][SECONDS];
            if (seconds >= sizes[i].least_seconds && seconds < sizes[i].most_seconds)
                add(&total, each->measured);
        }
        print(&total, sizes[i].label);
    }
}

static void choose_trials(job *work, const corpus *all, scl_language language)
{
    size_t candidates = 0;
    for (size_t i = 0; i < all->count; i++)
        candidates += is_comparable(&all->shaders[i], language);
    work->trials = allocate_shared((candidates + 1) * sizeof *work->trials);
    size_t stride = work->has_statistics ? 1 : candidates / SAMPLE_SIZE + 1;
    size_t seen = 0;
    for (const shader *each = all->shaders; each < all->shaders + all->count; each++) {
        if (!is_comparable(each, language) || seen++ % stride)
            continue;
        trial *last = &work->trials[work->count];
        *last = (trial){.input = each};
        bool both_are_built = in_child(try_last, work);
        if (last->peer_is_built && !both_are_built)
            printf("the driver takes only the peer's SPIR-V of %s\n", each->path);
        last->measured[OURS][SECONDS] = last->measured[PEER][SECONDS] = INFINITY;
        work->count += both_are_built;
    }
}

static void report_language(const corpus *all, scl_language language, job work)
{
    choose_trials(&work, all, language);
    if (work.count && !in_child(time_all, &work)) {
        printf("the driver failed while it was timed on %s\n", language_name(language));
        return;
    }
    totals total = {0};
    totals in_folder = {0};
    for (trial *each = work.trials, *end = each + work.count; each < end; each++) {
        totals one = {0};
        add(&one, each->measured);
        add(&total, each->measured);
        add(&in_folder, each->measured);
        if (all->lists_each)
            print(&one, each->input->path);
        if (each + 1 == end || each[1].input->folder != each->input->folder) {
            print(&in_folder, each->input->folder);
            in_folder = (totals){0};
        }
    }
    print_by_size(&work);
    char label[64];
    snprintf(label, sizeof label, "ALL %s, against %s", language_name(language),
             peer_name(language));
    print(&total, label);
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
    job work = {.stub = &stub_code};
    work.has_statistics = in_child(gives_statistics, &work);
    report_language(all, SCL_LANGUAGE_DXBC, work);
    report_language(all, SCL_LANGUAGE_GLSL, work);
    free(stub_code.words);
}
