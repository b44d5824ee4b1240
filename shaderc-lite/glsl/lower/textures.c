/* The instructions for texture and image functions. */
#include "glsl/lower/state.h"

/* The value of each argument, by its role; IR_NONE where there is none. */
typedef struct texture_call {
    const expression *source;
    const glsl_type *image;
    ir_value values[ROLE_COUNT];
    const ir_value *scopes;
} texture_call;

static ir_value first_components(lowering *l, ir_value vector, uint32_t count)
{
    static const uint8_t in_order[] = {0, 1, 2, 3};
    return ir_swizzle(&l->builder, vector, in_order, count);
}

/* A rectangle has one, since it is a 2D image here. */
static bool has_spirv_levels(const glsl_type *image)
{
    return image->use != USE_IMAGE && image->dimension != DIMENSION_BUFFER && !image->multisampled;
}

static ir_value query_size(lowering *l, const texture_call *site, ir_type type)
{
    ir_builder *b = &l->builder;
    ir_value image = ir_image_of(b, site->values[ROLE_IMAGE]);
    if (!has_spirv_levels(site->image))
        return IR_EMIT(b, IR_QUERY_SIZE, type, image);
    ir_value level = site->values[ROLE_LOD];
    return IR_EMIT(b, IR_QUERY_SIZE_LOD, type, image,
                   level != IR_NONE ? level : ir_i32(l->module, 0));
}

static ir_value lower_query(lowering *l, const texture_call *site)
{
    ir_builder *b = &l->builder;
    ir_op op = site->source->builtin->detail;
    ir_type type = site->source->type->ir;
    if (op == IR_QUERY_SIZE)
        return query_size(l, site, type);
    if (op == IR_QUERY_LOD && !has_derivatives(l))
        return ir_zero(l->module, type);
    if (op == IR_QUERY_LOD)
        return IR_EMIT(b, op, type, ir_sampled_image_here(b, site->values[ROLE_IMAGE]),
                       site->values[ROLE_COORDINATE]);
    return IR_EMIT(b, op, type, ir_image_of(b, site->values[ROLE_IMAGE]));
}

/* A rectangle is addressed in texels, and the 2D image that stands for it from 0 to 1. */
static void normalize_rectangle(lowering *l, const texture_call *site,
                                ir_image_arguments *arguments)
{
    ir_builder *b = &l->builder;
    uint32_t flags = b->flags;
    /* The precision in force is that of the texels. */
    set_relaxed(l, false);
    ir_value size = ir_convert(b, ir_vector(IR_F32, 2), query_size(l, site, ir_vector(IR_I32, 2)));
    ir_value whole = arguments->coordinate;
    ir_value scaled = ir_binary(b, IR_FDIV, first_components(l, whole, 2), size);
    arguments->coordinate =
        ir_gather(b, (const ir_component[]){{scaled, 0}, {scaled, 1}, {whole, 2}},
                  arguments->projected ? 3 : 2);
    for (uint32_t i = 0; i < 2 && arguments->gradients[i] != IR_NONE; i++)
        arguments->gradients[i] = ir_binary(b, IR_FDIV, arguments->gradients[i], size);
    b->flags = flags;
}

/* GLSL packs a reference and a divisor into the coordinate, in places that SPIR-V does not use. */
static void unpack_coordinate(lowering *l, const texture_call *site, ir_image_arguments *arguments)
{
    ir_builder *b = &l->builder;
    ir_value packed = arguments->coordinate;
    uint32_t given = ir_components(ir_type_of(l->module, packed));
    uint32_t count = dimension_count(site->image) + site->image->arrayed;
    if (site->image->shadow && arguments->reference == IR_NONE)
        arguments->reference = ir_extract(b, packed, arguments->projected ? 2 : given - 1);
    uint8_t order[] = {0, 1, 2, 3};
    if (arguments->projected)
        order[count++] = (uint8_t)(given - 1);
    arguments->coordinate = ir_swizzle(b, packed, order, count);
}

