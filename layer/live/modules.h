/* Shader modules the live way: each keeps only what its pipelines will need of it. */
#ifndef LAYER_LIVE_MODULES_H
#define LAYER_LIVE_MODULES_H

#include "edit.h"
#include "translate/module.h"

typedef struct live_module {
    module_record record;
    known_shader *known;              /* NULL if nothing will ask for it */
    const shader_interface *outlines; /* of each entry point, where the code is not kept */
} live_module;

VkResult live_create_module(live *state, const VkShaderModuleCreateInfo *info,
                            const VkAllocationCallbacks *allocator, VkShaderModule *module);
/* Whether a module of such code would leave its translation to its pipeline. */
bool live_module_waits(live *state, const VkShaderModuleCreateInfo *info);

/* Gives the draft's stages their code, and returns what is known of each and wanted for it. NULL
 * when memory runs out. */
edit_stage *live_take_code(live *state, const program_draft *draft, const reporter *to);

#endif
