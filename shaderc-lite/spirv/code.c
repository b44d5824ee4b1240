/* Writing functions and their instructions. */
#include "spirv/writer.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/NonSemanticDebugPrintf.h>

#define CORE(name) SET_CORE, SpvOp##name
#define GLSL(name) SET_GLSL, GLSLstd450##name
#define PRINTF(name) SET_PRINTF, NonSemanticDebugPrintf##name

enum {
    MOST_HEAD_WORDS = 5, /* before the operands */
    PLAIN_FAMILIES = IR_FAMILY_TRANSFER | IR_FAMILY_FLOW | IR_FAMILY_PARTS | IR_FAMILY_MOVE |
                     IR_FAMILY_CONVERSION | IR_FAMILY_RESIZE | IR_FAMILY_INTEGER | IR_FAMILY_WIDE |
                     IR_FAMILY_FLOAT | IR_FAMILY_GEOMETRY | IR_FAMILY_PACK | IR_FAMILY_UNPACK,
};

#define CASES(op, family, feature)                                             \
    ((op) == IR_ACCESS                                         ? CASE_ACCESS   \
     : (feature) != FEATURE_NONE || !((family)&PLAIN_FAMILIES) ? CASE_NEEDS    \
     : (family) == IR_FAMILY_TRANSFER                          ? CASE_TRANSFER \
                                                               : 0)