static ir_value lower_access(lowering *l, const texture_call *site)
{
    const builtin_function *row = site->source->builtin;
    const ir_value *values = site->values;
    uint32_t flags = row->form == FORM_TEXTURE ? row->detail : 0;
    ir_image_arguments arguments = {
        .image = values[ROLE_IMAGE],
        .coordinate = values[ROLE_COORDINATE],
        .reference = values[ROLE_REFERENCE],
        .component = values[ROLE_COMPONENT],
        .texel = values[ROLE_DATA],
        .bias = values[ROLE_BIAS],
        .lod = values[ROLE_LOD],
        .gradients = {values[ROLE_GRADIENT_X], values[ROLE_GRADIENT_Y]},
        .offset = values[ROLE_OFFSET],
        .offsets = values[ROLE_OFFSETS],
        .sample = values[ROLE_SAMPLE],
        .min_lod = values[ROLE_MIN_LOD],
        .projected = flags & TEX_PROJ,
        .sparse = site->source->roles >> ROLE_SPARSE_TEXEL & 1,
    };
    ir_op op = flags & TEX_FETCH ? IR_FETCH : flags & TEX_GATHER ? IR_GATHER : IR_SAMPLE;
    if (row->form != FORM_TEXTURE) {
        op = row->detail == IR_IMAGE_WRITE ? IR_IMAGE_WRITE : IR_IMAGE_READ;
        arguments.coherent_scope = coherent_scope(l, site->source->arguments[0]->memory);
        arguments.is_volatile = site->source->arguments[0]->memory & IS_VOLATILE;
        if (row->form == FORM_SUBPASS)
            arguments.coordinate = ir_constant(l->module, ir_vector(IR_I32, 2), 0);
    } else if (op == IR_FETCH) {
        if (site->image->dimension == DIMENSION_RECT)
            arguments.lod = ir_i32(l->module, 0);
    } else {
        unpack_coordinate(l, site, &arguments);
        if (site->image->dimension == DIMENSION_RECT)
            normalize_rectangle(l, site, &arguments);
    }
    ir_value texel = ir_image_operation(&l->builder, op, &arguments);
    if (op != IR_SAMPLE || !site->image->shadow || site->source->type->kind == TYPE_SCALAR)
        return texel;
    /* shadow2D() and its kin give the result as a luminance. */
    ir_value parts[] = {texel, texel, texel, ir_constant_float(l->module, IR_F32, 1)};
    return ir_construct(&l->builder, site->source->type->ir, parts, COUNT_OF(parts));
}

static ir_value lower_image_atomic(lowering *l, const texture_call *site)
{
    const ir_value *values = site->values;
    ir_format format = ir_info(l->module, ir_pointee(l->module, values[ROLE_IMAGE]))->image.format;
    if (format != IR_FORMAT_R32F && format != IR_FORMAT_R32I && format != IR_FORMAT_R32UI &&
        format != IR_FORMAT_R64I && format != IR_FORMAT_R64UI)
        report(l->unit, DIAG_ARGUMENT, site->source->arguments[0]->location,
               "an atomic needs an image whose format is r32i, r32ui, r32f, r64i or r64ui");
    if (ir_variable_of(l->module, ir_pointer_root(l->module, values[ROLE_IMAGE]))->flags &
        IR_VARIABLE_HEAP)
        report(l->unit, DIAG_UNSUPPORTED, site->source->arguments[0]->location,
               "an atomic on an image of GL_EXT_descriptor_heap is not supported");
    ir_value texel = IR_EMIT(
        &l->builder, IR_TEXEL_POINTER, ir_pointer(l->module, IR_STORAGE_IMAGE, site->image->scalar),
        values[ROLE_IMAGE], values[ROLE_COORDINATE],
        values[ROLE_SAMPLE] != IR_NONE ? values[ROLE_SAMPLE] : ir_u32(l->module, 0));
    return emit_atomic(l, site->source->builtin->detail, texel, values[ROLE_DATA],
                       values[ROLE_COMPARATOR], site->scopes);
}

static NOT_INLINED ir_value finish_call(lowering *l, const expression *source,
                                        const ir_value *values)
{
    texture_call site = {.source = source, .image = source->arguments[0]->type};
    for (uint32_t roles = source->roles; roles != 0; roles &= roles - 1) {
        if (__builtin_ctz(roles) == ROLE_SCOPE)
            site.scopes = values;
        site.values[__builtin_ctz(roles)] = *values++;
    }
    l->builder.location = source->location;
    switch (source->builtin->form) {
    case FORM_TEXTURE_QUERY:
    case FORM_IMAGE_QUERY:
        return lower_query(l, &site);
    case FORM_IMAGE_ATOMIC:
        return lower_image_atomic(l, &site);
    default:
        return lower_access(l, &site);
    }
}

ir_value lower_texture_call(lowering *l, const expression *source)
{
    ir_builder *b = &l->builder;
    bool is_sparse = source->roles >> ROLE_SPARSE_TEXEL & 1;
    uint32_t texel_index = (uint32_t)__builtin_popcount(source->roles % (1U << ROLE_SPARSE_TEXEL));
    place *texel = is_sparse ? ARENA_NEW(l->memory, place) : NULL;
    uint32_t first = l->values.count;
    VECTOR_PUSH(l->memory, &l->values,
                source->builtin->form == FORM_IMAGE_ATOMIC
                    ? lower_pointer(l, source->arguments[0])
                    : lower_expression(l, source->arguments[0]));
    for (uint32_t i = 1; i < source->count; i++) {
        if (is_sparse && i == texel_index)
            lower_place(l, source->arguments[i], texel);
        VECTOR_PUSH(l->memory, &l->values,
                    is_sparse && i == texel_index ? IR_NONE
                                                  : lower_expression(l, source->arguments[i]));
    }
    l->values.count = first;
    ir_value result = finish_call(l, source, l->values.items + first);
    if (!is_sparse)
        return result;
    store_place(l, texel,
                convert_value(l, source->arguments[texel_index]->type, ir_extract(b, result, 1)));
    return ir_extract(b, result, 0);
}
