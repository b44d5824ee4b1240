/* The interface of one entry point of SPIR-V that others made. */
#include "interface.h"

#include "base/spirv_module.h"

#include <string.h>

enum {
    MOST_TYPES_VISITED = 2048, /* for one variable */
    DEEPEST_TYPE = 32,
};

typedef struct reader {
    spirv_module in;
    pool *memory;
    scl_stage stage;
    uint32_t entry;
    uint32_t budget;
} reader;

static bool may_visit(reader *work, unsigned depth)
{
    if (depth > DEEPEST_TYPE || work->budget == 0)
        return false;
    work->budget--;
    return true;
}

static uint32_t decoration_or_0(const spirv_module *in, uint32_t id, uint32_t member,
                                SpvDecoration kind)
{
    uint32_t value = 0;
    spirv_decoration(in, id, member, kind, &value);
    return value;
}

static const char *variable_name(const spirv_module *in, uint32_t variable, uint32_t type)
{
    const char *name = spirv_name(in, spirv_operand(in, variable, 2));
    return name[0] ? name : spirv_name(in, spirv_operand(in, type, 1));
}

static uint32_t pointee_of(const spirv_module *in, uint32_t variable)
{
    return spirv_follow(in, spirv_follow(in, variable, 1), 3);
}

/* ---- Resources ------------------------------------------------------------------------------ */

/* The bytes from a value's first to its last. It is, or lies in, that member of the struct
 * `holder`. */
static uint32_t extent_of(reader *work, uint32_t type, uint32_t holder, uint32_t member,
                          unsigned depth)
{
    const spirv_module *in = &work->in;
    if (!may_visit(work, depth))
        return 0;
    uint32_t id = spirv_operand(in, type, 1);
    uint32_t element = spirv_follow(in, type, 2);
    uint32_t count = spirv_operand(in, type, 3);
    switch (spirv_opcode(in, type)) {
    case SpvOpTypeInt:
    case SpvOpTypeFloat:
        return spirv_operand(in, type, 2) / 8;
    case SpvOpTypeVector:
        return count * extent_of(work, element, holder, member, depth + 1);
    case SpvOpTypeMatrix: {
        uint32_t rows = spirv_operand(in, element, 3);
        uint32_t scalar = spirv_operand(in, spirv_follow(in, element, 2), 2) / 8;
        uint32_t stride = decoration_or_0(in, holder, member, SpvDecorationMatrixStride);
        return spirv_decoration(in, holder, member, SpvDecorationRowMajor, NULL)
                   ? (rows - 1) * stride + count * scalar
                   : (count - 1) * stride + rows * scalar;
    }
    case SpvOpTypeArray:
        count = spirv_operand(in, spirv_follow(in, type, 3), 3);
        return (count ? count - 1 : 0) *
                   decoration_or_0(in, id, SPIRV_WHOLE, SpvDecorationArrayStride) +
               extent_of(work, element, holder, member, depth + 1);
    case SpvOpTypeStruct: {
        uint32_t end = 0;
        for (uint32_t i = 2; i < spirv_length(in, type) && work->budget; i++) {
            uint32_t own = decoration_or_0(in, id, i - 2, SpvDecorationOffset) +
                           extent_of(work, spirv_follow(in, type, i), id, i - 2, depth + 1);
            end = own > end ? own : end;
        }
        return end;
    }
    default:
        return sizeof(uint64_t); /* a buffer's address */
    }
}

static void read_members(reader *work, uint32_t block, resource *read)
{
    const spirv_module *in = &work->in;
    uint32_t id = spirv_operand(in, block, 1);
    work->budget = MOST_TYPES_VISITED;
    if (read->kind == SCL_RESOURCE_PUSH_CONSTANTS)
        read->start = read->end = extent_of(work, block, 0, 0, 0);
    bool is_read_only = true;
    for (uint32_t i = 0; i + 2 < spirv_length(in, block) && i < MOST_TYPES_VISITED; i++) {
        uint32_t offset = read->start ? decoration_or_0(in, id, i, SpvDecorationOffset) : 0;
        read->start = offset < read->start ? offset : read->start;
        is_read_only = is_read_only && spirv_decoration(in, id, i, SpvDecorationNonWritable, NULL);
    }
    read->read_only |= is_read_only;
}

