/* Says which flags make a DXBC stage fit the stage before it. */
#include "neighbours.h"

#include <string.h>

/* The lists are those of --previous-outputs. */
static const char *next_item(const char *item)
{
    item += strcspn(item, ",");
    return item + (*item == ',');
}

static bool has_item(const char *list, const char *item)
{
    size_t length = strcspn(item, ",");
    for (; *list; list = next_item(list))
        if (strcspn(list, ",") == length && memcmp(list, item, length) == 0)
            return true;
    return false;
}

static bool is_built_in(const char *item)
{
    const char *kind = strchr(item, ':');
    return strncmp(kind, ":position", 9) == 0 || strncmp(kind, ":clip", 5) == 0 ||
           strncmp(kind, ":cull", 5) == 0;
}

/* GLSL has no registers. Its locations stand for them, and it is taken to write the built-ins that
 * the stage reads. NULL if it has outputs that no register can hold. */
static const char *list_locations(pool *memory, varyings outputs, const char *inputs)
{
    static const char kinds[][6] = {
        [NUMBER_FLOAT] = "float", [NUMBER_INT] = "int", [NUMBER_UINT] = "uint"};
    const char *list = "";
    for (; list && *inputs; inputs = next_item(inputs))
        if (is_built_in(inputs))
            list = pool_printf(memory, "%s%.*s,", list, (int)strcspn(inputs, ","), inputs);
    for (uint32_t i = 0; list && i < outputs.count; i++) {
        const varying *row = &outputs.rows[i];
        if (row->patch || row->bits != 32 || row->location >= 32)
            return NULL;
        list = pool_printf(memory, "%sv%u.%.*s:%s@%u,", list, row->location, row->width,
                           &"xyzw"[row->component], kinds[row->kind], row -> location);
    }
    return list;
}

const char *flag_for_inputs(pool *memory, const shader_interface *before,
                            const shader_interface *stage)
{
    const char *inputs = stage->input_registers;
    if (!inputs)
        return NULL;
    const char *outputs = before->output_registers
                              ? before->output_registers
                              : list_locations(memory, before->outputs, inputs);
    for (; outputs && *inputs; inputs = next_item(inputs))
        if (!has_item(outputs, inputs))
            return pool_printf(memory, "--previous-outputs=%s", outputs);
    return NULL;
}

const char *flag_for_primitive(const shader_interface *stage, uint32_t vertices)
{
    static const char *const flags[] = {
        [1] = "--input-primitive=point",       [2] = "--input-primitive=line",
        [3] = "--input-primitive=triangle",    [4] = "--input-primitive=lineadj",
        [6] = "--input-primitive=triangleadj",
    };
    bool is_dxbc_geometry = stage->input_registers && stage->stage == SCL_STAGE_GEOMETRY;
    return is_dxbc_geometry && vertices != stage->input_vertices ? flags[vertices] : NULL;
}
