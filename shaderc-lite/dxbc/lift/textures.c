/* Lifts the instructions that read a resource or ask about one. */
#include "base/number.h"
#include "dxbc/lift/lifter.h"
#include "ir/resources.h"

enum {
    RESULT_RECIPROCAL = 1,
    RESULT_UINT = 2,
    COUNT_UINT = 1,
    MOST_PATTERN_SAMPLES = 16,
    GATHER_OFFSET_BITS = 6,
};

/* One instruction, applied to one resource and sampler. */
typedef struct resource_read {
    const dxbc_operand *operand;
    const dxbc_operand *sampler_operand;
    const dxbc_operand *first_source;
    uint32_t declaration;
    uint32_t sampler;
    dxbc_shape shape;
    bool wants_status;

    slot result[4];
    slot is_resident;
} resource_read;

static ir_value load_image(lifter *l, const resource_read *read)
{
    return ir_load(l->b, resource_pointer(l, read->operand, read->declaration));
}

static ir_value load_sampled_image(lifter *l, const resource_read *read)
{
    ir_value image = load_image(l, read);
    ir_value sampler = ir_load(l->b, resource_pointer(l, read->sampler_operand, read->sampler));
    return IR_EMIT(l->b, IR_SAMPLED_IMAGE,
                   ir_sampled_image(l->module, ir_type_of(l->module, image)), image, sampler);
}

static uint32_t coordinate_mask(dxbc_shape shape)
{
    return mask_of_first(shape_infos[shape].axes + (uint32_t)shape_infos[shape].is_array);
}

ir_value read_texel_address(lifter *l, const dxbc_operand *address, dxbc_shape shape)
{
    return read_source(l, address, coordinate_mask(shape), IR_U32);
}

/* ---- Texels --------------------------------------------------------------------------------- */

static ir_value immediate_offset(lifter *l, dxbc_shape shape)
{
    uint32_t extension = dxbc_extension(&l->shader->program, l->instruction, EXTENSION_OFFSETS);
    uint64_t offsets[3];
    bool is_zero = true;
    for (uint32_t axis = 0; axis < shape_infos[shape].axes; axis++) {
        offsets[axis] = (uint32_t)texel_offset(extension, axis);
        is_zero &= !offsets[axis];
    }
    if (is_zero || shape == SHAPE_BUFFER || shape_is_in(shape, SHAPES_CUBES))
        return IR_NONE;
    return ir_constant_vector(l->module, ir_vector(IR_I32, shape_infos[shape].axes), offsets);
}

static void read_argument(lifter *l, const resource_read *read, uint32_t index,
                          ir_image_arguments *arguments)
{
    const dxbc_operand *operand = operand_at(l, index);
    switch (info_of(l->instruction)->operands[index]) {
    case 'v':
        arguments->coordinate = read_source(l, operand, coordinate_mask(read->shape), IR_F32);
        break;
    case 'w':
        arguments->coordinate = read_texel_address(l, operand, read->shape);
        if (read->operand->file == FILE_TEXTURE && shape_is_in(read->shape, SHAPES_SAMPLED))
            arguments->lod = read_source(l, operand, 1 << 3, IR_U32);
        break;
    case 'k':
        arguments->reference = read_source(l, operand, 1, IR_F32);
        break;
    case 'h':
        arguments->bias = read_source(l, operand, 1, IR_F32);
        break;
    case 'n':
        arguments->lod = read_source(l, operand, 1, IR_F32);
        break;
    case 'z':
        /* No level is below zero anyway, and a clamp needs a feature. */
        arguments->min_lod = read_source(l, operand, 1, IR_F32);
        if (arguments->min_lod == ir_zero(l->module, IR_F32))
            arguments->min_lod = IR_NONE;
        break;
    case 'g':
        arguments->gradients[arguments->gradients[0] != IR_NONE] =
            read_source(l, operand, mask_of_first(shape_infos[read->shape].axes), IR_F32);
        break;
    case 'o':
        arguments->offset = sign_extend(l, read_source(l, operand, 3, IR_I32), GATHER_OFFSET_BITS);
        break;
    case 'x':
        arguments->sample = read_source(l, operand, 1, IR_U32);
        break;
    default:
        break;
    }
}