const spirv_opcode spirv_opcodes[IR_OP_COUNT] = {
#define OP(name, operands, traits, family, feature, spirv) \
    [IR_##name] = {spirv, CASES(IR_##name, IR_FAMILY_##family, FEATURE_##feature)},
#include "ir/ops.def"

#include "ir/extension_ops.def"
#undef OP
};

static spirv_id id_among(writer *w, const spirv_id *ids, ir_value value)
{
    return RARELY(!ids[value]) ? spirv_write_value(w, value) : ids[value];
}

/* That of its widest scalar, which every layout gives it. */
static uint32_t natural_alignment(const ir_module *module, ir_type type)
{
    const ir_type_info *info = ir_info(module, type);
    if (ir_is_scalar_or_vector(type))
        return ir_bits(type) / 8;
    if (info->kind == IR_KIND_POINTER)
        return sizeof(uint64_t);
    if (info->kind != IR_KIND_STRUCT)
        return natural_alignment(module, info->element);
    /* One level is enough to find a bound, and keeps the time linear. */
    uint32_t widest = 1;
    for (uint32_t i = 0; i < info->count; i++) {
        ir_type member = ir_without_arrays(module, ir_part_type(module, type, i));
        bool is_nested = ir_kind(module, member) == IR_KIND_STRUCT;
        uint32_t alignment = is_nested && i > 0 ? 1 : natural_alignment(module, member);
        widest = alignment > widest ? alignment : widest;
    }
    return widest;
}

/* The greatest power of two that divides the block's address and every step from there. */
static uint32_t access_alignment(const ir_module *module, ir_value access)
{
    ir_type type = ir_pointee(module, ir_pointer_root(module, access));
    uint32_t steps =
        ir_kind(module, type) == IR_KIND_STRUCT ? ir_struct_of(module, type)->alignment : 0;
    uint32_t count =
        ir_op_of(module, access) == IR_ACCESS ? ir_at(module, access)->operand_count : 0;
    for (uint32_t i = 1; i < count && steps; i++) {
        const ir_type_info *info = ir_info(module, type);
        ir_value index = ir_operands(module, access)[i];
        uint32_t times = ir_is_constant(module, index) ? ir_default_word(module, index) : 1;
        if (info->kind == IR_KIND_STRUCT) {
            const ir_decorations *member = &ir_struct_of(module, type)->members[times].decorations;
            steps |= member->values[IR_OFFSET] | member->values[IR_MATRIX_STRIDE] |
                     ir_has(member, IR_ROW_MAJOR);
        } else {
            steps |= times * (info->kind == IR_KIND_VECTOR ? ir_bits(type) / 8 : info->stride);
        }
        type = ir_part_type(module, type, times);
    }
    uint32_t least = natural_alignment(module, ir_pointee(module, access));
    return (steps & -steps) > least ? steps & -steps : least;
}

/* Vulkan's memory model has no Volatile decoration, so each access says it. */
static bool is_volatile(const writer *w, ir_value access)
{
    const ir_module *module = w->module;
    if (ir_at(module, access)->flags & IR_VOLATILE_ACCESS)
        return true;
    if (!module->vulkan_memory_model)
        return false;
    ir_value root = ir_pointer_root(module, ir_operands(module, access)[0]);
    return ir_op_of(module, root) == IR_VARIABLE &&
           spirv_is_volatile_builtin(w, ir_variable_of(module, root));
}

static void write_memory_access(writer *w, ir_value value)
{
    const ir_module *module = w->module;
    const ir_instruction *instruction = ir_at(module, value);
    const uint32_t *operands = ir_operands(module, value);
    bool is_load = instruction->type != IR_NONE;
    uint32_t words[6];
    uint32_t count = 0;
    if (is_load) {
        words[count++] = type_id(w, instruction->type);
        words[count++] = value_id(w, value);
    }
    words[count++] = value_id(w, operands[0]);
    if (!is_load)
        words[count++] = value_id(w, operands[1]);

    uint32_t *mask = &words[count++];
    *mask = is_volatile(w, value) ? SpvMemoryAccessVolatileMask : 0;
    const ir_type_info *pointer = ir_info(module, ir_type_of(module, operands[0]));
    if (pointer->storage == IR_STORAGE_PHYSICAL) {
        *mask |= SpvMemoryAccessAlignedMask;
        words[count++] = access_alignment(module, operands[0]);
    }
    if (instruction->op == IR_LOAD_VISIBLE || instruction->op == IR_STORE_AVAILABLE) {
        *mask |= SpvMemoryAccessNonPrivatePointerMask |
                 (is_load ? SpvMemoryAccessMakePointerVisibleMask
                          : SpvMemoryAccessMakePointerAvailableMask);
        words[count++] = value_id(w, operands[instruction->operand_count - 1]);
    }
    spirv_put_words(w, &w->code, is_load ? SpvOpLoad : SpvOpStore, words, count - (*mask == 0));
}

static void write_operation(writer *w, ir_value value, spirv_opcode opcode, ir_op shape,
                            const uint32_t *operands, uint32_t count)
{
    ir_type type = ir_type_of(w->module, value);
    /* Asking for an id writes only to other sections, so this room stays where it is. */
    VECTOR_RESERVE(w->memory, &w->code, MOST_HEAD_WORDS + count);
    uint32_t *start = w->code.items + w->code.count;
    uint32_t *out = start + 1;
    if (type || opcode.set != SET_CORE) {
        *out++ = type_id(w, type ? type : IR_VOID);
        *out++ = id_in(w, &w->value_ids[value]);
    }
    if (opcode.set != SET_CORE) {
        *out++ = id_in(w, &w->set_ids[opcode.set]);
        *out++ = opcode.number;
        opcode.number = SpvOpExtInst;
    }
    ir_operand_kinds kinds = ir_operand_kinds_of(shape);
    for (uint32_t i = 0; i < count; i++) {
        char kind = ir_next_operand_kind(&kinds);
        if (kind == 'v')
            *out++ = value_id(w, operands[i]);
        else if (kind == 'b')
            *out++ = id_in(w, &w->block_ids[operands[i]]);
        else if (kind == 'l' || operands[i])
            *out++ = operands[i];
    }
    uint32_t length = (uint32_t)(out - start);
    *start = length << SpvWordCountShift | opcode.number;
    w->code.count += length;
}

static void write_raw(writer *w, ir_value value)
{
    const uint32_t *operands = ir_operands(w->module, value);
    spirv_opcode opcode = {(uint16_t)(operands[0] ? SET_COUNT + operands[0] - 1 : SET_CORE),
                           (uint16_t)operands[1], CASE_NEEDS};
    write_operation(w, value, opcode, IR_CONSTRUCT, operands + 2,
                    ir_at(w->module, value)->operand_count - 2U);
}

static bool leads_into_heap(const ir_module *module, ir_value access)
{
    ir_value root = ir_pointer_root(module, access);
    return ir_op_of(module, root) == IR_VARIABLE &&
           ir_variable_of(module, root)->flags & IR_VARIABLE_HEAP;
}

static void write_access(writer *w, ir_value access)
{
    if (w->untyped_pointer && leads_into_heap(w->module, access)) {
        spirv_write_heap_access(w, access);
        return;
    }
    section *code = &w->code;
    uint32_t count = ir_at(w->module, access)->operand_count;
    VECTOR_RESERVE(w->memory, code, MOST_ACCESS_WORDS + count);
    code->count =
        (uint32_t)(spirv_write_access(w, access, code->items + code->count) - code->items);
}

static void write_instruction(writer *w, ir_value value)
{
    const ir_instruction *instruction = ir_at(w->module, value);
    ir_op op = instruction->op;
    w->location = instruction->location;
    w->block = op == IR_LABEL ? value : w->block;
    if (ir_op_is(op, IR_FAMILY_TRANSFER) && w->special_cases & CASE_TRANSFER)
        write_memory_access(w, value);
    else if (op == IR_ACCESS)
        write_access(w, value);
    else if (op == IR_RAW)
        write_raw(w, value);
    else
        write_operation(w, value, spirv_opcodes[op], op, ir_operands(w->module, value),
                        instruction->operand_count);
    if (instruction->flags != IR_LIVE)
        spirv_write_flags(w, w->value_ids[value], instruction->flags);
    if (spirv_opcodes[op].cases & w->special_cases || w->small_types)
        spirv_need_for_instruction(w, value);
}

/* For one with few values, with no loop over operands. Returns the end of what it wrote. */
static ALWAYS_INLINE uint32_t *write_ordinary(writer *w, const ir_instruction *instruction,
                                              const uint32_t *operands, spirv_id *result,
                                              uint32_t value_count, uint32_t *out)
{
    spirv_opcode opcode = spirv_opcodes[instruction->op];
    uint32_t count = instruction->operand_count;
    const spirv_id *ids = w->value_ids;
    if (instruction->type) {
        out[1] = type_id(w, instruction->type);
        out[2] = id_in(w, result);
    }
    if (opcode.set != SET_CORE) {
        out[0] = (count + 5) << SpvWordCountShift | SpvOpExtInst;
        out[3] = id_in(w, &w->set_ids[opcode.set]);
        out[4] = opcode.number;
        out += 5;
    } else {
        uint32_t head = instruction->type ? 3 : 1;
        out[0] = (count + head) << SpvWordCountShift | opcode.number;
        out += head;
    }
    memcpy(out, operands, IR_FEW_OPERANDS * sizeof *out);
    out[0] = id_among(w, ids, operands[0]);
    out[value_count / 2] = id_among(w, ids, operands[value_count / 2]);
    out[value_count - 1] = id_among(w, ids, operands[value_count - 1]);
    return out + count;
}

/* Does as write_instruction for a run of ordinary instructions, which are most. Returns the first
 * instruction that it leaves. */
static NOT_INLINED ir_value write_run(writer *w, ir_value value)
{
    const ir_instruction *instructions = w->module->instructions.items;
    const uint32_t *pool = w->module->operands.items;
    spirv_id *ids = w->value_ids;
    uint32_t *out = w->code.items + w->code.count;
    _Static_assert((int)MOST_HEAD_WORDS <= (int)MOST_ACCESS_WORDS, "an access needs the most room");
    const uint32_t *end = w->code.items + w->code.capacity - (MOST_ACCESS_WORDS + IR_FEW_OPERANDS);
    for (; value && out < end; value = instructions[value].next) {
        const ir_instruction *instruction = &instructions[value];
        if (!(instruction->flags & IR_LIVE))
            continue;
        uint32_t value_count = ir_few_values(instruction);
        if (!value_count || spirv_opcodes[instruction->op].cases & w->special_cases)
            break;
        w->location = instruction->location;
        out = instruction->op == IR_ACCESS
                  ? spirv_write_access(w, value, out)
                  : write_ordinary(w, instruction, pool + instruction->operands, &ids[value],
                                   value_count, out);
        if (instruction->flags != IR_LIVE)
            spirv_write_flags(w, ids[value], instruction->flags);
        if (RARELY(w->small_types))
            spirv_need_for_instruction(w, value);
    }
    w->code.count = (uint32_t)(out - w->code.items);
    return value;
}

static void write_local(writer *w, const ir_local *local)
{
    const ir_instruction *instruction = ir_at(w->module, local->value);
    w->location = instruction->location;
    uint32_t words[] = {type_id(w, instruction->type), 0, SpvStorageClassFunction, 0};
    words[1] = value_id(w, local->value);
    if (local->initializer)
        words[3] = value_id(w, local->initializer);
    spirv_put_words(w, &w->code, SpvOpVariable, words, local->initializer ? 4 : 3);
    spirv_write_flags(w, words[1], instruction->flags);
    spirv_write_aliasing(w, words[1], instruction->type);
    if (w->debug_info)
        spirv_write_name(w, words[1], WHOLE_OBJECT, local->name);
}

static void write_function_head(writer *w, const ir_function *function)
{
    const ir_module *module = w->module;
    w->location = ir_at(module, function->value)->location;
    spirv_id type = spirv_function_type_id(w, function);
    spirv_id id = value_id(w, function->value);
    PUT(w, &w->code, SpvOpFunction, w->type_ids[function->return_type], id,
        SpvFunctionControlMaskNone, type);
    if (w->debug_info)
        spirv_write_name(w, id, WHOLE_OBJECT, function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        ir_value parameter = function->first_parameter + i;
        ir_type parameter_type = ir_type_of(module, parameter);
        spirv_id parameter_id = value_id(w, parameter);
        PUT(w, &w->code, SpvOpFunctionParameter, w->type_ids[parameter_type], parameter_id);
        spirv_write_aliasing(w, parameter_id, parameter_type);
        spirv_need_small_arithmetic(w, ir_info(module, parameter_type)->holds);
    }
    spirv_id label = id_in(w, &w->block_ids[ir_operands(module, function->first_instruction)[0]]);
    PUT(w, &w->code, SpvOpLabel, label);
    for (ir_value local = function->first_local; local; local = ir_local_of(module, local)->next)
        if (ir_at(module, local)->flags & IR_LIVE)
            write_local(w, ir_local_of(module, local));
}

/* A line lasts to the end of its block, and may not part a merge from its branch. */
static void write_line_before(writer *w, const ir_instruction *instruction, ir_op previous)
{
    if (instruction->op == IR_LABEL)
        w->line.line = 0;
    else if (previous != IR_SELECTION_MERGE && previous != IR_LOOP_MERGE)
        spirv_write_line(w, instruction->location);
    if (w->source_debug && instruction->op != IR_LABEL && instruction->op != IR_PHI &&
        previous != IR_SELECTION_MERGE && previous != IR_LOOP_MERGE)
        spirv_describe_place(w, instruction->location, previous == IR_LABEL || previous == IR_PHI);
}

void spirv_write_function(writer *w, const ir_function *function)
{
    const ir_module *module = w->module;
    write_function_head(w, function);
    if (w->source_debug)
        spirv_describe_function(w, function);
    w->line.line = 0;
    w->first_block = w->block = function->first_instruction;
    ir_op previous = IR_LABEL;
    for (ir_value value = ir_at(module, function->first_instruction)->next; value;
         value = ir_at(module, value)->next) {
        if (!w->debug_info && ir_few_values(ir_at(module, value)) && !(value = write_run(w, value)))
            break;
        const ir_instruction *instruction = ir_at(module, value);
        if (!(instruction->flags & IR_LIVE))
            continue;
        if (w->debug_info)
            write_line_before(w, instruction, previous);
        write_instruction(w, value);
        previous = instruction->op;
    }
    spirv_begin_instruction(w, &w->code, SpvOpFunctionEnd, 0);
}
