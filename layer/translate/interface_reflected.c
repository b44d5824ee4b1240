/* The interface of a shader that we compiled, from the compiler's reflection. */
#include "interface.h"

#include <string.h>

static void place_type(const scl_type *type, varying_cursor *at)
{
    static const number_kind kinds[] = {[SCL_TYPE_BOOL] = NUMBER_UINT,
                                        [SCL_TYPE_INT] = NUMBER_INT,
                                        [SCL_TYPE_UINT] = NUMBER_UINT,
                                        [SCL_TYPE_FLOAT] = NUMBER_FLOAT};
    if (type->kind == SCL_TYPE_ARRAY) {
        for (uint32_t i = 0; i < type->length && at->location < INTERFACE_LOCATIONS; i++)
            place_type(type->element, at);
    } else if (type->kind == SCL_TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->member_count; i++) {
            const scl_member *member = type->members[i];
            at->component = member->component;
            if (member->location >= 0)
                at->location = (uint32_t)member->location;
            place_type(member->type, at);
        }
    } else if (type->kind < COUNT_OF(kinds)) {
        for (uint32_t column = 0; column < type->columns; column++)
            varying_place(at, kinds[type->kind], type->bits, type->rows);
    }
}

static varyings read_side(pool *memory, const scl_varying *const *variables, uint32_t count)
{
    varying_list list;
    list.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const scl_varying *each = variables[i];
        if (!each->builtin)
            place_type(each->type,
                       &(varying_cursor){&list, each->name, each->location, each->component,
                                         each->patch, each->index != 0});
    }
    return varying_list_keep(memory, &list);
}

static resource read_resource(pool *memory, const scl_resource *given)
{
    resource read = {.name = given->name,
                     .label = given->label,
                     .kind = given->kind,
                     .set = given->set,
                     .binding = given->binding,
                     .count = given->count,
                     .used = given->used,
                     .read_only = given->read_only,
                     .has_registers = given->registers != NULL,
                     .automatic = given->automatic};
    const scl_type *block = given->type;
    if (given->kind == SCL_RESOURCE_PUSH_CONSTANTS) {
        read.start = read.end = given->size;
        for (uint32_t i = 0; i < block->member_count; i++)
            if (block->members[i]->offset < read.start)
                read.start = block->members[i]->offset;
    } else if (strcmp(given->name, "gl_DefaultUniformBlock") == 0) {
        loose_uniform *uniforms = POOL_NEW(memory, loose_uniform, block->member_count);
        for (uint32_t i = 0; uniforms && i < block->member_count; i++)
            uniforms[read.uniform_count++] =
                (loose_uniform){block->members[i]->name, block->members[i]->offset};
        read.uniforms = uniforms;
    }
    return read;
}

shader_interface *interface_from_result(pool *memory, const scl_result *result)
{
    const scl_reflection *reflection = scl_result_reflection(result);
    shader_interface *read = POOL_NEW(memory, shader_interface, 1);
    resource *resources = POOL_NEW(memory, resource, reflection->resource_count);
    if (!read || !resources)
        return NULL;
    *read = (shader_interface){
        .stage = scl_result_stage(result),
        .entry = "main",
        .needs_link = scl_result_needs_link(result),
        .uses_sample_count = reflection->uses_sample_count,
        .input_registers = reflection->input_registers,
        .output_registers = reflection->output_registers,
        .exchanged_inputs = reflection->exchanged_inputs,
        .input_vertices = reflection->input_vertices,
        .tessellated_vertices = reflection->tessellated_vertices,
        .inputs = read_side(memory, reflection->inputs, reflection->input_count),
        .outputs = read_side(memory, reflection->outputs, reflection->output_count),
        .resources = resources,
    };
    if (reflection->specialization_count == 0)
        memcpy(read->workgroup_size, reflection->workgroup_size, sizeof read->workgroup_size);
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        if (reflection->resources[i]->used || reflection->resources[i]->automatic)
            resources[read->resource_count++] = read_resource(memory, reflection->resources[i]);
    return memory->ran_out ? NULL : read;
}
