/* Lifts access to raw, structured and shared memory, writes to UAVs, atomics and barriers. */
#include "dxbc/lift/lifter.h"

/* An index that large is outside any buffer, and a larger one could wrap round into it. */
#define LAST_BYTE 0xffe00000U

/* Where some words of a raw or structured buffer start. */
typedef struct word_address {
    const dxbc_resource *resource;
    ir_value pointer;
    bool is_texel_buffer;
    ir_value element; /* of a structured one in memory; else IR_NONE */
    ir_value word;
    ir_value given_element; /* before it was kept inside the array */
} word_address;

static const dxbc_resource *resource_at(const lifter *l, uint32_t declaration)
{
    return &l->shader->resources.items[declaration];
}

static bool points_to_image(const lifter *l, ir_value pointer)
{
    return ir_kind(l->module, ir_pointee(l->module, pointer)) == IR_KIND_IMAGE;
}

/* `element` is IR_NONE for an address in bytes from the start. */
static word_address find_words(lifter *l, const dxbc_operand *operand, uint32_t declaration,
                               ir_value element, ir_value bytes)
{
    const dxbc_resource *resource = resource_at(l, declaration);
    word_address address = {.resource = resource,
                            .pointer = resource_pointer(l, operand, declaration),
                            .word = with_constant(l, IR_USHR, bytes, 2)};
    address.is_texel_buffer = points_to_image(l, address.pointer);
    if (resource->shape != SHAPE_STRUCTURED)
        return address;
    if (!element) {
        element = with_constant(l, IR_UDIV, address.word, resource->width);
        address.word = with_constant(l, IR_UMOD, address.word, resource->width);
    }
    address.given_element = element;
    address.element = clamp_index(l, element,
                                  resource->file == FILE_SHARED ? resource->length
                                                                : LAST_BYTE / 4 / resource->width);
    if (address.is_texel_buffer) {
        address.word =
            ir_binary(l->b, IR_IADD, with_constant(l, IR_IMUL, address.element, resource->width),
                      address.word);
        address.element = IR_NONE;
    }
    return address;
}

/* The address of a load or a store is in the operands from `first` on. */
static word_address read_address(lifter *l, const dxbc_operand *operand, uint32_t declaration,
                                 uint32_t first, uint32_t mask)
{
    bool has_element = info_of(l->instruction)->shapes == SHAPES_STRUCTURED;
    ir_value element = has_element ? read_source(l, operand_at(l, first++), 1, IR_U32) : IR_NONE;
    ir_value bytes = read_source(l, operand_at(l, first), 1, IR_U32);
    word_address address = find_words(l, operand, declaration, element, bytes);
    /* The words after the first must not wrap round to the start of a storage buffer. */
    if (mask > 1 && address.resource->shape == SHAPE_RAW && !address.is_texel_buffer &&
        operand->file != FILE_SHARED && !is_known_aligned(l, bytes, mask > 3 ? 16 : 8))
        address.word = with_constant(l, IR_USHR, clamp_index(l, bytes, LAST_BYTE + 1), 2);
    return address;
}

/* Robust access guards only the end of a buffer: not shared memory, nor the end of a structure.
 * Returns the number of words that we must keep within, or 0. */
static uint32_t guarded_words(const word_address *address)
{
    if (address->element)
        return address->resource->width;
    return address->resource->file == FILE_SHARED ? address->resource->length : 0;
}

/* A write that is not inside is dropped. */
static ir_value is_inside(lifter *l, const word_address *address, uint32_t offset)
{
    if (!guarded_words(address))
        return ir_constant(l->module, IR_BOOL, true);
    ir_value word = with_constant(l, IR_IADD, address->word, offset);
    ir_value has_word = test_below(l, word, guarded_words(address));
    if (!address->element || address->resource->file != FILE_SHARED ||
        has_word == ir_zero(l->module, IR_BOOL))
        return has_word;
    ir_value has_element =
        address->element == address->given_element
            ? ir_constant(l->module, IR_BOOL, true)
            : with_constant(l, IR_ULT, address->given_element, address->resource->length);
    return ir_is_constant(l->module, has_word)
               ? has_element
               : ir_binary(l->b, IR_LOGICAL_AND, has_word, has_element);
}

