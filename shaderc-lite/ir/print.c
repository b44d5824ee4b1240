/* The IR as text. */
#include "ir/print.h"

#include "base/number.h"
#include "ir/constants.h"

static const char op_names[IR_OP_COUNT][32] = {
    "NOTHING",
#define OP(name, operands, traits, family, feature, spirv) #name,
#include "ir/ops.def"

#include "ir/extension_ops.def"
#undef OP
};

static const char decoration_names[IR_DECORATION_COUNT][24] = {
#define DECORATION(name, spirv, feature) #name,
#include "ir/decorations.def"
#undef DECORATION
};

static const char mode_names[IR_MODE_COUNT][40] = {
#define MODE(name, spirv, operands, feature) #name,
#include "ir/modes.def"
#undef MODE
};

static void print_lower(text_buffer *out, const char *word)
{
    for (; *word; word++)
        text_append_char(out, (char)(*word >= 'A' && *word <= 'Z' ? *word - 'A' + 'a' : *word));
}

static void print_name(text_buffer *out, const char *name)
{
    if (!name || !*name)
        return;
    text_append_string(out, " \"");
    text_append_printable(out, name, strlen(name));
    text_append_char(out, '"');
}

static const char *storage_name(ir_storage storage)
{
    static const struct {
        ir_storage storage;
        char name[24];
    } names[] = {
        {IR_STORAGE_OPAQUE, "opaque"},
        {IR_STORAGE_INPUT, "input"},
        {IR_STORAGE_UNIFORM, "uniform"},
        {IR_STORAGE_OUTPUT, "output"},
        {IR_STORAGE_WORKGROUP, "workgroup"},
        {IR_STORAGE_PRIVATE, "private"},
        {IR_STORAGE_FUNCTION, "function"},
        {IR_STORAGE_PUSH_CONSTANT, "push_constant"},
        {IR_STORAGE_IMAGE, "image"},
        {IR_STORAGE_BUFFER, "buffer"},
        {IR_STORAGE_PHYSICAL, "physical"},
        {IR_STORAGE_CALLABLE, "callable"},
        {IR_STORAGE_INCOMING_CALLABLE, "incoming_callable"},
        {IR_STORAGE_PAYLOAD, "payload"},
        {IR_STORAGE_INCOMING_PAYLOAD, "incoming_payload"},
        {IR_STORAGE_HIT_ATTRIBUTE, "hit_attribute"},
        {IR_STORAGE_SHADER_RECORD, "shader_record"},
        {IR_STORAGE_TASK_PAYLOAD, "task_payload"},
        {IR_STORAGE_HIT_OBJECT_ATTRIBUTE, "hit_object_attribute"},
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i].storage == storage)
            return names[i].name;
    return "other";
}

static void print_type(const ir_module *module, ir_type type, text_buffer *out);

static void print_image(const ir_module *module, const ir_type_info *info, text_buffer *out)
{
    static const char dimensions[][8] = {"1d", "2d", "3d", "cube", "", "buffer", "subpass"};
    ir_image_info image = info->image;
    text_printf(out, "%s<%s%s%s%s ", image.storage ? "image" : "texture",
                dimensions[image.dimension], image.arrayed ? " array" : "",
                image.multisampled ? " ms" : "", image.shadow ? " shadow" : "");
    print_type(module, info->element, out);
    text_printf(out, "%s%s>", image.format ? " " : "", ir_format_name(image.format));
}

static void print_type(const ir_module *module, ir_type type, text_buffer *out)
{
    static const char plain_names[][24] = {
        [IR_KIND_VOID] = "void",
        [IR_KIND_SAMPLER] = "sampler",
        [IR_KIND_ACCELERATION_STRUCTURE] = "acceleration_structure",
        [IR_KIND_RAY_QUERY] = "ray_query",
        [IR_KIND_HIT_OBJECT] = "hit_object",
    };
    const ir_type_info *info = ir_info(module, type);
    switch (info->kind) {
    case IR_KIND_SCALAR:
        if (type == IR_BOOL || type == IR_BF16)
            text_append_string(out, type == IR_BOOL ? "bool" : "bf16");
        else
            text_printf(out, "%c%u", ir_is_float(type) ? 'f' : "ui"[ir_is_signed(type)],
                        ir_bits(type));
        break;
    case IR_KIND_VECTOR:
    case IR_KIND_MATRIX:
        print_type(module, info->element, out);
        text_printf(out, "x%u", info->count);
        break;
    case IR_KIND_ARRAY:
        text_append_char(out, '[');
        if (info->count)
            text_printf(out, "%u ", info->count);
        print_type(module, info->element, out);
        if (info->stride)
            text_printf(out, " stride %u", info->stride);
        text_append_char(out, ']');
        break;
    case IR_KIND_STRUCT:
        text_printf(out, "$%u", info->structure);
        break;
    case IR_KIND_POINTER:
        text_printf(out, "%s *", storage_name(info->storage));
        print_type(module, info->element, out);
        break;
    case IR_KIND_IMAGE:
        print_image(module, info, out);
        break;
    case IR_KIND_RAW:
        text_printf(out, "raw<%u>", type);
        break;
    case IR_KIND_SAMPLED_IMAGE:
        text_append_string(out, "sampled ");
        print_type(module, info->element, out);
        break;
    default:
        text_append_string(out, plain_names[info->kind]);
    }
}