static void read_texel(lifter *l, resource_read *read)
{
    const dxbc_opcode_info *info = info_of(l->instruction);
    bool is_uav = read->operand->file == FILE_UAV;
    ir_image_arguments arguments = {.offset = is_uav ? IR_NONE : immediate_offset(l, read->shape),
                                    .sparse = read->wants_status};
    for (uint32_t i = 1; i < info->operand_count; i++)
        read_argument(l, read, i, &arguments);
    if (info->argument == LEVEL_ZERO)
        arguments.lod = ir_zero(l->module, IR_F32);
    if (read->sampler_operand && info->lifter == LIFT_GATHER && !arguments.reference)
        arguments.component = ir_u32(l->module, swizzled(read->sampler_operand, 0));
    arguments.image = read->sampler_operand ? load_sampled_image(l, read) : load_image(l, read);

    ir_op op = info->lifter == LIFT_SAMPLE   ? IR_SAMPLE
               : info->lifter == LIFT_GATHER ? IR_GATHER
               : is_uav                      ? IR_IMAGE_READ
                                             : IR_FETCH;
    ir_value texel = ir_image_operation(l->b, op, &arguments);
    if (arguments.sparse) {
        read->is_resident =
            (slot){IR_EMIT(l->b, IR_TEXELS_RESIDENT, IR_BOOL, ir_extract(l->b, texel, 0)), 0};
        texel = ir_extract(l->b, texel, 1);
    }
    split_value(l, texel, read->result, 4);
}

/* ---- Queries -------------------------------------------------------------------------------- */

static void query_level(lifter *l, resource_read *read)
{
    ir_value coordinate =
        read_source(l, read->first_source, mask_of_first(shape_infos[read->shape].axes), IR_F32);
    split_value(
        l,
        IR_EMIT(l->b, IR_QUERY_LOD, ir_vector(IR_F32, 2), load_sampled_image(l, read), coordinate),
        read->result, 2);
}

static ir_value to_float(lifter *l, ir_value value)
{
    return IR_EMIT(l->b, IR_U_TO_F, ir_with_scalar(ir_type_of(l->module, value), IR_F32), value);
}

static void query_size(lifter *l, resource_read *read)
{
    ir_builder *b = l->b;
    uint32_t axes = shape_is_in(read->shape, SHAPES_CUBES) ? 2 : shape_infos[read->shape].axes;
    uint32_t count = axes + shape_infos[read->shape].is_array;
    ir_type type = ir_vector(IR_U32, count);
    ir_value image = load_image(l, read);
    ir_value level = read_source(l, read->first_source, 1, IR_U32);
    ir_value levels = IR_NONE;
    ir_value size = IR_NONE;
    if (read->operand->file == FILE_UAV || shape_is_in(read->shape, SHAPES_MULTISAMPLED)) {
        /* These have one level, unless nothing is bound. */
        size = IR_EMIT(b, IR_QUERY_SIZE, type, image);
        levels = with_constant(l, IR_UMIN, ir_extract(b, size, 0), 1);
    } else {
        levels = IR_EMIT(b, IR_QUERY_LEVELS, IR_U32, image);
        size = IR_EMIT(b, IR_QUERY_SIZE_LOD, type, image, level);
    }
    if (level != ir_u32(l->module, 0))
        size = ir_select(b, ir_binary(b, IR_ULT, level, levels), size, ir_zero(l->module, type));

    uint32_t form = token_field(l->instruction->token, OPCODE_CONTROLS_SHIFT, 2);
    if (form != RESULT_UINT) {
        size = to_float(l, size);
        levels = to_float(l, levels);
    }
    split_value(l, size, read->result, count);
    split_value(l, levels, &read->result[3], 1);
    if (form == RESULT_RECIPROCAL)
        split_value(l, ir_binary(b, IR_FDIV, constant_like(l, size, float_to_bits(1)), size),
                    read->result, axes);
}

static ir_value sample_count(lifter *l, const resource_read *read)
{
    if (read->operand->file == FILE_RASTERIZER)
        return ir_sample_count(l->module, l->b->location);
    if (!shape_is_in(read->shape, SHAPES_MULTISAMPLED))
        return ir_u32(l->module, 1);
    return IR_EMIT(l->b, IR_QUERY_SAMPLES, IR_U32, load_image(l, read));
}

/* The standard patterns, in sixteenths from the centre. That of N samples starts at N. */
static ir_value make_sample_positions(lifter *l)
{
    static const int8_t patterns[2 * MOST_PATTERN_SAMPLES][2] = {
        {0, 0},  {0, 0},   {4, 4},   {-4, -4}, {-2, -6}, {6, -2},  {-6, 2}, {2, 6},
        {1, -3}, {-1, 3},  {5, 1},   {-3, -5}, {-5, 5},  {-7, -1}, {3, 7},  {7, -7},
        {1, 1},  {-1, -3}, {-3, 2},  {4, -1},  {-5, -2}, {2, 5},   {5, 3},  {3, -5},
        {-2, 6}, {0, -7},  {-4, -6}, {-6, 4},  {-8, 0},  {7, -4},  {6, 7},  {-7, -8},
    };
    ir_type element = ir_vector(IR_F32, 2);
    ir_value positions[COUNT_OF(patterns)];
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        uint64_t bits[] = {float_to_bits((float)patterns[i][0] / 16),
                           float_to_bits((float)patterns[i][1] / 16)};
        positions[i] = ir_constant_vector(l->module, element, bits);
    }
    ir_type type = ir_array(l->module, element, COUNT_OF(patterns), 0);
    ir_variable *table = ir_add_variable(l->module, IR_STORAGE_PRIVATE, type, NULL, l->b->location);
    table->initializer = ir_constant_composite(l->module, type, positions, COUNT_OF(patterns));
    return table->value;
}

