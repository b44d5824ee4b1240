/* The builder: choosing the image operation, and the optional operands, that fit some arguments. */
#include "ir/builder_private.h"

typedef struct image_operands {
    uint32_t words[16];
    uint32_t count;
    uint32_t mask_index;
} image_operands;

ir_value ir_image_of(ir_builder *b, ir_value image)
{
    ir_module *module = b->module;
    const ir_type_info *info = ir_info(module, ir_type_of(module, image));
    if (info->kind != IR_KIND_SAMPLED_IMAGE)
        return image;
    if (ir_op_of(module, image) == IR_SAMPLED_IMAGE &&
        ir_type_of(module, ir_operands(module, image)[0]) == info->element)
        return ir_operands(module, image)[0];
    return IR_EMIT(b, IR_IMAGE, info->element, ir_sampled_image_here(b, image));
}

static void add(image_operands *out, uint32_t bit, ir_value value)
{
    if (value == IR_NONE)
        return;
    out->words[out->mask_index] |= bit;
    out->words[out->count++] = value;
}

static void add_optional(const ir_module *module, image_operands *out, ir_op op,
                         const ir_image_arguments *in)
{
    out->mask_index = out->count++;
    add(out, IR_IMAGE_BIAS, in->bias);
    add(out, IR_IMAGE_LOD, in->lod);
    add(out, IR_IMAGE_GRADIENT, in->gradients[0]);
    add(out, IR_IMAGE_GRADIENT, in->gradients[1]);
    bool is_fixed = ir_is_constant(module, in->offset) || ir_is_specialized(module, in->offset);
    add(out, is_fixed ? IR_IMAGE_CONSTANT_OFFSET : IR_IMAGE_OFFSET, in->offset);
    add(out, IR_IMAGE_OFFSETS, in->offsets);
    add(out, IR_IMAGE_SAMPLE, in->sample);
    add(out, IR_IMAGE_MIN_LOD, in->min_lod);
    add(out,
        IR_IMAGE_NON_PRIVATE |
            (op == IR_IMAGE_WRITE ? IR_IMAGE_MAKE_AVAILABLE : IR_IMAGE_MAKE_VISIBLE),
        in->coherent_scope);
    if (in->coherent_scope && in->is_volatile)
        out->words[out->mask_index] |= IR_IMAGE_VOLATILE;
}

/* The table lists the variants of each operation in the order that this counts them. */
static ir_op choose_variant(ir_op op, const ir_image_arguments *in)
{
    uint32_t compares = in->reference != IR_NONE;
    uint32_t has_level = in->lod != IR_NONE || in->gradients[0] != IR_NONE;
    switch (op) {
    case IR_SAMPLE:
        op = in->sparse ? IR_SPARSE_SAMPLE : in->projected ? IR_SAMPLE_PROJECTED : IR_SAMPLE;
        return op + 2 * compares + has_level;
    case IR_GATHER:
        return (in->sparse ? IR_SPARSE_GATHER : IR_GATHER) + compares;
    case IR_FETCH:
        return in->sparse ? IR_SPARSE_FETCH : op;
    case IR_IMAGE_READ:
        return in->sparse ? IR_SPARSE_IMAGE_READ : op;
    default:
        return op;
    }
}

ir_value ir_sampled_image_here(ir_builder *b, ir_value image)
{
    ir_module *module = b->module;
    if (ir_op_of(module, image) != IR_SAMPLED_IMAGE || image > b->label)
        return image;
    uint32_t parts[] = {ir_operands(module, image)[0], ir_operands(module, image)[1]};
    return ir_append(b, IR_SAMPLED_IMAGE, ir_type_of(module, image), parts, 2,
                     ir_non_uniform_flag(b, image));
}

static bool has_derivatives(const ir_module *module)
{
    return module->stage == SCL_STAGE_FRAGMENT || ir_find_mode(module, IR_MODE_DERIVATIVE_QUADS) ||
           ir_find_mode(module, IR_MODE_DERIVATIVE_LINEAR);
}

ir_value ir_image_operation(ir_builder *b, ir_op op, const ir_image_arguments *arguments)
{
    ir_module *module = b->module;
    ir_image_arguments in = *arguments;
    in.image = op == IR_FETCH ? ir_image_of(b, in.image) : ir_sampled_image_here(b, in.image);
    if (op == IR_SAMPLE && !has_derivatives(module) && !in.lod && !in.gradients[0]) {
        in.lod = in.min_lod ? in.min_lod : ir_zero(module, IR_F32);
        in.bias = in.min_lod = IR_NONE;
    }
    if (op == IR_GATHER && !in.reference && !in.component)
        in.component = ir_i32(module, 0);

    image_operands out = {.words = {in.image, in.coordinate}, .count = 2};
    ir_value third = in.reference ? in.reference : op == IR_GATHER ? in.component : in.texel;
    if (third)
        out.words[out.count++] = third;
    add_optional(module, &out, op, &in);

    ir_type type = ir_info(module, ir_type_of(module, in.image))->element;
    if (!ir_is_scalar_or_vector(type))
        type = ir_info(module, type)->element;
    type = ir_vector(type, op == IR_SAMPLE && in.reference ? 1 : 4);
    if (op == IR_IMAGE_WRITE)
        type = IR_NONE;
    else if (in.sparse)
        type = ir_pair(module, IR_I32, type);
    return ir_append(b, choose_variant(op, &in), type, out.words, out.count,
                     ir_relaxed_flag(b, type));
}