/* Unless the caller has tested is_inside, the address is kept inside. */
static ir_value word_pointer(lifter *l, const word_address *address, uint32_t offset,
                             bool is_tested)
{
    const dxbc_resource *resource = address->resource;
    ir_value word = with_constant(l, IR_IADD, address->word, offset);
    if (guarded_words(address) && !is_tested)
        word = clamp_index(l, word, guarded_words(address));
    ir_value indices[3];
    uint32_t count = 0;
    if (resource->file != FILE_SHARED)
        indices[count++] = ir_u32(l->module, 0);
    if (address->element)
        indices[count++] =
            is_tested && resource->file == FILE_SHARED ? address->given_element : address->element;
    indices[count++] = word;
    return ir_access(l->b, address->pointer, indices, count);
}

static ir_image_arguments word_texel(lifter *l, const word_address *address, uint32_t offset)
{
    ir_value image = ir_load(l->b, address->pointer);
    return (ir_image_arguments){.image = image,
                                .coordinate = with_constant(l, IR_IADD, address->word, offset)};
}

void load_words(lifter *l, const dxbc_operand *operand, uint32_t declaration, uint32_t mask,
                slot slots[4])
{
    word_address address = read_address(l, operand, declaration,
                                        info_of(l->instruction)->operands[1] == 'S' ? 2 : 1, mask);
    for (; mask; mask &= mask - 1) {
        uint32_t i = first_component(mask);
        if (address.is_texel_buffer) {
            ir_image_arguments texel = word_texel(l, &address, i);
            slots[i] =
                (slot){ir_image_operation(
                           l->b, operand->file == FILE_UAV ? IR_IMAGE_READ : IR_FETCH, &texel),
                       0};
        } else {
            slots[i] = (slot){ir_load(l->b, word_pointer(l, &address, i, false)), 0};
        }
    }
}

ir_value buffer_size(lifter *l, const dxbc_operand *operand, uint32_t declaration)
{
    const dxbc_resource *resource = resource_at(l, declaration);
    ir_value pointer = resource_pointer(l, operand, declaration);
    bool is_texel_buffer = points_to_image(l, pointer);
    ir_value size = is_texel_buffer ? IR_EMIT(l->b, IR_QUERY_SIZE, IR_U32, ir_load(l->b, pointer))
                                    : IR_EMIT(l->b, IR_ARRAY_LENGTH, IR_U32, pointer, 0);
    if (resource->shape == SHAPE_RAW)
        return with_constant(l, IR_SHL, size, 2);
    return resource->shape == SHAPE_STRUCTURED && is_texel_buffer
               ? with_constant(l, IR_UDIV, size, resource->width)
               : size;
}

static void store_word(lifter *l, const word_address *address, uint32_t offset, ir_value word)
{
    if (address->is_texel_buffer) {
        ir_image_arguments texel = word_texel(l, address, offset);
        texel.texel = ir_splat(l->b, word, 4);
        ir_image_operation(l->b, IR_IMAGE_WRITE, &texel);
    } else {
        ir_store(l->b, word_pointer(l, address, offset, true), word);
    }
}

/* Neighbouring words share a guard where they can, so that the driver may store them together. */
static void store_words(lifter *l)
{
    const dxbc_operand *operand = operand_at(l, 0);
    word_address address = read_address(l, operand, operand->declaration, 1, operand->mask);
    ir_value words[4] = {0};
    ir_value guards[5] = {0};
    for (uint32_t mask = operand->mask; mask; mask &= mask - 1) {
        uint32_t i = first_component(mask);
        words[i] =
            read_source(l, operand_at(l, l->instruction->operand_count - 1U), 1U << i, IR_U32);
        guards[i] = is_inside(l, &address, i);
    }
    bool may_run = false;
    for (uint32_t mask = operand->mask; mask; mask &= mask - 1) {
        uint32_t i = first_component(mask);
        if (!i || guards[i] != guards[i - 1])
            may_run = begin_guard(l, guards[i]);
        if (may_run)
            store_word(l, &address, i, words[i]);
        if (guards[i] != guards[i + 1])
            end_guard(l, guards[i]);
    }
}

