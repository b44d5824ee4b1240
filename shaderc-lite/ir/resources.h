/* Which variables a pipeline must supply, and as what. */
#ifndef IR_RESOURCES_H
#define IR_RESOURCES_H

#include "ir/types.h"

static inline bool ir_is_descriptor_storage(ir_storage storage)
{
    return storage == IR_STORAGE_OPAQUE || storage == IR_STORAGE_UNIFORM ||
           storage == IR_STORAGE_BUFFER;
}

static inline bool ir_takes_binding(const ir_variable *variable)
{
    return ir_is_descriptor_storage(variable->storage) && !(variable->flags & IR_VARIABLE_HEAP);
}

static inline bool ir_is_builtin(const ir_variable *variable, ir_builtin builtin)
{
    return ir_has(&variable->decorations, IR_BUILTIN) &&
           variable->decorations.values[IR_BUILTIN] == builtin;
}

/* For descriptor storage or push constants. `type` may be an array. */
scl_resource_kind ir_resource_kind(const ir_module *module, ir_storage storage, ir_type type);
scl_dimension ir_public_dimension(ir_image_info image);

/* The block that a variable is, or is an array of; else NULL. */
const ir_struct *ir_block_of(const ir_module *module, const ir_variable *variable);
/* An input or output that is no built-in, nor a block of them. */
bool ir_is_user_varying(const ir_module *module, const ir_variable *variable);
/* An input's or output's type for one vertex. */
ir_type ir_varying_type(const ir_module *module, const ir_variable *variable);

/* The rasteriser's sample count: a constant from the options, or a specialisation constant. */
ir_value ir_sample_count(ir_module *module, source_location location);

#endif