static bool read_resource(reader *work, uint32_t variable, resource *read)
{
    const spirv_module *in = &work->in;
    uint32_t id = spirv_operand(in, variable, 2);
    uint32_t storage = spirv_operand(in, variable, 3);
    *read = (resource){.count = 1, .used = true};
    if (!spirv_facts(in, id)->used ||
        (storage != SpvStorageClassPushConstant &&
         !spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationBinding, &read->binding)))
        return false;
    read->set = decoration_or_0(in, id, SPIRV_WHOLE, SpvDecorationDescriptorSet);
    read->read_only = spirv_decoration(in, id, SPIRV_WHOLE, SpvDecorationNonWritable, NULL);
    uint32_t type = pointee_of(in, variable);
    if (spirv_opcode(in, type) == SpvOpTypeArray ||
        spirv_opcode(in, type) == SpvOpTypeRuntimeArray) {
        uint32_t length = spirv_follow(in, type, 3);
        read->count = spirv_opcode(in, length) == SpvOpConstant ? spirv_operand(in, length, 3) : 0;
        type = spirv_follow(in, type, 2);
    }
    read->kind = spirv_resource_kind(in, type, storage);
    if (spirv_opcode(in, type) == SpvOpTypeStruct)
        read_members(work, type, read);
    read->name = variable_name(in, variable, type);
    read->label = read->name[0] ? pool_printf(work->memory, "'%.60s'", read->name) : "a resource";
    return true;
}

/* ---- Inputs and outputs --------------------------------------------------------------------- */

static void place_numbers(const spirv_module *in, uint32_t scalar, uint32_t count,
                          varying_cursor *at)
{
    number_kind kind = NUMBER_FLOAT;
    if (spirv_opcode(in, scalar) == SpvOpTypeInt)
        kind = spirv_operand(in, scalar, 3) ? NUMBER_INT : NUMBER_UINT;
    varying_place(at, kind, spirv_operand(in, scalar, 2), count);
}

static void read_placement(const spirv_module *in, uint32_t id, uint32_t member, varying_cursor *at)
{
    spirv_decoration(in, id, member, SpvDecorationLocation, &at->location);
    at->component = decoration_or_0(in, id, member, SpvDecorationComponent);
    at->patch |= spirv_decoration(in, id, member, SpvDecorationPatch, NULL);
}

static void place_type(reader *work, uint32_t type, varying_cursor *at, unsigned depth)
{
    const spirv_module *in = &work->in;
    if (!may_visit(work, depth))
        return;
    SpvOp opcode = spirv_opcode(in, type);
    if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) {
        place_numbers(in, type, 1, at);
    } else if (opcode == SpvOpTypeVector) {
        place_numbers(in, spirv_follow(in, type, 2), spirv_operand(in, type, 3), at);
    } else if (opcode == SpvOpTypeMatrix || opcode == SpvOpTypeArray) {
        uint32_t count =
            spirv_operand(in, opcode == SpvOpTypeMatrix ? type : spirv_follow(in, type, 3), 3);
        for (uint32_t i = 0; i < count && i < INTERFACE_LOCATIONS; i++)
            place_type(work, spirv_follow(in, type, 2), at, depth + 1);
    } else if (opcode == SpvOpTypeStruct) {
        for (uint32_t i = 2; i < spirv_length(in, type) && work->budget; i++) {
            read_placement(in, spirv_operand(in, type, 1), i - 2, at);
            place_type(work, spirv_follow(in, type, i), at, depth + 1);
        }
    }
}