static void print_scalar(const ir_module *module, ir_value value, text_buffer *out)
{
    ir_type type = ir_type_of(module, value);
    if (ir_is_float(type)) {
        char text[NUMBER_TEXT_SIZE];
        number_format_float(text, ir_constant_real(module, value, 0), ir_bits(type) > 32 ? 64 : 32);
        text_printf(out, "%s%s", text, strpbrk(text, ".en") ? "" : ".0");
    } else if (type == IR_BOOL) {
        text_append_string(out, ir_constant_bits(module, value, 0) ? "true" : "false");
    } else if (ir_is_signed(type)) {
        text_printf(out, "%lld", (long long)ir_constant_integer(module, value, 0));
    } else {
        text_printf(out, "%lluu", (unsigned long long)ir_constant_bits(module, value, 0));
    }
}

/* Scalar and vector constants are shown where they are used. */
static bool is_shown_in_place(const ir_module *module, ir_value value)
{
    return ir_op_of(module, value) == IR_UNDEFINED || ir_op_of(module, value) == IR_LITERAL ||
           (ir_is_constant(module, value) && ir_is_scalar_or_vector(ir_type_of(module, value)));
}

static void print_value(const ir_module *module, ir_value value, text_buffer *out)
{
    if (value >= module->instructions.count || !is_shown_in_place(module, value)) {
        text_printf(out, "%%%u", value);
    } else if (ir_op_of(module, value) == IR_LITERAL) {
        text_printf(out, "#%u", ir_operands(module, value)[0]);
    } else if (ir_op_of(module, value) == IR_UNDEFINED) {
        text_append_string(out, "undefined");
    } else if (ir_op_of(module, value) == IR_CONSTANT) {
        print_scalar(module, value, out);
    } else {
        for (uint32_t i = 0; i < ir_at(module, value)->operand_count; i++) {
            text_append_string(out, i ? " " : "(");
            print_scalar(module, ir_operands(module, value)[i], out);
        }
        text_append_char(out, ')');
    }
}

static void print_decorations(const ir_decorations *decorations, text_buffer *out)
{
    for (ir_decoration each = 0; each < IR_DECORATION_COUNT; each++) {
        if (!ir_has(decorations, each))
            continue;
        text_append_char(out, ' ');
        print_lower(out, decoration_names[each]);
        if (each == IR_BUILTIN)
            text_printf(out, "=%s", ir_builtin_name(decorations->values[each]));
        else if (each < IR_VALUED_DECORATION_COUNT)
            text_printf(out, "=%u", decorations->values[each]);
    }
}

static void print_declared(const ir_module *module, const char *name, ir_value initializer,
                           text_buffer *out)
{
    print_name(out, name);
    if (initializer) {
        text_append_string(out, " = ");
        print_value(module, initializer, out);
    }
}

static void print_operands(const ir_module *module, ir_value value, text_buffer *out)
{
    const uint32_t *operands = ir_operands(module, value);
    ir_operand_kinds kinds = ir_operand_kinds_of(ir_op_of(module, value));
    for (uint32_t i = 0; i < ir_at(module, value)->operand_count; i++) {
        char kind = ir_next_operand_kind(&kinds);
        text_append_string(out, i ? ", " : " ");
        if (kind == 'v')
            print_value(module, operands[i], out);
        else
            text_printf(out, "%c%u", kind == 'b' ? '@' : '#', operands[i]);
    }
}