static ir_type texel_scalar(const lifter *l, ir_value image_pointer)
{
    return ir_info(l->module, ir_pointee(l->module, image_pointer))->element;
}

static void store_texel(lifter *l)
{
    const dxbc_operand *operand = operand_at(l, 0);
    ir_value pointer = resource_pointer(l, operand, operand->declaration);
    ir_image_arguments arguments = {.image = ir_load(l->b, pointer)};
    arguments.coordinate = read_texel_address(
        l, operand_at(l, 1), (dxbc_shape)resource_at(l, operand->declaration)->shape);
    arguments.texel = read_source(l, operand_at(l, 2), FULL_MASK, texel_scalar(l, pointer));
    ir_image_operation(l->b, IR_IMAGE_WRITE, &arguments);
}

/* ---- Atomics -------------------------------------------------------------------------------- */

static ir_value texel_pointer(lifter *l, ir_value image_pointer, ir_value coordinate)
{
    ir_type type = ir_pointer(l->module, IR_STORAGE_IMAGE, texel_scalar(l, image_pointer));
    return IR_EMIT(l->b, IR_TEXEL_POINTER, type, image_pointer, coordinate, ir_u32(l->module, 0));
}

typedef struct atomic_target {
    ir_value pointer;
    ir_value is_inside;
} atomic_target;

static atomic_target find_target(lifter *l, const dxbc_operand *operand, const dxbc_operand *where)
{
    dxbc_shape shape = (dxbc_shape)resource_at(l, operand->declaration)->shape;
    if (!shape_is_in(shape, SHAPES_RAW)) {
        ir_value pointer = resource_pointer(l, operand, operand->declaration);
        pointer = texel_pointer(l, pointer, read_texel_address(l, where, shape));
        return (atomic_target){pointer, ir_constant(l->module, IR_BOOL, true)};
    }
    ir_value element = shape == SHAPE_STRUCTURED ? read_source(l, where, 1, IR_U32) : IR_NONE;
    word_address address = find_words(l, operand, operand->declaration, element,
                                      read_source(l, where, element ? 2 : 1, IR_U32));
    ir_value pointer = address.is_texel_buffer ? texel_pointer(l, address.pointer, address.word)
                                               : word_pointer(l, &address, 0, false);
    return (atomic_target){pointer, is_inside(l, &address, 0)};
}

/* One that is dropped gives 0. */
static void lift_atomic(lifter *l)
{
    ir_op op = (ir_op)info_of(l->instruction)->argument;
    uint32_t first = info_of(l->instruction)->operands[0] == 'I';
    atomic_target target = find_target(l, operand_at(l, first), operand_at(l, first + 1));
    ir_type type = ir_pointee(l->module, target.pointer);
    ir_value comparator = op == IR_ATOMIC_COMPARE_EXCHANGE
                              ? read_source(l, operand_at(l, first + 2), 1, type)
                              : IR_NONE;
    ir_value value = read_source(l, operand_at(l, l->instruction->operand_count - 1U), 1, type);
    ir_value zero = ir_zero(l->module, type);
    ir_block outside = l->b->block;
    ir_value before = begin_guard(l, target.is_inside)
                          ? ir_atomic(l->b, op, target.pointer, value, comparator)
                          : zero;
    ir_block inside = l->b->block;
    end_guard(l, target.is_inside);
    if (!first)
        return;
    if (inside != outside) {
        ir_value either = ir_phi(l->b, type, 2);
        ir_set_phi(l->b, either, 0, zero, outside);
        ir_set_phi(l->b, either, 1, before, inside);
        before = either;
    }
    write_result(l, operand_at(l, 0), before);
}

