/* Reaches a buffer's data through another kind of resource than the shader declared. */
#include "passes/fit/fitter.h"

/* ---- A block, word by word ------------------------------------------------------------------ */

typedef struct word_source word_source;

struct word_source {
    fitter *f;
    ir_value root;
    ir_value coherent_scope;
    ir_value (*load)(const word_source *source, ir_value word);
};

/* Where a part of a laid-out block starts. All three numbers count words. */
typedef struct place {
    ir_type type;
    ir_value word;
    uint32_t column_step; /* of a matrix, here or further in */
    uint32_t row_step;    /* between a column's components; 0 if they are packed */
} place;

static uint32_t words_in_scalar(ir_type type)
{
    return ir_bits(ir_scalar_of(type)) / 32;
}

static place member_place(fitter *f, place outer, uint32_t index)
{
    const ir_member *member = &ir_struct_of(f->module, outer.type)->members[index];
    const ir_decorations *decorations = &member->decorations;
    place inner = {.type = member->type,
                   .word =
                       fit_with_number(f, IR_IADD, outer.word, decorations->values[IR_OFFSET] / 4)};
    ir_type matrix = ir_without_arrays(f->module, inner.type);
    if (ir_kind(f->module, matrix) == IR_KIND_MATRIX) {
        uint32_t stride = decorations->values[IR_MATRIX_STRIDE] / 4;
        bool is_row_major = ir_has(decorations, IR_ROW_MAJOR);
        inner.column_step =
            is_row_major ? words_in_scalar(ir_info(f->module, matrix)->element) : stride;
        inner.row_step = is_row_major ? stride : 0;
    }
    return inner;
}

static place part_place(fitter *f, place outer, ir_value index)
{
    const ir_type_info info = *ir_info(f->module, outer.type);
    if (info.kind == IR_KIND_STRUCT)
        return member_place(f, outer, (uint32_t)ir_constant_bits(f->module, index, 0));
    uint32_t step = info.kind == IR_KIND_ARRAY    ? info.stride / 4
                    : info.kind == IR_KIND_MATRIX ? outer.column_step
                    : outer.row_step              ? outer.row_step
                                                  : words_in_scalar(outer.type);
    ir_value offset = fit_with_number(f, IR_IMUL, ir_convert(f->b, IR_U32, index), step);
    outer.type = info.element;
    outer.word = ir_binary(f->b, IR_IADD, outer.word, offset);
    return outer;
}

static place place_of(fitter *f, ir_value pointer)
{
    place at = {.type = fit_variable_under(f->module, pointer)->type, .word = ir_u32(f->module, 0)};
    uint32_t count = 0;
    const ir_value *indices = fit_indices(f->module, pointer, &count);
    for (uint32_t i = 0; i < count; i++)
        at = part_place(f, at, indices[i]);
    return at;
}

static ir_value load_place(const word_source *source, place at)
{
    fitter *f = source->f;
    const ir_type_info info = *ir_info(f->module, at.type);
    if (info.kind == IR_KIND_POINTER || (info.kind == IR_KIND_SCALAR && ir_bits(at.type) == 64)) {
        ir_value halves[2] = {source->load(source, at.word)};
        halves[1] = source->load(source, fit_with_number(f, IR_IADD, at.word, 1));
        return ir_bitcast(f->b, at.type, ir_construct(f->b, ir_vector(IR_U32, 2), halves, 2));
    }
    if (info.kind == IR_KIND_SCALAR)
        return ir_bitcast(f->b, at.type, source->load(source, at.word));
    ir_value *parts = ARENA_RAW_ARRAY(f->module->memory, ir_value, info.count);
    for (uint32_t i = 0; i < info.count; i++)
        parts[i] = load_place(source, part_place(f, at, ir_u32(f->module, i)));
    return ir_construct(f->b, at.type, parts, info.count);
}

/* ---- In a texel buffer ---------------------------------------------------------------------- */

static bool is_writable(const word_source *source)
{
    const ir_module *module = source->f->module;
    return ir_info(module, ir_pointee(module, source->root))->image.storage;
}

static ir_image_arguments texel_at(const word_source *source, ir_value word)
{
    return (ir_image_arguments){.image = ir_load(source->f->b, source->root),
                                .coordinate = word,
                                .coherent_scope =
                                    is_writable(source) ? source->coherent_scope : IR_NONE};
}

static ir_value load_texel(const word_source *source, ir_value word)
{
    ir_builder *b = source->f->b;
    ir_image_arguments texel = texel_at(source, word);
    return ir_extract(
        b, ir_image_operation(b, is_writable(source) ? IR_IMAGE_READ : IR_FETCH, &texel), 0);
}

