/* Checks the resources that a shader uses against what its pipeline binds. */
#ifndef LAYER_TRANSLATE_BINDINGS_H
#define LAYER_TRANSLATE_BINDINGS_H

#include "findings.h"
#include "interface.h"
#include "state/layouts.h"

typedef VkShaderDescriptorSetAndBindingMappingInfoEXT heap_mapping;

void bindings_check_layout(const suspect *about, const shader_interface *needs,
                           const layout *given);
void bindings_check_mapping(const suspect *about, const shader_interface *needs,
                            const heap_mapping *given);
/* NULL if the layout has none for that stage. */
const VkPushConstantRange *push_constant_range(const layout *given, scl_stage stage);

#endif