void ir_print_instruction(const ir_module *module, ir_value value, text_buffer *out)
{
    const ir_instruction *instruction = ir_at(module, value);
    if (instruction->type || instruction->op == IR_STRING) {
        text_printf(out, "%%%u: ", value);
        print_type(module, instruction->type, out);
        text_append_string(out, " = ");
    }
    print_lower(out, op_names[instruction->op]);
    if (instruction->op == IR_VARIABLE) {
        const ir_variable *variable = ir_variable_of(module, value);
        print_declared(module, variable->name, variable->initializer, out);
        print_decorations(&variable->decorations, out);
    } else if (instruction->op == IR_LOCAL) {
        const ir_local *local = ir_local_of(module, value);
        print_declared(module, local->name, local->initializer, out);
    } else if (instruction->op == IR_FUNCTION) {
        print_name(out, ir_function_of(module, value)->name);
    } else if (instruction->op == IR_STRING) {
        print_name(out, module->strings.items[ir_operands(module, value)[0]]);
    } else if (instruction->op == IR_SPEC_CONSTANT) {
        const ir_specialization *constant =
            &module->specializations.items[ir_operands(module, value)[0]];
        print_declared(module, constant->name, constant->fallback, out);
        text_printf(out, " id=%u", constant->id);
    } else {
        print_operands(module, value, out);
    }
    text_printf(out, "%s%s%s%s", instruction->flags & IR_VOLATILE_ACCESS ? " volatile" : "",
                instruction->flags & IR_PRECISE ? " precise" : "",
                instruction->flags & IR_RELAXED ? " relaxed" : "",
                instruction->flags & IR_NON_UNIFORM ? " non_uniform" : "");
}

static void print_line(const ir_module *module, ir_value value, const char *indent, bool only_live,
                       text_buffer *out)
{
    if (only_live && !(ir_at(module, value)->flags & IR_LIVE))
        return;
    if (ir_op_of(module, value) == IR_LABEL) {
        text_printf(out, "  @%u:\n", ir_operands(module, value)[0]);
    } else if (ir_op_of(module, value) != IR_NOTHING) {
        text_append_string(out, indent);
        ir_print_instruction(module, value, out);
        text_append_char(out, '\n');
    }
}

static void print_struct(const ir_module *module, uint32_t index, text_buffer *out)
{
    const ir_struct *structure = &module->structs.items[index];
    text_printf(out, "$%u = %s", index, structure->is_block ? "block" : "struct");
    print_name(out, structure->name);
    for (uint32_t i = 0; i < structure->member_count; i++) {
        text_append_string(out, "\n    ");
        print_type(module, structure->members[i].type, out);
        print_name(out, structure->members[i].name);
        print_decorations(&structure->members[i].decorations, out);
    }
    text_append_char(out, '\n');
}

static void print_function(const ir_module *module, const ir_function *function, bool only_live,
                           text_buffer *out)
{
    text_append_char(out, '\n');
    print_line(module, function->value, function->value == module->entry_point ? "entry " : "",
               false, out);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        print_line(module, function->first_parameter + i, "    ", false, out);
    for (ir_value local = function->first_local; local; local = ir_local_of(module, local)->next)
        print_line(module, local, "    ", only_live, out);
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        print_line(module, value, "    ", only_live, out);
    }
}

void ir_print(const ir_module *module, bool only_live, text_buffer *out)
{
    text_printf(out, "stage %s\n", scl_stage_name(module->stage));
    FOR_EACH(setting, &module->modes) {
        text_append_string(out, "mode ");
        print_lower(out, mode_names[setting->mode]);
        for (size_t i = 0; i < COUNT_OF(setting->operands) && setting->operands[i]; i++)
            text_printf(out, " %u", setting->operands[i]);
        text_append_char(out, '\n');
    }
    for (uint32_t i = 0; i < module->structs.count; i++)
        print_struct(module, i, out);
    for (ir_value value = 1; value < module->instructions.count; value++) {
        ir_op op = ir_op_of(module, value);
        if (op == IR_VARIABLE)
            print_line(module, value, "",
                       only_live && !(ir_variable_of(module, value)->flags & IR_VARIABLE_KEEP),
                       out);
        else if ((ir_op_is(op, IR_FAMILY_CONSTANT | IR_FAMILY_OPEN_CONSTANT) || op == IR_STRING ||
                  ir_is_specialized(module, value)) &&
                 !is_shown_in_place(module, value))
            print_line(module, value, "", only_live, out);
    }
    FOR_EACH(function, &module->functions) {
        if (!only_live || ir_at(module, function->value)->flags & IR_LIVE)
            print_function(module, function, only_live, out);
    }
}