static void query_sample_position(lifter *l, resource_read *read)
{
    ir_builder *b = l->b;
    ir_value count = sample_count(l, read);
    ir_value sample = read_source(l, read->first_source, 1, IR_U32);
    ir_value is_inside = ir_binary(b, IR_ULT, sample, count);
    ir_value exists = ir_binary(b, IR_LOGICAL_AND, is_inside,
                                with_constant(l, IR_ULE, count, MOST_PATTERN_SAMPLES));
    ir_value index =
        ir_select(b, exists, ir_binary(b, IR_IADD, count, sample), ir_u32(l->module, 0));
    if (!l->sample_positions)
        l->sample_positions = make_sample_positions(l);
    split_value(l, ir_load(b, ir_access_one(b, l->sample_positions, index)), read->result, 2);
}

/* ---- The instruction ------------------------------------------------------------------------ */

static void apply(lifter *l, resource_read *read)
{
    if (read->operand->file != FILE_RASTERIZER)
        read->shape = (dxbc_shape)l->shader->resources.items[read->declaration].shape;
    switch (info_of(l->instruction)->lifter) {
    case LIFT_LEVEL:
        query_level(l, read);
        break;
    case LIFT_SIZE:
        query_size(l, read);
        break;
    case LIFT_SAMPLE_COUNT: {
        ir_value count = sample_count(l, read);
        bool is_uint = token_field(l->instruction->token, OPCODE_CONTROLS_SHIFT, 2) == COUNT_UINT;
        split_value(l, is_uint ? count : to_float(l, count), read->result, 1);
        break;
    }
    case LIFT_SAMPLE_POSITION:
        query_sample_position(l, read);
        break;
    case LIFT_BUFFER_SIZE:
        split_value(l, buffer_size(l, read->operand, read->declaration), read->result, 4);
        break;
    case LIFT_LOAD:
        load_words(l, read->operand, read->declaration,
                   swizzled_mask(read->operand, operand_at(l, 0)->mask), read->result);
        break;
    default:
        read_texel(l, read);
    }
}

/* Class code picks its registers at run time from descriptors that are no array. So each that could
 * be meant is read, which keeps derivatives whole, and one result is chosen. */
static void apply_to_any(lifter *l, resource_read *read)
{
    bool is_sampler = read->declaration != ANY_DECLARATION;
    if (is_sampler && read->sampler != ANY_DECLARATION) {
        apply(l, read);
        return;
    }
    const dxbc_operand *operand = is_sampler ? read->sampler_operand : read->operand;
    uint32_t stated = dxbc_extension(&l->shader->program, l->instruction, EXTENSION_SHAPE);
    ir_value number = read_index(l, operand, 0);
    const resource_read blank = *read;
    FOR_EACH(choice, &l->shader->choosable) {
        const dxbc_resource *resource = &l->shader->resources.items[*choice];
        if (resource->file != operand->file)
            continue;
        if (!is_sampler &&
            (!resource_suits(info_of(l->instruction), resource) ||
             (stated && token_field(stated, EXTENSION_VALUE_SHIFT, 5) != resource->shape)))
            continue;
        resource_read candidate = blank;
        *(is_sampler ? &candidate.sampler : &candidate.declaration) = *choice;
        apply_to_any(l, &candidate);
        ir_value is_it = with_constant(l, IR_IEQ, number, resource->range.first);
        choose_slots(l, is_it, read->result, candidate.result, FULL_MASK);
        choose_slots(l, is_it, &read->is_resident, &candidate.is_resident, read->wants_status);
    }
}

void lift_resource_read(lifter *l)
{
    const char *letters = info_of(l->instruction)->operands;
    bool has_status = letters[1] == 'S';
    const dxbc_operand *resource = operand_at(l, (uint32_t)strcspn(letters, "turq"));
    resource_read read = {.operand = resource,
                          .declaration = resource->declaration,
                          .wants_status = has_status && operand_at(l, 1)->mask,
                          .is_resident = literal_slot(UINT32_MAX)};
    for (uint32_t i = l->instruction->operand_count; --i;) {
        const dxbc_operand *operand = operand_at(l, i);
        if (letters[i] == 's') {
            read.sampler_operand = operand;
            read.sampler = operand->declaration;
        } else if (role_of(letters[i])->kind == ROLE_SOURCE) {
            read.first_source = operand;
        }
    }
    apply_to_any(l, &read);

    slot results[4];
    uint32_t count = 0;
    for (uint32_t mask = operand_at(l, 0)->mask; mask; mask &= mask - 1)
        results[count++] = read.result[swizzled(resource, first_component(mask))];
    if (has_status)
        write_both(
            l, results,
            (const slot[]){read.is_resident, read.is_resident, read.is_resident, read.is_resident},
            false);
    else
        write_slots(l, operand_at(l, 0), results);
}
