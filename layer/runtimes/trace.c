/* Follows a number in a module's code back through the instructions that only move it. */
#include "trace.h"

enum {
    MOST_STEPS = 16 /* a faulty module may go round in a circle */
};

void trace_index(const spirv_module *in)
{
    for (uint32_t at = 0; (at = spirv_next(in, at));) {
        SpvOp opcode = spirv_opcode(in, at);
        if (opcode == SpvOpLoad || opcode == SpvOpAccessChain ||
            opcode == SpvOpInBoundsAccessChain || opcode == SpvOpBitcast ||
            opcode == SpvOpExtInst ||
            (opcode >= SpvOpVectorShuffle && opcode <= SpvOpCompositeInsert))
            spirv_facts(in, spirv_operand(in, at, 2))->definition = at;
    }
}

static bool is_access(const spirv_module *in, uint32_t at)
{
    return spirv_opcode(in, at) == SpvOpAccessChain ||
           spirv_opcode(in, at) == SpvOpInBoundsAccessChain;
}

variable_part trace_pointer(const spirv_module *in, uint32_t pointer)
{
    uint32_t at = spirv_facts(in, pointer)->definition;
    if (spirv_opcode(in, at) == SpvOpVariable)
        return (variable_part){pointer, 0, true};
    uint32_t index = spirv_follow(in, at, 4);
    if (!is_access(in, at) || spirv_length(in, at) != 5 ||
        spirv_opcode(in, index) != SpvOpConstant ||
        spirv_opcode(in, spirv_follow(in, at, 3)) != SpvOpVariable)
        return (variable_part){0};
    return (variable_part){.variable = spirv_operand(in, at, 3),
                           .index = spirv_operand(in, index, 3)};
}

static uint32_t count_components(const spirv_module *in, uint32_t value_at)
{
    uint32_t type = spirv_follow(in, value_at, 1);
    return spirv_opcode(in, type) == SpvOpTypeVector ? spirv_operand(in, type, 3) : 1;
}

/* Which operand holds the component, and which component of that operand it is; 0 if none does. */
static uint32_t step_back(const spirv_module *in, uint32_t at, uint32_t *component)
{
    switch (spirv_opcode(in, at)) {
    case SpvOpBitcast:
        return 3;
    case SpvOpCompositeExtract:
        *component = spirv_operand(in, at, 4);
        return spirv_length(in, at) == 5 ? 3 : 0;
    case SpvOpCompositeInsert:
        if (*component != spirv_operand(in, at, 5))
            return 4;
        *component = 0;
        return 3;
    case SpvOpCompositeConstruct: {
        uint32_t operand = 3 + *component;
        *component = 0;
        return spirv_length(in, at) == 3 + count_components(in, at) ? operand : 0;
    }
    case SpvOpVectorShuffle: {
        uint32_t first_count = count_components(in, spirv_follow(in, at, 3));
        *component = spirv_operand(in, at, 5 + *component);
        if (*component < first_count)
            return 3;
        *component -= first_count;
        return 4;
    }
    default:
        return 0;
    }
}

variable_part trace_value(const spirv_module *in, uint32_t value, uint32_t component)
{
    uint32_t at = spirv_facts(in, value)->definition;
    for (unsigned step = 0; step < MOST_STEPS && component < 4; step++) {
        if (spirv_opcode(in, at) == SpvOpLoad) {
            variable_part part = trace_pointer(in, spirv_operand(in, at, 3));
            return (variable_part){.variable = part.variable,
                                   .index = part.is_whole ? component : part.index};
        }
        uint32_t operand = step_back(in, at, &component);
        if (!operand)
            break;
        at = spirv_follow(in, at, operand);
    }
    return (variable_part){0};
}

uint32_t trace_variable(const spirv_module *in, uint32_t id)
{
    for (unsigned step = 0; step < MOST_STEPS; step++) {
        uint32_t at = spirv_facts(in, id)->definition;
        if (spirv_opcode(in, at) == SpvOpVariable)
            return id;
        if (spirv_opcode(in, at) != SpvOpLoad && !is_access(in, at))
            break;
        id = spirv_operand(in, at, 3);
    }
    return 0;
}
