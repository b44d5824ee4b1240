/* Adding instructions, variables and functions to a module. */
#include "ir/module.h"

#include "base/diagnostics.h"
#include "base/limits.h"
#include "ir/types.h"

enum {
    USUAL_INSTRUCTIONS = 360,
    USUAL_OPERANDS = 4,
    USUAL_VARIABLES = 16,
    USUAL_INTERNED = 128,
};

void ir_expect_instructions(ir_module *module, uint32_t count)
{
    VECTOR_RESERVE(module->memory, &module->instructions, count);
    VECTOR_RESERVE(module->memory, &module->operands, (size_t)count * USUAL_OPERANDS);
}

void ir_module_init(ir_module *module, context *ctx)
{
    module->ctx = ctx;
    module->memory = &ctx->memory;
    module->stage = SCL_STAGE_UNKNOWN;
    VECTOR_START(module->memory, &module->instructions, USUAL_INSTRUCTIONS);
    VECTOR_START(module->memory, &module->operands, USUAL_INSTRUCTIONS * USUAL_OPERANDS);
    VECTOR_START(module->memory, &module->variables, USUAL_VARIABLES);
    VECTOR_PUSH(module->memory, &module->instructions, (ir_instruction){.op = IR_NOTHING});
    map_reserve(module->memory, &module->interned, USUAL_INTERNED);
    ir_init_types(module);
}

const ir_mode_setting *ir_find_mode(const ir_module *module, ir_mode mode)
{
    FOR_EACH(setting, &module->modes) {
        if (setting->mode == mode)
            return setting;
    }
    return NULL;
}

void ir_set_mode(ir_module *module, ir_mode mode, uint32_t first, uint32_t second, uint32_t third)
{
    ir_mode_setting setting = {mode, {first, second, third}};
    uint32_t index = 0;
    while (index < module->modes.count && module->modes.items[index].mode != mode)
        index++;
    if (index == module->modes.count)
        VECTOR_PUSH(module->memory, &module->modes, setting);
    module->modes.items[index] = setting;
}

void ir_require(ir_module *module, feature needed, source_location location)
{
    if (needed == FEATURE_NONE || feature_set_has(&module->required, needed))
        return;
    feature_set_put(&module->required, needed, true);
    VECTOR_PUSH(module->memory, &module->requirements, (ir_requirement){needed, location});
}

void ir_make_room(ir_module *module, uint32_t operand_count, source_location location)
{
    if (operand_count > LIMIT_OPERANDS)
        diag_limit(module->ctx, location, "parts in one value", LIMIT_OPERANDS);
    if (module->instructions.count >= LIMIT_INSTRUCTIONS)
        diag_limit(module->ctx, location, "instructions", LIMIT_INSTRUCTIONS);
    VECTOR_RESERVE(module->memory, &module->operands, operand_count + 2 * IR_FEW_OPERANDS);
    VECTOR_RESERVE(module->memory, &module->instructions, 1);

    uint32_t room =
        (module->operands.capacity - module->operands.count - operand_count) / IR_FEW_OPERANDS - 1;
    uint32_t end = module->instructions.count + room;
    end = end < module->instructions.capacity ? end : module->instructions.capacity;
    module->room_until = end < LIMIT_INSTRUCTIONS ? end : LIMIT_INSTRUCTIONS;
}

void ir_rewrite(ir_module *module, ir_value value, ir_op op, const uint32_t *operands,
                uint32_t operand_count)
{
    ir_instruction *instruction = ir_at(module, value);
    if (operand_count > instruction->operand_count) {
        ir_make_room(module, operand_count, instruction->location);
        instruction = ir_at(module, value);
        instruction->operands = module->operands.count;
        module->operands.count += operand_count;
    }
    instruction->op = (uint16_t)op;
    instruction->operand_count = (uint16_t)operand_count;
    for (uint32_t i = 0; i < operand_count; i++)
        ir_operands(module, value)[i] = operands[i];
}

ir_variable *ir_add_variable(ir_module *module, ir_storage storage, ir_type type, const char *name,
                             source_location location)
{
    uint32_t index = module->variables.count;
    if (index >= LIMIT_GLOBAL_VARIABLES)
        diag_limit(module->ctx, location, "global variables", LIMIT_GLOBAL_VARIABLES);
    ir_type pointer = ir_pointer(module, storage, type);
    ir_variable *variable = ARENA_RAW_ARRAY(module->memory, ir_variable, 1);
    *variable = (ir_variable){
        .name = name,
        .value = ir_add_instruction(module, IR_VARIABLE, pointer, &index, 1, location),
        .type = type,
        .storage = storage,
        .location = location,
    };
    VECTOR_PUSH(module->memory, &module->variables, variable);
    return variable;
}

ir_value ir_add_function(ir_module *module, const char *name, ir_type return_type,
                         const ir_type *parameters, uint32_t parameter_count,
                         source_location location)
{
    if (parameter_count > LIMIT_PARAMETERS)
        diag_limit(module->ctx, location, "parameters", LIMIT_PARAMETERS);
    uint32_t index = module->functions.count;
    ir_value value = ir_add_instruction(module, IR_FUNCTION, return_type, &index, 1, location);
    for (uint32_t i = 0; i < parameter_count; i++)
        ir_add_instruction(module, IR_PARAMETER, parameters[i], &i, 1, location);
    VECTOR_PUSH(module->memory, &module->functions,
                (ir_function){
                    .name = name,
                    .value = value,
                    .return_type = return_type,
                    .parameter_count = parameter_count,
                    .first_parameter = value + 1,
                });
    return value;
}
