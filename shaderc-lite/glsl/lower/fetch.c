/* Framebuffer fetch. Render target N is read, when main starts, as input attachment N. */
#include "glsl/lower/state.h"

static ir_value attachment(lowering *l, uint32_t number, ir_type scalar, source_location location)
{
    uint32_t *known = map_slot(l->memory, &l->attachments, (uint64_t)scalar << 32 | number);
    if (*known != IR_NONE)
        return *known;
    ir_type image =
        ir_image(l->module, scalar, (ir_image_info){.dimension = IR_DIM_SUBPASS, .storage = true});
    ir_variable *made =
        ir_add_variable(l->module, IR_STORAGE_OPAQUE, image,
                        arena_printf(l->module->memory, "gl_LastFragData_%u", number), location);
    made->flags = IR_VARIABLE_KEEP;
    ir_decorate(&made->decorations, IR_INPUT_ATTACHMENT, number);
    return *known = made->value;
}

static void fetch_variable(lowering *l, const symbol *variable)
{
    static const uint8_t in_order[] = {0, 1, 2, 3};
    ir_builder *b = &l->builder;
    const glsl_type *type = sized_by_use(l, variable->type, variable->used_length);
    const glsl_type *texel = type->kind == TYPE_ARRAY ? type->element : type;
    b->location = variable->location;
    if (!is_scalar_or_vector(texel) || ir_bits(texel->scalar) != 32 ||
        type->length > MOST_BUILTIN_ELEMENTS) {
        report(l->unit, DIAG_UNSUPPORTED, variable->location,
               "%s cannot be read from the render targets", a_type(l->unit, type));
        return;
    }
    for (uint32_t i = 0; i < (type != texel ? type->length : 1); i++) {
        uint32_t number = layout_or(variable->qualifiers, LAYOUT_LOCATION, 0) + i;
        ir_image_arguments arguments = {
            .image = ir_load(b, attachment(l, number, texel->scalar, variable->location))};
        arguments.coordinate = ir_constant(l->module, ir_vector(IR_I32, 2), 0);
        ir_value value = ir_swizzle(b, ir_image_operation(b, IR_IMAGE_READ, &arguments),
                                    in_order + layout_or(variable->qualifiers, LAYOUT_COMPONENT, 0),
                                    texel->rows);
        ir_store(b,
                 type != texel ? ir_access_one(b, variable->value, ir_u32(l->module, i))
                               : variable->value,
                 value);
    }
}

void fetch_render_targets(lowering *l)
{
    FOR_EACH(global, &l->shader->globals)
        if ((*global)->flags & IS_FETCHED)
            fetch_variable(l, *global);
    FOR_EACH(builtin, &l->shader->builtins)
        if ((*builtin)->builtin->form == VARIABLE_LAST_COLOR)
            fetch_variable(l, *builtin);
}