static bool is_per_vertex(const reader *work, uint32_t id, bool is_input)
{
    scl_stage stage = work->stage;
    if (stage == SCL_STAGE_FRAGMENT)
        return spirv_decoration(&work->in, id, SPIRV_WHOLE, SpvDecorationPerVertexKHR, NULL);
    return stage == SCL_STAGE_TESS_CONTROL || stage == SCL_STAGE_MESH ||
           (is_input && (stage == SCL_STAGE_TESS_EVALUATION || stage == SCL_STAGE_GEOMETRY));
}

static varyings read_side(reader *work, SpvStorageClass storage)
{
    const spirv_module *in = &work->in;
    varying_list list;
    list.count = 0;
    uint32_t first_id = 4 + (uint32_t)strlen(spirv_entry_name(in, work->entry)) / 4;
    for (uint32_t i = first_id; i < spirv_length(in, work->entry); i++) {
        uint32_t id = spirv_operand(in, work->entry, i);
        uint32_t variable = spirv_facts(in, id)->definition;
        if (spirv_operand(in, variable, 3) != storage)
            continue;
        uint32_t type = pointee_of(in, variable);
        varying_cursor at = {.list = &list,
                             .name = variable_name(in, variable, type),
                             .location = UINT32_MAX,
                             .second_source =
                                 decoration_or_0(in, id, SPIRV_WHOLE, SpvDecorationIndex)};
        read_placement(in, id, SPIRV_WHOLE, &at);
        if (!at.patch && spirv_opcode(in, type) == SpvOpTypeArray &&
            is_per_vertex(work, id, storage == SpvStorageClassInput))
            type = spirv_follow(in, type, 2);
        work->budget = MOST_TYPES_VISITED;
        place_type(work, type, &at, 0);
    }
    return varying_list_keep(work->memory, &list);
}

/* ---- The whole ------------------------------------------------------------------------------ */

static void read_workgroup_size(const reader *work, uint32_t at, uint32_t size[3])
{
    const spirv_module *in = &work->in;
    if (spirv_operand(in, at, 1) != spirv_operand(in, work->entry, 2))
        return;
    for (uint32_t axis = 0; axis < 3; axis++) {
        uint32_t constant = spirv_follow(in, at, 3 + axis);
        if (spirv_operand(in, at, 2) == SpvExecutionModeLocalSize)
            size[axis] = spirv_operand(in, at, 3 + axis);
        else if (spirv_operand(in, at, 2) == SpvExecutionModeLocalSizeId &&
                 spirv_opcode(in, constant) == SpvOpConstant)
            size[axis] = spirv_operand(in, constant, 3);
    }
}

shader_interface *interface_from_spirv(pool *memory, const void *code, size_t size, scl_stage stage,
                                       const char *entry)
{
    reader work = {.in = spirv_open(code, size), .memory = memory, .stage = stage};
    const spirv_module *in = &work.in;
    shader_interface *read = POOL_NEW(memory, shader_interface, 1);
    if (!read)
        return NULL;
    read->stage = stage;
    work.entry = spirv_find_entry(in, stage, entry);
    if (!work.entry)
        return read;
    resource *resources =
        spirv_index(&work.in, memory) ? POOL_NEW(memory, resource, in->variable_count + 1) : NULL;
    if (!resources)
        return NULL;
    read->entry = spirv_entry_name(in, work.entry);
    read->inputs = read_side(&work, SpvStorageClassInput);
    read->outputs = read_side(&work, SpvStorageClassOutput);
    read->resources = resources;
    spirv_mark_used(in, work.entry);
    for (uint32_t at = 0; (at = spirv_next_global(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        if (opcode == SpvOpVariable)
            read->resource_count += read_resource(&work, at, &resources[read->resource_count]);
        else if (opcode == SpvOpExecutionMode || opcode == SpvOpExecutionModeId)
            read_workgroup_size(&work, at, read->workgroup_size);
    }
    return memory->ran_out ? NULL : read;
}
