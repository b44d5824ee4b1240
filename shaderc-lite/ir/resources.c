/* Which variables a pipeline must supply, and as what. */
#include "ir/resources.h"

#include "ir/constants.h"

static scl_resource_kind image_kind(ir_image_info image)
{
    if (image.dimension == IR_DIM_SUBPASS)
        return SCL_RESOURCE_INPUT_ATTACHMENT;
    if (image.dimension == IR_DIM_BUFFER)
        return image.storage ? SCL_RESOURCE_STORAGE_TEXEL_BUFFER
                             : SCL_RESOURCE_UNIFORM_TEXEL_BUFFER;
    return image.storage ? SCL_RESOURCE_STORAGE_IMAGE : SCL_RESOURCE_SAMPLED_IMAGE;
}

scl_resource_kind ir_resource_kind(const ir_module *module, ir_storage storage, ir_type type)
{
    if (storage != IR_STORAGE_OPAQUE)
        return storage == IR_STORAGE_UNIFORM  ? SCL_RESOURCE_UNIFORM_BUFFER
               : storage == IR_STORAGE_BUFFER ? SCL_RESOURCE_STORAGE_BUFFER
                                              : SCL_RESOURCE_PUSH_CONSTANTS;
    const ir_type_info *info = ir_info(module, ir_without_arrays(module, type));
    switch (info->kind) {
    case IR_KIND_IMAGE:
        return image_kind(info->image);
    case IR_KIND_SAMPLED_IMAGE:
        return SCL_RESOURCE_COMBINED_IMAGE_SAMPLER;
    case IR_KIND_SAMPLER:
        return SCL_RESOURCE_SAMPLER;
    default:
        return SCL_RESOURCE_ACCELERATION_STRUCTURE;
    }
}

scl_dimension ir_public_dimension(ir_image_info image)
{
    static const scl_dimension dimensions[] = {
        [IR_DIM_1D] = SCL_DIMENSION_1D,         [IR_DIM_2D] = SCL_DIMENSION_2D,
        [IR_DIM_3D] = SCL_DIMENSION_3D,         [IR_DIM_CUBE] = SCL_DIMENSION_CUBE,
        [IR_DIM_BUFFER] = SCL_DIMENSION_BUFFER, [IR_DIM_SUBPASS] = SCL_DIMENSION_SUBPASS,
    };
    return dimensions[image.dimension];
}

const ir_struct *ir_block_of(const ir_module *module, const ir_variable *variable)
{
    ir_type type = ir_without_arrays(module, variable->type);
    bool is_block = ir_kind(module, type) == IR_KIND_STRUCT && ir_struct_of(module, type)->is_block;
    return is_block ? ir_struct_of(module, type) : NULL;
}

bool ir_is_user_varying(const ir_module *module, const ir_variable *variable)
{
    if ((variable->storage != IR_STORAGE_INPUT && variable->storage != IR_STORAGE_OUTPUT) ||
        ir_has(&variable->decorations, IR_BUILTIN) || variable->flags & IR_VARIABLE_RAW_BUILTIN)
        return false;
    const ir_struct *block = ir_block_of(module, variable);
    return !(block && block->member_count && ir_has(&block->members[0].decorations, IR_BUILTIN));
}

ir_type ir_varying_type(const ir_module *module, const ir_variable *variable)
{
    return variable->flags & IR_VARIABLE_ARRAYED ? ir_info(module, variable->type)->element
                                                 : variable->type;
}

ir_value ir_sample_count(ir_module *module, source_location location)
{
    const options *settings = &module->ctx->options;
    ir_value given = ir_u32(module, settings->sample_count ? settings->sample_count : 1);
    if (!settings->specializes_sample_count && !settings->fit) {
        module->uses_sample_count = true;
        return given;
    }
    if (!module->sample_count)
        module->sample_count = ir_spec_constant(module, 0, given, SCL_SAMPLE_COUNT_NAME, location);
    return module->sample_count;
}
