/* Checks a caller's fit once, so that the pass can trust it. */
#include <shaderc-lite/scl.h>

enum {
    MOST_ELEMENTS = 64, /* locations, vertices, or the length of an array of varyings */
    MOST_REGISTERS = 1 << 16,
    MOST_OFFSET = 1 << 16,
    MOST_CLASS_STRIDE = 256,
    STREAM_COUNT = 4,
};

static bool is_offset(uint32_t offset, uint32_t alignment)
{
    return offset < MOST_OFFSET && offset % alignment == 0;
}

static bool resource_is_sound(const scl_fit_resource *resource)
{
    const scl_register_range *range = &resource->registers;
    if ((unsigned)resource->kind >= SCL_RESOURCE_PUSH_CONSTANTS ||
        (unsigned)resource->dimension > SCL_DIMENSION_SUBPASS || range->last < range->first ||
        (range->last != UINT32_MAX && range->last - range->first >= MOST_REGISTERS))
        return false;
    if (resource->path == SCL_FIT_HEAP)
        return resource->kind == SCL_RESOURCE_SAMPLER && range->first == range->last &&
               is_offset(resource->push_offset, 2);
    if (resource->path == SCL_FIT_ADDRESS)
        return range->is_counter && range->first == range->last &&
               is_offset(resource->push_offset, 4);
    return resource->path == SCL_FIT_BINDING;
}

static bool value_is_sound(const scl_fit_value *value, bool by_name)
{
    /* By name, a member of the push constants only moves, and may be of any size. */
    if (value->source == SCL_FIT_PUSHED || value->source == SCL_FIT_UNIFORM)
        return is_offset(value->number, by_name && value->source == SCL_FIT_PUSHED ? 1 : 4);
    return (unsigned)value->source <= SCL_FIT_UNIFORM;
}

static bool varying_is_sound(const scl_fit_varying *varying)
{
    if (varying->role == SCL_FIT_NOTHING || (unsigned)varying->role > SCL_FIT_INNER_LEVEL ||
        varying->component_type == SCL_TYPE_BOOL ||
        (unsigned)varying->component_type > SCL_TYPE_FLOAT || varying->component > 3 ||
        varying->component_count - 1 > 3 - varying->component ||
        varying->location >= MOST_ELEMENTS || varying->length > MOST_ELEMENTS ||
        varying->vertex_count > MOST_ELEMENTS || varying->stream >= STREAM_COUNT ||
        !varying->carries)
        return false;
    for (uint32_t i = 0; i < varying->component_count * (varying->length ? varying->length : 1);
         i++)
        if ((unsigned)varying->carries[i].role > SCL_FIT_INNER_LEVEL ||
            varying->carries[i].location >= 2 * MOST_ELEMENTS ||
            varying->carries[i].component >= MOST_ELEMENTS)
            return false;
    return true;
}

static bool classes_are_sound(const scl_fit *fit)
{
    for (uint32_t i = 0; fit->class_stride && i < SCL_FIT_CLASS_WORDS; i++) {
        scl_fit_field field = fit->class_fields[i];
        if (field.first_bit / 8 >= fit->class_stride || field.bit_count > 32 - field.first_bit % 32)
            return false;
    }
    return fit->class_stride % 4 == 0 && fit->class_stride <= MOST_CLASS_STRIDE;
}

bool scl_fit_is_sound(const scl_fit *fit)
{
    if (fit->version != SCL_FIT_VERSION)
        return false;
    bool is_sound = fit->input_vertices <= 6 && fit->input_vertices != 5 &&
                    classes_are_sound(fit) && value_is_sound(&fit->tessellation_limit, false);
    for (uint32_t i = 0; i < fit->resource_count; i++)
        is_sound &= resource_is_sound(&fit->resources[i]);
    for (uint32_t i = 0; i < fit->value_count; i++)
        is_sound &= value_is_sound(&fit->values[i], fit->by_name);
    for (uint32_t i = 0; i < fit->varying_count; i++)
        is_sound &= varying_is_sound(&fit->varyings[i]);
    return is_sound;
}
