/* The fuzz target for the reader of SPIR-V that others made. The input is a module, sound or not.
 * The rule: what is read of it stays within what the layer's tables can hold. */
#include "targets.h"

#include "base/spirv_module.h"
#include "live/find/atomics.h"
#include "live/shaders.h"
#include "samples.h"
#include "translate/device_limits.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_ENTRY_POINTS = 4
};

static bool lie_in_locations(varyings side)
{
    for (uint32_t i = 0; i < side.count; i++) {
        const varying *row = &side.rows[i];
        if (row->location >= INTERFACE_LOCATIONS || !row->width || row->component + row->width > 4)
            return false;
    }
    return true;
}

static const char *read_interface(pool *memory, const shader *code, scl_stage stage,
                                  const char *entry)
{
    const shader_interface *found =
        checked(interface_from_spirv(memory, code->code, code->size, stage, entry));
    if (!found->entry || strcmp(found->entry, entry) != 0)
        return "an entry point is listed, but not found";
    if (!lie_in_locations(found->inputs) || !lie_in_locations(found->outputs))
        return "an input or an output lies outside its location";
    for (uint32_t i = 0; i < found->resource_count; i++)
        if (found->resources[i].start > found->resources[i].end)
            return "push constants end before they start";
    /* Copying reads every name, which lets the sanitizer see one that has no end. */
    checked(interface_copy(memory, found));
    findings faults = {.memory = memory};
    limits_check(&(suspect){&faults, 0, code->name}, found, &(VkPhysicalDeviceLimits){0});
    return NULL;
}

/* A module that names no runtime is tried as one that does. */
static const char *make_fit(pool *memory, const spirv_module *in, scl_stage stage,
                            const char *entry)
{
    runtime_origin origin;
    if (!runtime_identify(in->words, in->count, &origin))
        origin = (runtime_origin){.runtime = RUNTIME_DXVK_2 + in->count % RUNTIME_VKD3D_PROTON,
                                  .stage = stage,
                                  .has_dxbc = in->count % RUNTIME_VKD3D_PROTON < 2};
    fit_request request = {.words = in->words,
                           .word_count = in->count,
                           .origin = &origin,
                           .stage = stage,
                           .entry = entry};
    return fuzz_check_fit(runtime_fit(memory, &request));
}

const char *fuzz_spirv(const char *data, size_t size)
{
    /* It is aligned, as Vulkan asks, and has no byte to spare. */
    void *words = memcpy(checked(malloc(size ? size : 1)), data, size);
    pool memory = {0};
    const shader *code = checked(shader_describe(&memory, words, size));
    const spirv_module in = spirv_open(words, size);
    const char *fault = NULL;
    has_lasting_atomics(code);
    for (uint32_t at = 0, count = 0;
         !fault && count < MOST_ENTRY_POINTS && (at = spirv_next_entry(&in, at)); count++) {
        scl_stage stage = spirv_entry_stage(&in, at);
        const char *entry = spirv_entry_name(&in, at);
        if (stage == SCL_STAGE_UNKNOWN)
            continue;
        shader_use_of(NULL, code, stage, entry);
        fault = read_interface(&memory, code, stage, entry);
        fault = fault ? fault : make_fit(&memory, &in, stage, entry);
    }
    pool_release(&memory);
    free(words);
    return fault;
}
