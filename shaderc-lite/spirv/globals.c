/* Writing constants, specialised values and global variables. */
#include "ir/resources.h"
#include "spirv/writer.h"

static void write_scalar(writer *w, spirv_id id, spirv_id type, ir_value constant, bool specializes)
{
    const ir_module *module = w->module;
    ir_type scalar = ir_type_of(module, constant);
    uint64_t bits = (uint64_t)ir_constant_integer(module, constant, 0);
    if (scalar == IR_BOOL) {
        SpvOp if_true = specializes ? SpvOpSpecConstantTrue : SpvOpConstantTrue;
        SpvOp if_false = specializes ? SpvOpSpecConstantFalse : SpvOpConstantFalse;
        PUT(w, &w->globals, bits ? if_true : if_false, type, id);
    } else {
        uint32_t words[] = {type, id, (uint32_t)bits, (uint32_t)(bits >> 32)};
        spirv_put_words(w, &w->globals, specializes ? SpvOpSpecConstant : SpvOpConstant, words,
                        ir_bits(scalar) == 64 ? 4 : 3);
    }
}

static void write_composed(writer *w, spirv_id id, spirv_id type, ir_value value)
{
    const ir_instruction *instruction = ir_at(w->module, value);
    uint32_t opcode = spirv_opcodes[instruction->op].number;
    bool is_operation = !(ir_ops[instruction->op].traits & IR_TRAIT_GLOBAL);
    uint32_t *words =
        spirv_begin_instruction(w, &w->globals, is_operation ? SpvOpSpecConstantOp : opcode,
                                2U + is_operation + instruction->operand_count);
    *words++ = type;
    *words++ = id;
    if (is_operation)
        *words++ = opcode;
    const uint32_t *operands = ir_operands(w->module, value);
    ir_operand_kinds kinds = ir_operand_kinds_of(instruction->op);
    for (uint32_t i = 0; i < instruction->operand_count; i++)
        words[i] = ir_next_operand_kind(&kinds) == 'v' ? w->value_ids[operands[i]] : operands[i];
}

/* Its operands have been written. */
static void write_constant(writer *w, ir_value value)
{
    const ir_module *module = w->module;
    const ir_instruction *instruction = ir_at(module, value);
    spirv_id type = type_id(w, instruction->type);
    spirv_id id = w->value_ids[value] = new_id(w);
    if (w->small_types)
        spirv_need_small_arithmetic(w, ir_info(module, instruction->type)->holds);
    if (instruction->op == IR_CONSTANT) {
        write_scalar(w, id, type, value, false);
    } else if (instruction->op == IR_SPEC_CONSTANT) {
        const ir_specialization *constant =
            &module->specializations.items[ir_operands(module, value)[0]];
        write_scalar(w, id, type, constant->fallback, true);
        spirv_write_name(w, id, WHOLE_OBJECT, constant->name);
        PUT(w, &w->decorations, SpvOpDecorate, id, SpvDecorationSpecId, constant->id);
    } else {
        write_composed(w, id, type, value);
    }
}

/* A specialised value may end a chain of thousands, so this keeps a stack of its own. */
static void write_constant_tree(writer *w, ir_value root)
{
    uint32_t outer = w->pending_values.count;
    VECTOR_PUSH(w->memory, &w->pending_values, root);
    while (w->pending_values.count > outer) {
        uint32_t height = w->pending_values.count;
        ir_value value = *VECTOR_LAST(&w->pending_values);
        const uint32_t *operands = ir_operands(w->module, value);
        uint32_t count = w->value_ids[value] ? 0 : ir_at(w->module, value)->operand_count;
        ir_operand_kinds kinds = ir_operand_kinds_of(ir_op_of(w->module, value));
        for (uint32_t i = 0; i < count; i++) {
            if (ir_next_operand_kind(&kinds) != 'v' || w->value_ids[operands[i]])
                continue;
            if (ir_op_of(w->module, operands[i]) == IR_CONSTANT)
                write_constant(w, operands[i]);
            else
                VECTOR_PUSH(w->memory, &w->pending_values, operands[i]);
        }
        if (w->pending_values.count > height)
            continue;
        w->pending_values.count--;
        if (!w->value_ids[value])
            write_constant(w, value);
    }
}

static NOT_INLINED spirv_id write_any_value(writer *w, ir_value value)
{
    const ir_module *module = w->module;
    ir_op op = ir_op_of(module, value);
    if (op == IR_LITERAL)
        return ir_type_of(module, value) ? type_id(w, ir_type_of(module, value))
                                         : ir_operands(module, value)[0];
    if (op == IR_CONSTANT) {
        write_constant(w, value);
    } else if (ir_op_is(op, IR_FAMILY_CONSTANT | IR_FAMILY_OPEN_CONSTANT) ||
               ir_is_specialized(module, value)) {
        write_constant_tree(w, value);
    } else {
        spirv_id id = w->value_ids[value] = new_id(w);
        if (op == IR_STRING) {
            const char *text = module->strings.items[ir_operands(module, value)[0]];
            spirv_put_with_text(w, &w->strings, SpvOpString, &id, 1, text,
                                strnlen(text, UINT16_MAX));
        }
    }
    return w->value_ids[value];
}

