/* Shader modules: translates what can be translated alone, and keeps the rest for its pipeline. */
#ifndef LAYER_MODULE_H
#define LAYER_MODULE_H

#include "program.h"

/* SPIR-V has no record, unless the device keeps all code. */
typedef struct module_record {
    object base;
    const shader *code;
    const shader_needs *needs; /* NULL unless the driver's module holds its translation */
    atomic_bool warned;
} module_record;

#endif
