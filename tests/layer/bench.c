/* What the layer costs a program, against the same calls without it in the same process. */
#include "base/clock.h"
#include "gpu_fixture.h"

#include <stdio.h>

enum {
    ROUNDS = 200, /* the least time counts, and the set-ups take turns */
    CALLS = 2000,
    EDITS = 20,
};

typedef enum set_up {
    OFF,
    ON,
    WATCHING,
    EDITED,
    SET_UP_COUNT
} set_up;

static double now(void)
{
    return (double)now_in_nanoseconds() * 1e-9;
}

static double time_modules(scene *each, code spirv)
{
    static VkShaderModule modules[CALLS];
    VkShaderModuleCreateInfo info = {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, NULL, 0,
                                     spirv.size, spirv.bytes};
    double start = now();
    for (int i = 0; i < CALLS; i++)
        vkCreateShaderModule(each->gpu.device, &info, NULL, &modules[i]);
    double seconds = now() - start;
    for (int i = 0; i < CALLS; i++)
        vkDestroyShaderModule(each->gpu.device, modules[i], NULL);
    return seconds / CALLS;
}

static double time_binds(scene *each)
{
    VkCommandBuffer commands = gpu_begin(&each->gpu);
    double start = now();
    for (int i = 0; i < CALLS; i++)
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, each->pipelines[0]);
    double seconds = now() - start;
    vkEndCommandBuffer(commands);
    return seconds / CALLS;
}

static void open_set_up(scene *each, set_up which, code spirv)
{
    setenv("ENABLE_LIVESHADER", which == OFF ? "0" : "1", true);
    setenv("LIVESHADER_WATCH", which >= WATCHING ? "1" : "0", true);
    if (which >= WATCHING)
        setenv("LIVESHADER_OVERRIDE_DIR", workspace_path(which == EDITED ? "edits" : "none"), true);
    scene_open_as(each, (struct gpu_settings){.no_validation = true, .no_features = true});
    scene_compute(each, spirv);
}

static void report_reloads(scene *edited, code spirv)
{
    double total = 0;
    double worst = 0;
    for (uint32_t edit = 0; edit < EDITS; edit++) {
        save(file_for("edits", spirv, "comp"), text(edit % 2 ? STORES(3) : STORES(2)));
        double start = now();
        UNTIL(scene_dispatch(edited, edited->pipelines[0]) == 2 + edit % 2, (void)0);
        double seconds = now() - start;
        total += seconds;
        worst = seconds > worst ? seconds : worst;
    }
    printf("From a save to the new result, with the driver's compile: %.0f ms on average, %.0f ms "
           "at most\n",
           total / EDITS * 1e3, worst * 1e3);
}

int main(void)
{
    static const char *const names[] = {"layer off", "layer on", "watching", "watching, edited"};
    static scene scenes[SET_UP_COUNT];
    gpu_use_layer();
    workspace_open();
    code spirv = compiled(STORES(1), "-fshader-stage=comp");
    for (set_up which = 0; which < SET_UP_COUNT; which++)
        open_set_up(&scenes[which], which, spirv);
    printf("The layer on %s\n", scenes[OFF].gpu.properties.deviceName);
    report_reloads(&scenes[EDITED], spirv);

    double best[SET_UP_COUNT][2];
    for (int round = 0; round < ROUNDS; round++) {
        for (set_up which = 0; which < SET_UP_COUNT; which++) {
            double times[] = {time_modules(&scenes[which], spirv), time_binds(&scenes[which])};
            for (int i = 0; i < 2; i++)
                if (round == 0 || times[i] < best[which][i])
                    best[which][i] = times[i];
        }
    }
    printf("%-18s vkCreateShaderModule, %zu bytes   vkCmdBindPipeline\n", "", spirv.size);
    for (set_up which = 0; which < SET_UP_COUNT; which++)
        printf("%-18s %8.0f ns  %5.2f x %23.1f ns  %5.2f x\n", names[which], best[which][0] * 1e9,
               best[which][0] / best[OFF][0], best[which][1] * 1e9, best[which][1] / best[OFF][1]);
    for (set_up which = 0; which < SET_UP_COUNT; which++)
        scene_close(&scenes[which]);
    workspace_close();
    return 0;
}