static void store_place(const word_source *source, place at, ir_value value)
{
    fitter *f = source->f;
    const ir_type_info info = *ir_info(f->module, at.type);
    if (info.kind != IR_KIND_SCALAR && info.kind != IR_KIND_POINTER) {
        for (uint32_t i = 0; i < info.count; i++) {
            place part = part_place(f, at, ir_u32(f->module, i));
            store_place(source, part, ir_extract(f->b, value, i));
        }
        return;
    }
    uint32_t count = info.kind == IR_KIND_POINTER ? 2 : words_in_scalar(at.type);
    ir_value words = ir_bitcast(f->b, ir_vector(IR_U32, count), value);
    for (uint32_t i = 0; i < count; i++) {
        ir_image_arguments texel = texel_at(source, fit_with_number(f, IR_IADD, at.word, i));
        texel.texel = ir_splat(f->b, ir_extract(f->b, words, i), 4);
        ir_image_operation(f->b, IR_IMAGE_WRITE, &texel);
    }
}

static ir_value atomic_on_texel(const word_source *source, ir_value value, place at)
{
    fitter *f = source->f;
    const ir_instruction instruction = *ir_at(f->module, value);
    uint32_t operands[IR_FEW_OPERANDS];
    memcpy(operands, ir_operands(f->module, value), instruction.operand_count * sizeof *operands);
    ir_type pointer = ir_pointer(f->module, IR_STORAGE_IMAGE, IR_U32);
    operands[0] =
        IR_EMIT(f->b, IR_TEXEL_POINTER, pointer, source->root, at.word, ir_u32(f->module, 0));
    for (uint32_t i = instruction.op == IR_ATOMIC_COMPARE_EXCHANGE ? 4 : 3;
         i < instruction.operand_count; i++)
        operands[i] = ir_bitcast(f->b, IR_U32, operands[i]);
    ir_value result = ir_emit(f->b, instruction.op, instruction.type ? IR_U32 : IR_NONE, operands,
                              instruction.operand_count);
    return instruction.type ? ir_bitcast(f->b, instruction.type, result) : IR_NONE;
}

static ir_value count_elements(const word_source *source, ir_value value, place block)
{
    fitter *f = source->f;
    place array = member_place(f, block, ir_operands(f->module, value)[1]);
    ir_value size = IR_EMIT(f->b, IR_QUERY_SIZE, IR_U32, ir_load(f->b, source->root));
    size = ir_binary(f->b, IR_ISUB, ir_binary(f->b, IR_UMAX, size, array.word), array.word);
    size = fit_with_number(f, IR_UDIV, size, ir_info(f->module, array.type)->stride / 4);
    return ir_bitcast(f->b, ir_type_of(f->module, value), size);
}

void fit_block_to_texels(fitter *f, ir_value value, ir_value root)
{
    ir_module *module = f->module;
    const ir_instruction instruction = *ir_at(module, value);
    ir_op op = instruction.op;
    word_source source = {f, root, IR_NONE, load_texel};
    if (op == IR_LOAD_VISIBLE || op == IR_STORE_AVAILABLE)
        source.coherent_scope = ir_operands(module, value)[instruction.operand_count - 1];
    place at = place_of(f, ir_operands(module, value)[0]);
    bool is_atomic = ir_op_is(op, IR_FAMILY_WORD_ATOMIC) && ir_bits(at.type) == 32;
    if (op == IR_LOAD || op == IR_LOAD_VISIBLE) {
        fit_replace(f, value, load_place(&source, at));
    } else if (op == IR_ARRAY_LENGTH) {
        fit_replace(f, value, count_elements(&source, value, at));
    } else if ((op == IR_STORE || op == IR_STORE_AVAILABLE) && is_writable(&source)) {
        store_place(&source, at, ir_operands(module, value)[1]);
        fit_replace(f, value, IR_NONE);
    } else if (is_atomic && is_writable(&source)) {
        fit_replace(f, value, atomic_on_texel(&source, value, at));
    }
}

/* ---- Class instances ------------------------------------------------------------------------ */

enum {
    OWN_CLASS_WORDS = 8 /* for each interface slot; see docs/dxbc.md */
};

static ir_value load_class_word(const word_source *source, ir_value word)
{
    fitter *f = source->f;
    /* No interface lists this function table. */
    if (!source->root)
        return ir_u32(f->module, UINT32_MAX);
    ir_value slot = fit_with_number(f, IR_UDIV, word, OWN_CLASS_WORDS);
    ir_value first = fit_with_number(f, IR_IMUL, slot, f->fit->class_stride / 4);
    ir_value wanted = fit_with_number(f, IR_UMOD, word, OWN_CLASS_WORDS);
    ir_value result = ir_u32(f->module, 0);
    for (uint32_t i = 0; i < SCL_FIT_CLASS_WORDS; i++) {
        scl_fit_field field = f->fit->class_fields[i];
        ir_value at = fit_with_number(f, IR_IADD, first, field.first_bit / 32);
        ir_value indices[3] = {ir_u32(f->module, 0)};
        indices[1] = fit_with_number(f, IR_USHR, at, 2);
        indices[2] = fit_with_number(f, IR_AND, at, 3);
        ir_value bits = ir_load(f->b, ir_access(f->b, source->root, indices, 3));
        bits = fit_with_number(f, IR_USHR, bits, field.first_bit % 32);
        bits = fit_with_number(f, IR_AND, bits, (uint32_t)((UINT64_C(1) << field.bit_count) - 1));
        result = ir_select(f->b, fit_with_number(f, IR_IEQ, wanted, i), bits, result);
    }
    return result;
}

