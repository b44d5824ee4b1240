/* Shader modules: translates what can be translated alone, and keeps the rest for its pipeline. */
#ifndef LAYER_TRANSLATE_MODULE_H
#define LAYER_TRANSLATE_MODULE_H

#include "program.h"

/* SPIR-V that passes untouched has no record. */
typedef struct module_record {
    object base;
    const shader *code;                 /* may be NULL for SPIR-V */
    const shader_interface *translated; /* NULL unless the driver's module holds its translation */
    scl_stage stage;                    /* as far as its code has told */
    atomic_bool warned;
} module_record;

/* Translates the record's code if it can, reports what it finds, and creates the driver's module.
 * With `waits`, all that is left to the pipeline. The caller publishes the record. */
VkResult module_build(layer_device *device, module_record *record, bool waits,
                      const VkShaderModuleCreateInfo *info, const VkAllocationCallbacks *allocator,
                      VkShaderModule *module);
/* Does the program's call, for code that is not SPIR-V. */
VkResult module_create(layer_device *device, const VkShaderModuleCreateInfo *info,
                       const VkAllocationCallbacks *allocator, VkShaderModule *module);
/* Gives the identifier that a module of such code would have. */
void module_identify(layer_device *device, const VkShaderModuleCreateInfo *info, bool waits,
                     VkShaderModuleIdentifierEXT *identifier);

/* How a program gives one stage its code. */
typedef struct given_code {
    module_record *module; /* NULL if there is no module, or it has no record */
    const void *bytes;     /* NULL unless the call holds the code itself */
    size_t size;
    bool is_opaque; /* it is a module's identifier or a driver's binary */
} given_code;

/* A call's request, while its stages still lack their code. */
typedef struct program_draft {
    program_request request;
    stage_request *stages; /* those of the request */
    given_code *given;
} program_draft;

/* False when memory runs out. */
bool program_draft_start(program_draft *draft, layer_device *device, pool *scratch,
                         uint32_t stage_count);
/* Gives each stage the code that needs translating. False when memory runs out. */
bool program_draft_take_code(const program_draft *draft);
/* Notes that the program is about to get the compiler's warnings for its modules. */
void program_draft_take_warnings(const program_draft *draft);

#endif
