/* Makes points one pixel wide where the shader gives no size, as OpenGL and Direct3D do. Without
 * maintenance5, Vulkan wants the size written by any stage that can write it. */
#include "ir/builder.h"
#include "ir/resources.h"
#include "passes/passes.h"

static bool must_give_size(const ir_module *module)
{
    const options *settings = &module->ctx->options;
    if (!options_lacks_feature(settings, FEATURE_DEFAULT_POINT_SIZE))
        return false;
    if (module->stage == SCL_STAGE_GEOMETRY || module->stage == SCL_STAGE_TESS_EVALUATION)
        return options_has_feature(settings, FEATURE_GEOMETRY_POINT_SIZE) &&
               (ir_find_mode(module, IR_MODE_OUTPUT_POINTS) ||
                ir_find_mode(module, IR_MODE_POINT_MODE));
    /* The topology may be dynamic state, so any vertex shader may be drawn as points. */
    return module->stage == SCL_STAGE_VERTEX;
}

static const ir_variable *find_output(const ir_module *module, ir_builtin builtin)
{
    FOR_EACH(each, &module->variables) {
        if ((*each)->storage == IR_STORAGE_OUTPUT && ir_is_builtin(*each, builtin))
            return *each;
    }
    return NULL;
}

static ir_value add_output(ir_module *module)
{
    const ir_variable *position = find_output(module, IR_BUILTIN_POSITION);
    ir_variable *size = ir_add_variable(module, IR_STORAGE_OUTPUT, IR_F32, "gl_PointSize",
                                        ir_at(module, module->entry_point)->location);
    ir_decorate(&size->decorations, IR_BUILTIN, IR_BUILTIN_POINT_SIZE);
    if (position && ir_has(&position->decorations, IR_STREAM))
        ir_decorate(&size->decorations, IR_STREAM, position->decorations.values[IR_STREAM]);
    return size->value;
}

static void store_after(ir_builder *b, ir_value after, ir_value size)
{
    ir_value before = ir_at(b->module, after)->next;
    ir_begin_insertion(b, after);
    ir_store(b, size, ir_constant_float(b->module, IR_F32, 1));
    ir_end_insertion(b, before);
}

void pass_give_point_size(ir_module *module)
{
    if (!must_give_size(module) || find_output(module, IR_BUILTIN_POINT_SIZE))
        return;
    ir_value size = add_output(module);
    ir_builder b;
    ir_builder_init(&b, module);
    b.function = module->entry_point;
    if (module->stage != SCL_STAGE_GEOMETRY) {
        store_after(&b, ir_function_of(module, module->entry_point)->first_instruction, size);
        return;
    }
    /* Each emitted vertex leaves the outputs undefined. */
    FOR_EACH(function, &module->functions) {
        ir_value previous = IR_NONE;
        b.function = function->value;
        IR_FOR_EACH_INSTRUCTION(value, module, function) {
            ir_op op = ir_op_of(module, value);
            if (op == IR_EMIT_VERTEX || op == IR_EMIT_STREAM_VERTEX)
                store_after(&b, previous, size);
            previous = value;
        }
    }
}
