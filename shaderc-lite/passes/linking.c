/* What the passes that link stages share: comparing declarations, and reporting both. */
#include "passes/linking.h"

const char *link_name(const ir_module *module, const ir_variable *variable)
{
    const ir_struct *block = ir_block_of(module, variable);
    const char *name = block ? block->name : variable->name;
    return name ? name : "";
}

declaration declaration_of(ir_module *module, const ir_variable *variable)
{
    return (declaration){module, link_name(module, variable), ir_varying_type(module, variable),
                         variable->location};
}

typedef struct comparison {
    const ir_module *left;
    const ir_module *right;
    arena *memory;
    map equal_structs; /* so that a struct used many times is compared once */
} comparison;

static bool types_match(comparison *c, ir_type left, ir_type right);

static bool same_name(const char *left, const char *right)
{
    return strcmp(left ? left : "", right ? right : "") == 0;
}

static bool members_match(comparison *c, const ir_member *left, const ir_member *right)
{
    const ir_decorations *a = &left->decorations;
    const ir_decorations *b = &right->decorations;
    if (ir_has(a, IR_OFFSET) && ir_has(b, IR_OFFSET) &&
        a->values[IR_OFFSET] != b->values[IR_OFFSET])
        return false;
    return same_name(left->name, right->name) && left->is_bool == right->is_bool &&
           ir_has(a, IR_ROW_MAJOR) == ir_has(b, IR_ROW_MAJOR) &&
           types_match(c, left->type, right->type);
}

static bool structs_match(comparison *c, ir_type left, ir_type right)
{
    uint64_t key = (uint64_t)left << 32 | right;
    if (map_get(&c->equal_structs, key))
        return true;
    *map_slot(c->memory, &c->equal_structs, key) = true;
    const ir_struct *a = ir_struct_of(c->left, left);
    const ir_struct *b = ir_struct_of(c->right, right);
    context_spend(c->right->ctx, (uint64_t)a->member_count * STEPS_FOR_A_PART, 0,
                  "compare the stages");
    for (uint32_t i = 0; i < a->member_count; i++)
        if (!members_match(c, &a->members[i], &b->members[i]))
            return false;
    return true;
}

static bool types_match(comparison *c, ir_type left, ir_type right)
{
    if (left < IR_FIXED_TYPE_COUNT || right < IR_FIXED_TYPE_COUNT)
        return left == right;
    const ir_type_info *a = ir_info(c->left, left);
    const ir_type_info *b = ir_info(c->right, right);
    if (a->kind != b->kind || a->count != b->count || a->stride != b->stride ||
        (a->kind == IR_KIND_IMAGE && a->detail != b->detail))
        return false;
    if (a->kind == IR_KIND_STRUCT)
        return structs_match(c, left, right);
    return a->kind == IR_KIND_POINTER || types_match(c, a->element, b->element);
}

/* As GLSL would, since only GLSL is linked by name. */
static const char *spell_type(const declaration *declared, arena *memory)
{
    const ir_module *module = declared->module;
    text_buffer out = {.memory = memory};
    ir_type element = ir_without_arrays(module, declared->type);
    ir_type_kind kind = ir_kind(module, element);
    if (kind == IR_KIND_STRUCT) {
        const char *name = ir_struct_of(module, element)->name;
        text_append_string(&out, name ? name : "struct");
    } else if (kind <= IR_KIND_MATRIX) {
        const ir_type_info *info = ir_info(module, element);
        bool is_matrix = kind == IR_KIND_MATRIX;
        text_append_string(&out, ir_numeric_name(memory, is_matrix ? info->element : element,
                                                 is_matrix ? info->count : 1));
    } else {
        text_append_string(&out, "an opaque type");
    }
    for (ir_type type = declared->type; type != element; type = ir_info(module, type)->element)
        text_printf(&out, "[%.0u]", ir_info(module, type)->count);
    return text_string(&out);
}

bool link_check_types(const declaration *first, const declaration *second, bool any_length)
{
    arena *memory = second->module->memory;
    comparison c = {.left = first->module, .right = second->module, .memory = memory};
    const ir_type_info *a = ir_info(c.left, first->type);
    const ir_type_info *b = ir_info(c.right, second->type);
    if (any_length && a->kind == IR_KIND_ARRAY && b->kind == IR_KIND_ARRAY
            ? types_match(&c, a->element, b->element)
            : types_match(&c, first->type, second->type))
        return true;
    const char *left = spell_type(first, memory);
    const char *right = spell_type(second, memory);
    link_report(DIAG_LINK_TYPE_MISMATCH, first, second,
                strcmp(left, right) == 0
                    ? "is declared differently"
                    : arena_printf(memory, "has the types %s and %s", left, right));
    return false;
}

void link_report(diagnostic_id id, const declaration *first, const declaration *second,
                 const char *what)
{
    context *ctx = second->module->ctx;
    const char *first_stage = scl_stage_name(first->module->stage);
    diag_error(ctx, id, second->location, "'%s' %s in the %s and %s stages", second->name, what,
               first_stage, scl_stage_name(second->module->stage));
    diag_note_elsewhere(
        ctx, first->module->ctx, first->location,
        arena_printf(&ctx->memory, "the %s stage declares '%s' here", first_stage, first->name));
}
