/* Lays the loose uniforms of all stages out as one block. Each stage keeps only its own members, at
 * the offsets that they have in the whole. */
#include "base/limits.h"
#include "ir/layout.h"
#include "passes/linking.h"
#include "passes/passes.h"

typedef struct uniform {
    ir_module *module; /* of the first stage to declare it */
    const ir_member *member;
    ir_extent extent; /* the largest, where arrays were sized by use */
    uint32_t offset;
} uniform;

typedef struct shared_block {
    arena *memory;
    string_table names;
    VECTOR(uniform) uniforms;
} shared_block;

static const ir_struct *default_block(const ir_module *module)
{
    FOR_EACH(each, &module->variables) {
        if ((*each)->flags & IR_VARIABLE_DEFAULT_BLOCK)
            return ir_block_of(module, *each);
    }
    return NULL;
}

static bool constants_match(ir_module *left, ir_value a, ir_module *right, ir_value b)
{
    ir_type type = ir_type_of(left, a);
    if (ir_kind(left, type) == IR_KIND_SCALAR)
        return ir_constant_bits(left, a, 0) == ir_constant_bits(right, b, 0);
    if (ir_info(left, type)->count != ir_info(right, ir_type_of(right, b))->count)
        return false;
    if (ir_op_of(left, a) == IR_NULL && ir_op_of(right, b) == IR_NULL)
        return true;
    for (uint32_t i = 0; i < ir_info(left, type)->count; i++)
        if (!constants_match(left, ir_constant_part(left, a, i), right,
                             ir_constant_part(right, b, i)))
            return false;
    return true;
}

static void check_same_uniform(const uniform *first, ir_module *module, const ir_member *member)
{
    const ir_member *other = first->member;
    declaration earlier = {first->module, other->name, other->type, other->location};
    declaration later = {module, member->name, member->type, member->location};
    if (!link_check_types(&earlier, &later, other->implicit_size || member->implicit_size))
        return;
    if (other->is_bool != member->is_bool)
        link_report(DIAG_LINK_TYPE_MISMATCH, &earlier, &later, "has different types");
    else if (other->uniform_location && member->uniform_location &&
             other->uniform_location != member->uniform_location)
        link_report(DIAG_LINK_BINDING_MISMATCH, &earlier, &later, "has different locations");
    else if (other->initializer && member->initializer &&
             !constants_match(first->module, ir_default_of(first->module, other->initializer),
                              module, ir_default_of(module, member->initializer)))
        link_report(DIAG_LINK_TYPE_MISMATCH, &earlier, &later, "has different initialisers");
}

static void add_members(shared_block *shared, ir_module *module, ir_struct block)
{
    ir_layouts *layouts = ir_layouts_create(module);
    for (uint32_t i = 0; i < block.member_count; i++) {
        const ir_member *member = &block.members[i];
        ir_member measured = *member;
        ir_extent extent = ir_lay_out_member(layouts, &measured, IR_STD140, false);
        uint32_t number = string_table_intern(shared->memory, &shared->names, member->name);
        if (number == shared->uniforms.count) {
            VECTOR_PUSH(shared->memory, &shared->uniforms, (uniform){module, member, extent, 0});
            continue;
        }
        uniform *first = &shared->uniforms.items[number];
        check_same_uniform(first, module, member);
        if (extent.size > first->extent.size)
            first->extent = extent;
    }
}

void pass_share_default_block(ir_module *const *stages, uint32_t count)
{
    if (count < 2)
        return;
    shared_block shared = {.memory = stages[0]->memory};
    for (uint32_t i = 0; i < count; i++) {
        const ir_struct *block = default_block(stages[i]);
        if (block)
            add_members(&shared, stages[i], *block);
    }

    uint32_t end = 0;
    FOR_EACH(each, &shared.uniforms) {
        each->offset = ir_align_up(end, each->extent.alignment);
        end = each->offset + each->extent.size;
        if (end > LIMIT_TYPE_BYTES)
            diag_limit(each->module->ctx, each->member->location, "bytes of loose uniforms",
                       LIMIT_TYPE_BYTES);
    }

    for (uint32_t i = 0; i < count; i++) {
        const ir_struct *block = default_block(stages[i]);
        for (uint32_t j = 0; block && j < block->member_count; j++) {
            ir_member *member = &block->members[j];
            uint32_t number = string_table_intern(shared.memory, &shared.names, member->name);
            ir_decorate(&member->decorations, IR_OFFSET, shared.uniforms.items[number].offset);
        }
    }
}