void fit_block_to_classes(fitter *f, ir_value value, ir_value root)
{
    const word_source source = {f, root, IR_NONE, load_class_word};
    if (ir_op_of(f->module, value) == IR_LOAD)
        fit_replace(f, value, load_place(&source, place_of(f, ir_operands(f->module, value)[0])));
}

/* ---- A texel buffer of one 32-bit component, in a block ------------------------------------- */

void fit_texels_to_block(fitter *f, ir_value value, ir_value root)
{
    ir_module *module = f->module;
    const ir_instruction instruction = *ir_at(module, value);
    ir_op op = instruction.op;
    if (op == IR_QUERY_SIZE) {
        ir_value size = IR_EMIT(f->b, IR_ARRAY_LENGTH, IR_U32, root, 0);
        fit_replace(f, value, ir_bitcast(f->b, instruction.type, size));
    }
    if (op != IR_TEXEL_POINTER && op != IR_FETCH && op != IR_IMAGE_READ && op != IR_IMAGE_WRITE)
        return;
    ir_value coordinate = ir_operands(module, value)[1];
    ir_value pointer = ir_access(f->b, root, (const ir_value[]){ir_u32(module, 0), coordinate}, 2);
    ir_type scalar = ir_pointee(module, pointer);
    if (op == IR_TEXEL_POINTER) {
        fit_replace(f, value, pointer);
    } else if (op == IR_IMAGE_WRITE) {
        ir_store(f->b, pointer, ir_extract(f->b, ir_operands(module, value)[2], 0));
        fit_replace(f, value, IR_NONE);
    } else {
        ir_value parts[4] = {ir_load(f->b, pointer)};
        parts[1] = parts[2] = ir_zero(module, scalar);
        parts[3] = ir_convert(f->b, scalar, ir_u32(module, 1));
        fit_replace(f, value, ir_construct(f->b, instruction.type, parts, 4));
    }
}

/* ---- A texel buffer, whose bits are read as other numbers ----------------------------------- */

void fit_texels_to_texels(fitter *f, ir_value value, ir_value root)
{
    const ir_instruction instruction = *ir_at(f->module, value);
    if (instruction.op == IR_QUERY_SIZE) {
        fit_replace(f, value, IR_EMIT(f->b, IR_QUERY_SIZE, instruction.type, ir_load(f->b, root)));
    } else if (instruction.op == IR_FETCH) {
        ir_image_arguments texel = {.image = ir_load(f->b, root)};
        texel.coordinate = ir_operands(f->module, value)[1];
        fit_replace(f, value,
                    ir_bitcast(f->b, instruction.type, ir_image_operation(f->b, IR_FETCH, &texel)));
    }
}

/* ---- A counter at an address ---------------------------------------------------------------- */

/* Takes the address and a step, and gives the count before. With no counter, both Direct3D's
 * increment and its decrement give 0. */
ir_value fit_counting_function(fitter *f)
{
    ir_module *module = f->module;
    ir_builder *b = f->b;
    const ir_type parameters[] = {ir_vector(IR_U32, 2), IR_U32};
    ir_value function = ir_add_function(module, "count", IR_U32, parameters, 2, 0);
    ir_value address = ir_parameter(module, function, 0);
    ir_value step = ir_parameter(module, function, 1);
    ir_value zero = ir_u32(module, 0);
    ir_begin_function(b, function);
    ir_if(b, ir_unary(b, IR_ANY, ir_binary(b, IR_INE, address, ir_zero(module, parameters[0]))), 0);
    ir_type pointer = ir_pointer(module, IR_STORAGE_PHYSICAL, fit_block(f, "counter", IR_U32, 0));
    ir_value counter = ir_access_one(b, ir_bitcast(b, pointer, address), zero);
    ir_return(b, ir_atomic(b, IR_ATOMIC_ADD, counter, step, IR_NONE));
    ir_end_if(b);
    ir_return(b, fit_with_number(f, IR_USHR, step, 31));
    ir_end_function(b);
    ir_require(module, FEATURE_BUFFER_ADDRESS, 0);
    return function;
}

void fit_counter_to_address(fitter *f, ir_value value, ir_value function, uint32_t push_offset)
{
    const ir_instruction instruction = *ir_at(f->module, value);
    if ((instruction.op != IR_ATOMIC_ADD && instruction.op != IR_ATOMIC_SUB) ||
        ir_bits(instruction.type) != 32)
        return;
    ir_value halves[2] = {fit_load_pushed(f, push_offset)};
    halves[1] = fit_load_pushed(f, push_offset + 4);
    ir_value arguments[2] = {ir_construct(f->b, ir_vector(IR_U32, 2), halves, 2)};
    arguments[1] = ir_bitcast(f->b, IR_U32, ir_operands(f->module, value)[3]);
    if (instruction.op == IR_ATOMIC_SUB)
        arguments[1] = ir_unary(f->b, IR_INEG, arguments[1]);
    fit_replace(f, value,
                ir_bitcast(f->b, instruction.type, ir_call(f->b, function, arguments, 2)));
}