static void lift_counter(lifter *l)
{
    ir_op op = (ir_op)info_of(l->instruction)->argument;
    const dxbc_operand *operand = operand_at(l, 1);
    ir_value counter = descriptor_pointer(l, operand, operand->declaration,
                                          l->resources[operand->declaration].counter);
    ir_value zero = ir_u32(l->module, 0);
    ir_value pointer = points_to_image(l, counter) ? texel_pointer(l, counter, zero)
                                                   : ir_access_one(l->b, counter, zero);
    ir_value before = ir_atomic(l->b, op, pointer, ir_u32(l->module, 1), IR_NONE);
    write_result(l, operand_at(l, 0),
                 op == IR_ATOMIC_SUB ? with_constant(l, IR_ISUB, before, 1) : before);
}

/* ---- Barriers ------------------------------------------------------------------------------- */

void lift_barrier(lifter *l, uint32_t flags)
{
    bool has_group = l->shader->program.stage == DXBC_COMPUTE;
    if (!has_group)
        flags &= SYNC_UAV_GROUP | SYNC_UAV_GLOBAL;
    uint32_t memory = flags & SYNC_SHARED ? IR_SEMANTICS_WORKGROUP : 0;
    if (flags & (SYNC_UAV_GROUP | SYNC_UAV_GLOBAL))
        memory |= IR_SEMANTICS_BUFFER | IR_SEMANTICS_IMAGE;
    ir_value scope = ir_u32(l->module, flags & SYNC_UAV_GLOBAL || !has_group ? IR_SCOPE_DEVICE
                                                                             : IR_SCOPE_WORKGROUP);
    ir_value semantics = ir_u32(l->module, memory ? memory | IR_SEMANTICS_ACQUIRE_RELEASE : 0);
    if (flags & SYNC_THREADS)
        IR_EMIT(l->b, IR_CONTROL_BARRIER, IR_NONE, ir_u32(l->module, IR_SCOPE_WORKGROUP), scope,
                semantics);
    else if (memory)
        IR_EMIT(l->b, IR_MEMORY_BARRIER, IR_NONE, scope, semantics);
}

/* The threads of the group take its words in turn. */
static void zero_block(lifter *l, const dxbc_resource *memory, ir_value variable)
{
    ir_builder *b = l->b;
    const uint32_t *group = l->shader->thread_group;
    ir_value thread =
        ir_load(b, builtin_variable(l, IR_BUILTIN_LOCAL_INVOCATION_INDEX, IR_STORAGE_INPUT));
    ir_block entry = b->block;
    ir_loop(b);
    ir_value word = ir_phi(b, IR_U32, 2);
    ir_loop_body(b, 0);
    uint32_t words = memory->length * (memory->width ? memory->width : 1);
    ir_break_if(b, with_constant(l, IR_UGE, word, words), true);
    ir_value indices[2] = {word};
    if (memory->width) {
        indices[0] = with_constant(l, IR_UDIV, word, memory->width);
        indices[1] = with_constant(l, IR_UMOD, word, memory->width);
    }
    ir_store(b, ir_access(b, variable, indices, memory->width ? 2 : 1), ir_u32(l->module, 0));
    ir_loop_continuing(b);
    ir_value next = with_constant(l, IR_IADD, word, group[0] * group[1] * group[2]);
    ir_set_phi(b, word, 0, thread, entry);
    ir_set_phi(b, word, 1, next, ir_end_loop(b, IR_NONE));
}

void zero_shared_memory(lifter *l)
{
    bool has_any = false;
    for (uint32_t i = 0; i < l->shader->resources.count; i++) {
        if (resource_at(l, i)->file != FILE_SHARED)
            continue;
        zero_block(l, resource_at(l, i), l->resources[i].variable);
        has_any = true;
    }
    if (has_any)
        lift_barrier(l, SYNC_THREADS | SYNC_SHARED);
}

void lift_memory_write(lifter *l)
{
    switch (info_of(l->instruction)->lifter) {
    case LIFT_STORE:
        store_words(l);
        break;
    case LIFT_STORE_TEXEL:
        store_texel(l);
        break;
    case LIFT_ATOMIC:
        lift_atomic(l);
        break;
    case LIFT_COUNTER:
        lift_counter(l);
        break;
    default:
        lift_barrier(l, l->instruction->token);
    }
}
