/* What a shader reads, writes and needs bound: the one description that every check uses. */
#include "interface.h"

#include "base/table.h"

void varying_place(varying_cursor *at, number_kind kind, uint32_t bits, uint32_t count)
{
    varying_list *list = at->list;
    uint32_t component = at->component % 4;
    uint32_t words = (count < 4 ? count : 4) * (bits == 64 ? 2 : 1);
    while (words && at->location < INTERFACE_LOCATIONS && list->count < COUNT_OF(list->rows)) {
        uint32_t width = words < 4 - component ? words : 4 - component;
        list->rows[list->count++] = (varying){.name = at->name && at->name[0] ? at->name : NULL,
                                              .location = (uint8_t)at->location++,
                                              .component = (uint8_t)component,
                                              .width = (uint8_t)width,
                                              .kind = (uint8_t)kind,
                                              .bits = (uint8_t)bits,
                                              .patch = at->patch,
                                              .second_source = at->second_source};
        words -= width;
        component = 0;
    }
}

static varying *copy_rows(pool *memory, varyings original)
{
    return original.count ? pool_copy(memory, original.rows, original.count * sizeof(varying))
                          : NULL;
}

varyings varying_list_keep(pool *memory, const varying_list *list)
{
    const varying *rows = copy_rows(memory, (varyings){list->rows, list->count});
    return (varyings){rows, rows ? list->count : 0};
}

static varying find_varying(varyings side, uint32_t location, uint32_t first, uint32_t last)
{
    for (uint32_t i = 0; i < side.count; i++) {
        const varying *row = &side.rows[i];
        if (row->location == location && !row->second_source && row->component <= last &&
            first < (uint32_t)row->component + row->width)
            return *row;
    }
    return (varying){0};
}

varying varying_at(varyings side, uint32_t location, uint32_t component)
{
    return find_varying(side, location, component, component);
}

varying varying_in(varyings side, uint32_t location)
{
    return find_varying(side, location, 0, 3);
}

const resource *interface_push_constants(const shader_interface *described)
{
    for (uint32_t i = 0; i < described->resource_count; i++)
        if (described->resources[i].kind == SCL_RESOURCE_PUSH_CONSTANTS &&
            described->resources[i].used)
            return &described->resources[i];
    return NULL;
}

/* ---- Copies --------------------------------------------------------------------------------- */

varyings varyings_copy(pool *memory, varyings original, bool with_names)
{
    varying *rows = copy_rows(memory, original);
    for (uint32_t i = 0; rows && i < original.count; i++)
        rows[i].name = with_names ? pool_copy_string(memory, rows[i].name) : NULL;
    return (varyings){rows, rows ? original.count : 0};
}

uint64_t varyings_hash(varyings side, uint64_t seed)
{
    for (uint32_t i = 0; i < side.count; i++) {
        const varying *row = &side.rows[i];
        uint8_t facts[] = {row->location, row->component, row->width,        row->kind,
                           row->bits,     row->patch,     row->second_source};
        seed = hash_bytes(facts, sizeof facts, seed);
    }
    return seed + side.count;
}

static scl_register_parts copy_parts(pool *memory, scl_register_parts parts)
{
    if (parts.items)
        parts.items = pool_copy(memory, parts.items, parts.count * sizeof *parts.items);
    return parts;
}

static shader_interface *copy_sides(pool *memory, const shader_interface *original, bool with_names)
{
    shader_interface copy = *original;
    copy.entry = pool_copy_string(memory, original->entry);
    copy.input_registers = copy_parts(memory, original->input_registers);
    copy.output_registers = copy_parts(memory, original->output_registers);
    if (original->exchanged_inputs)
        copy.exchanged_inputs =
            pool_copy(memory, original->exchanged_inputs, SCL_EXCHANGED_LOCATIONS);
    copy.inputs = varyings_copy(memory, original->inputs, with_names);
    copy.outputs = varyings_copy(memory, original->outputs, with_names);
    copy.resource_count = 0;
    copy.resources = NULL;
    return memory->ran_out ? NULL : pool_copy(memory, &copy, sizeof copy);
}

shader_interface *interface_outline(pool *memory, const shader_interface *original)
{
    return copy_sides(memory, original, false);
}

static void deepen_resource(pool *memory, resource *copy)
{
    copy->name = pool_copy_string(memory, copy->name);
    copy->label = pool_copy_string(memory, copy->label);
    if (!copy->uniform_count)
        return;
    loose_uniform *uniforms =
        pool_copy(memory, copy->uniforms, copy->uniform_count * sizeof *uniforms);
    for (uint32_t i = 0; uniforms && i < copy->uniform_count; i++)
        uniforms[i].name = pool_copy_string(memory, uniforms[i].name);
    copy->uniforms = uniforms;
}

shader_interface *interface_copy(pool *memory, const shader_interface *original)
{
    shader_interface *copy = copy_sides(memory, original, true);
    resource *resources =
        pool_copy(memory, original->resources, original->resource_count * sizeof *resources);
    if (!copy || !resources)
        return NULL;
    for (uint32_t i = 0; i < original->resource_count; i++)
        deepen_resource(memory, &resources[i]);
    copy->resource_count = original->resource_count;
    copy->resources = resources;
    return memory->ran_out ? NULL : copy;
}