spirv_id spirv_write_value(writer *w, ir_value value)
{
    /* Most are numbers of 32 bits, or vectors of them. */
    const ir_instruction *instruction = ir_at(w->module, value);
    ir_type type = instruction->type;
    if ((instruction->op != IR_CONSTANT && instruction->op != IR_COMPOSITE) || !w->type_ids[type] ||
        !ir_is_scalar_or_vector(type) || ir_bits(type) != 32)
        return write_any_value(w, value);
    const uint32_t *operands = ir_operands(w->module, value);
    uint32_t count = ir_components(type);
    uint32_t words[4] = {operands[0]};
    for (uint32_t i = 0; count > 1 && i < count; i++)
        words[i] = value_id(w, operands[i]);
    uint32_t *out = spirv_begin_instruction(
        w, &w->globals, count > 1 ? SpvOpConstantComposite : SpvOpConstant, 2 + count);
    out[0] = w->type_ids[type];
    for (uint32_t i = 0; i < count; i++)
        out[2 + i] = words[i];
    return w->value_ids[value] = out[1] = new_id(w);
}

bool spirv_is_volatile_builtin(const writer *w, const ir_variable *variable)
{
    if (!ir_has(&variable->decorations, IR_BUILTIN))
        return false;
    ir_builtin builtin = variable->decorations.values[IR_BUILTIN];
    scl_stage stage = w->module->stage;
    if (builtin == IR_BUILTIN_HELPER_INVOCATION)
        return w->version >= 16;
    if (builtin == IR_BUILTIN_RAY_TMAX)
        return stage == SCL_STAGE_INTERSECTION;
    bool is_placement =
        (builtin >= IR_BUILTIN_SUBGROUP_SIZE && builtin <= IR_BUILTIN_SUBGROUP_LT_MASK) ||
        builtin == IR_BUILTIN_SM_ID || builtin == IR_BUILTIN_SM_WARP_ID;
    return is_placement && stage >= SCL_STAGE_RAY_GENERATION && stage != SCL_STAGE_ANY_HIT;
}

static bool is_internal(const ir_variable *variable)
{
    return variable->storage == IR_STORAGE_PRIVATE || variable->storage == IR_STORAGE_WORKGROUP;
}

static void write_variable(writer *w, const ir_variable *variable)
{
    const ir_module *module = w->module;
    w->location = variable->location;
    const ir_type_info *info = ir_info(module, variable->type);
    bool is_descriptor_array =
        info->kind == IR_KIND_ARRAY && ir_is_descriptor_storage(variable->storage);
    w->special_cases |= is_descriptor_array ? CASE_ACCESS : 0;
    if (variable->flags & IR_VARIABLE_HEAP) {
        spirv_write_heap_view(w, variable);
        return;
    }
    ir_type pointer = ir_type_of(module, variable->value);
    uint32_t words[] = {type_id(w, pointer), 0, spirv_storage_class(w, variable->storage), 0};
    if (variable->initializer && variable->storage == IR_STORAGE_WORKGROUP) {
        /* It can only be zero, and only in this spelling. */
        words[3] = new_id(w);
        PUT(w, &w->globals, SpvOpConstantNull, w->type_ids[variable->type], words[3]);
        need(w, FEATURE_ZERO_WORKGROUP_MEMORY);
    } else if (variable->initializer) {
        words[3] = value_id(w, variable->initializer);
    }
    spirv_id id = words[1] = w->value_ids[variable->value] = new_id(w);
    spirv_put_words(w, &w->globals, SpvOpVariable, words, variable->initializer ? 4 : 3);

    spirv_plan_array_start(w, variable);

    ir_decorations decorations = variable->decorations;
    bool is_builtin = ir_has(&decorations, IR_BUILTIN);
    if (spirv_is_volatile_builtin(w, variable))
        ir_mark(&decorations, IR_VOLATILE);
    spirv_promise_access(w, variable, &decorations);
    spirv_write_decorations(w, id, WHOLE_OBJECT, &decorations, variable->storage);
    spirv_write_aliasing(w, id, pointer);
    /* Reflection libraries hand on a missing name as a null pointer, and glslang gives them all. */
    if (w->debug_info || !((is_builtin && !module->glsl_version) || is_internal(variable)))
        spirv_write_name(w, id, WHOLE_OBJECT, variable->name);
    if (is_descriptor_array && !info->count)
        need(w, FEATURE_RUNTIME_DESCRIPTOR_ARRAY);
}

/* Before SPIR-V 1.3 a storage buffer is a uniform whose struct says that it is one. */
static void find_buffer_blocks(writer *w)
{
    const ir_module *module = w->module;
    w->is_buffer_block = ARENA_ARRAY(w->memory, bool, module->structs.count + 1);
    FOR_EACH(each, &module->variables) {
        if ((*each)->storage == IR_STORAGE_BUFFER)
            w->is_buffer_block[ir_block_of(module, *each) - module->structs.items] = true;
    }
}

void spirv_write_variables(writer *w)
{
    const ir_module *module = w->module;
    if (w->version < 13)
        find_buffer_blocks(w);
    FOR_EACH(constant, &module->specializations) {
        w->location = ir_at(module, constant->value)->location;
        value_id(w, constant->value);
    }
    if (module->workgroup_size) {
        spirv_id size = value_id(w, module->workgroup_size);
        PUT(w, &w->decorations, SpvOpDecorate, size, SpvDecorationBuiltIn, SpvBuiltInWorkgroupSize);
    }

    /* What tools reflect on comes first, so that its structs are the ones that get names. */
    w->names_structs = true;
    FOR_EACH(each, &module->variables) {
        if (ir_is_kept(*each) && !is_internal(*each))
            write_variable(w, *each);
    }
    w->names_structs = w->debug_info;
    FOR_EACH(each, &module->variables) {
        if (ir_is_kept(*each) && is_internal(*each))
            write_variable(w, *each);
    }
}
