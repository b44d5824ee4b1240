/* Single values that the runtime supplies: in push constants, in a buffer, or by specialisation. */
#include "ir/layout.h"
#include "passes/fit/fitter.h"

enum {
    /* Added to the id of a constant that the runtime does not know, to keep its values out. */
    FOREIGN_ID_OFFSET = 1 << 16
};

ir_type fit_block(fitter *f, const char *name, ir_type contents, uint32_t offset)
{
    ir_member *member = ARENA_NEW(f->module->memory, ir_member);
    *member = (ir_member){.name = "data", .type = contents};
    ir_decorate(&member->decorations, IR_OFFSET, offset);
    ir_type block = ir_declare_struct(f->module, name, true);
    ir_define_struct(f->module, block, member, 1);
    return block;
}

/* ---- Push constants ------------------------------------------------------------------------- */

static void add_pushed_word(fitter *f, ir_member *members, uint32_t offset)
{
    uint32_t *index = map_slot(f->module->memory, &f->push_members, offset);
    if (*index)
        return;
    *index = f->push_members.used;
    members[*index - 1] =
        (ir_member){.name = arena_printf(f->module->memory, "word%u", offset / 4), .type = IR_U32};
    ir_decorate(&members[*index - 1].decorations, IR_OFFSET, offset);
}

/* Whole words need no feature, and the runtime's range covers each word that it uses a part of. */
static ir_value make_push_block(fitter *f)
{
    const scl_fit *fit = f->fit;
    ir_member *members = ARENA_ARRAY(f->module->memory, ir_member,
                                     2 * (size_t)fit->resource_count + fit->value_count + 1);
    if (fit->tessellation_limit.source == SCL_FIT_PUSHED)
        add_pushed_word(f, members, fit->tessellation_limit.number);
    for (uint32_t i = 0; i < fit->value_count; i++)
        if (fit->values[i].source == SCL_FIT_PUSHED)
            add_pushed_word(f, members, fit->values[i].number & ~3U);
    for (uint32_t i = 0; i < fit->resource_count; i++) {
        const scl_fit_resource *resource = &fit->resources[i];
        if (resource->path != SCL_FIT_BINDING)
            add_pushed_word(f, members, resource->push_offset & ~3U);
        if (resource->path == SCL_FIT_ADDRESS)
            add_pushed_word(f, members, resource->push_offset + 4);
    }
    ir_type block = ir_declare_struct(f->module, "runtime_data", true);
    ir_define_struct(f->module, block, members, f->push_members.used);
    return ir_add_variable(f->module, IR_STORAGE_PUSH_CONSTANT, block, "runtime_data", 0)->value;
}

ir_value fit_load_pushed(fitter *f, uint32_t offset)
{
    if (!f->push_block)
        f->push_block = make_push_block(f);
    ir_value member = ir_u32(f->module, map_get(&f->push_members, offset & ~3U) - 1);
    return ir_load(f->b, ir_access_one(f->b, f->push_block, member));
}

/* A member with no name in the runtime's module is known by its place among the others. */
static const scl_fit_value *find_pushed(const scl_fit *fit, const char *name, uint32_t index)
{
    const scl_fit_value *at_index = NULL;
    for (uint32_t i = 0, seen = 0; i < fit->value_count; i++) {
        const scl_fit_value *value = &fit->values[i];
        if (value->source != SCL_FIT_PUSHED)
            continue;
        if (seen++ == index)
            at_index = value;
        if (fit_names_match(name, value->name))
            return value;
    }
    return at_index && !at_index->name ? at_index : NULL;
}

typedef struct pushed_bytes {
    uint64_t start;
    uint64_t end;
} pushed_bytes;

/* False if the member's type, which a mod may have changed, cannot start there. */
static bool place_pushed(fitter *f, ir_layouts *layouts, ir_member *member, pushed_bytes *place)
{
    enum {
        SLOT_BYTES = 16
    };
    ir_module *module = f->module;
    bool is_scalar = feature_set_has(&module->required, FEATURE_SCALAR_LAYOUT);
    ir_member trial = *member;
    ir_extent extent =
        ir_lay_out_member(layouts, &trial, is_scalar ? IR_SCALAR_LAYOUT : IR_STD430, false);
    uint32_t size = ir_member_size(module, member);
    place->end = place->start + (size > extent.size ? size : extent.size);
    ir_decorate(&member->decorations, IR_OFFSET, (uint32_t)place->start);
    if (place->start % extent.alignment == 0)
        return true;
    ir_require(module, FEATURE_RELAXED_LAYOUT, member->location);
    return ir_is_scalar_or_vector(member->type) &&
           place->start % (ir_bits(member->type) / 8) == 0 &&
           place->start % SLOT_BYTES + size <= SLOT_BYTES;
}

void fit_push_constants(fitter *f, ir_variable *variable)
{
    ir_module *module = f->module;
    const ir_struct block = *ir_struct_of(module, variable->type);
    ir_layouts *layouts = ir_layouts_create(module);
    pushed_bytes *places = ARENA_ARRAY(module->memory, pushed_bytes, block.member_count);
    for (uint32_t i = 0; i < block.member_count; i++) {
        ir_member *member = &block.members[i];
        const char *name = member->name ? member->name : "";
        const scl_fit_value *value =
            f->fit->by_name && !f->push_block ? find_pushed(f->fit, member->name, i) : NULL;
        if (!value) {
            fit_retire(
                f, variable, DIAG_FIT_UNBOUND,
                arena_printf(module->memory, "has '%s', which the runtime does not push", name));
            return;
        }
        places[i].start = value->number;
        bool has_room = place_pushed(f, layouts, member, &places[i]);
        for (uint32_t j = 0; j < i && has_room; j++)
            has_room = places[j].end <= places[i].start || places[i].end <= places[j].start;
        if (!has_room) {
            fit_retire(f, variable, DIAG_FIT_MISMATCH,
                       arena_printf(module->memory,
                                    "has no room for '%s' at byte %u, where the runtime pushes it; "
                                    "give its members the runtime's types",
                                    name, value->number));
            return;
        }
    }
}

/* ---- Named values --------------------------------------------------------------------------- */

const scl_fit_value *fit_find_value(const scl_fit *fit, const char *name)
{
    for (uint32_t i = 0; i < fit->value_count; i++)
        if (fit->values[i].source != SCL_FIT_ABSENT && fit_names_match(name, fit->values[i].name) &&
            !(fit->by_name && fit->values[i].source == SCL_FIT_PUSHED))
            return &fit->values[i];
    return NULL;
}

static ir_value uniform_variable(fitter *f, const scl_fit_value *value)
{
    FOR_EACH(each, &f->module->variables) {
        if ((*each)->name == value->name && (*each)->storage == IR_STORAGE_UNIFORM)
            return (*each)->value;
    }
    ir_variable *variable =
        ir_add_variable(f->module, IR_STORAGE_UNIFORM,
                        fit_block(f, value->name, IR_U32, value->number), value->name, 0);
    ir_decorate(&variable->decorations, IR_SET, value->set);
    ir_decorate(&variable->decorations, IR_BINDING, value->binding);
    return variable->value;
}

static ir_value specialization_constant(fitter *f, const scl_fit_value *value)
{
    FOR_EACH(constant, &f->module->specializations) {
        if (constant->id == value->number)
            return constant->value;
    }
    return ir_spec_constant(f->module, value->number, ir_u32(f->module, 0), value->name, 0);
}

ir_value fit_load_value(fitter *f, const scl_fit_value *value, ir_type type)
{
    ir_value word = IR_NONE;
    if (value->source == SCL_FIT_PUSHED) {
        word = fit_load_pushed(f, value->number);
    } else if (value->source == SCL_FIT_UNIFORM) {
        ir_value block = uniform_variable(f, value);
        word = ir_load(f->b, ir_access_one(f->b, block, ir_u32(f->module, 0)));
    } else if (value->source == SCL_FIT_SPECIALIZATION) {
        word = specialization_constant(f, value);
    } else {
        word = ir_u32(f->module, value->number);
    }
    return type == IR_BOOL || ir_type_of(f->module, word) == IR_BOOL ? ir_convert(f->b, type, word)
                                                                     : ir_bitcast(f->b, type, word);
}

/* ---- Specialisation constants --------------------------------------------------------------- */

typedef struct demoter {
    fitter *f;
    const scl_fit_value **sources; /* by constant: NULL if it stays one */
    VECTOR(ir_value) specialized;  /* all live ones, each after its operands */
} demoter;

/* The same value as an instruction, or IR_NONE if it depends on no constant that has to be read. */
static ir_value demote(demoter *d, ir_value value)
{
    fitter *f = d->f;
    const ir_instruction instruction = *ir_at(f->module, value);
    if (instruction.op == IR_SPEC_CONSTANT) {
        const scl_fit_value *source = d->sources[ir_operands(f->module, value)[0]];
        return source ? fit_load_value(f, source, instruction.type) : IR_NONE;
    }
    uint32_t *operands = arena_copy(f->module->memory, ir_operands(f->module, value),
                                    instruction.operand_count * sizeof *operands);
    bool has_changed = false;
    ir_operand_kinds kinds = ir_operand_kinds_of(instruction.op);
    for (uint32_t i = 0; i < instruction.operand_count; i++) {
        if (ir_next_operand_kind(&kinds) == 'v' && f->replacements.items[operands[i]]) {
            operands[i] = f->replacements.items[operands[i]];
            has_changed = true;
        }
    }
    ir_op op = instruction.op == IR_SPEC_COMPOSITE ? IR_CONSTRUCT : instruction.op;
    return has_changed ? ir_emit(f->b, op, instruction.type, operands, instruction.operand_count)
                       : IR_NONE;
}

/* Each function reads them first of all, and what it does not use is dead code. */
static void demote_at_entry(void *state, ir_value value)
{
    demoter *d = state;
    fitter *f = d->f;
    if (ir_op_of(f->module, value) != IR_LABEL)
        return;
    context_spend(f->module->ctx, (uint64_t)d->specialized.count * STEPS_FOR_A_PART, 0,
                  "read specialisation constants");
    FOR_EACH(each, &d->specialized) {
        f->replacements.items[*each] = demote(d, *each);
    }
}

static bool can_be_read(ir_type type)
{
    return type == IR_BOOL || ir_bits(type) == 32;
}

void fit_specializations(fitter *f)
{
    ir_module *module = f->module;
    uint32_t count = module->specializations.count;
    demoter d = {.f = f, .sources = ARENA_ARRAY(module->memory, const scl_fit_value *, count)};
    bool has_work = false;
    for (uint32_t i = 0; i < count; i++) {
        ir_specialization *constant = &module->specializations.items[i];
        const scl_fit_value *value = fit_find_value(f->fit, constant->name);
        if (value && value->source == SCL_FIT_SPECIALIZATION) {
            constant->id = value->number;
            continue;
        }
        /* By name, the ids are already the runtime's. */
        if (!f->fit->by_name)
            constant->id += FOREIGN_ID_OFFSET;
        bool is_used = ir_at(module, constant->value)->flags & IR_LIVE;
        if (value && can_be_read(ir_type_of(module, constant->value))) {
            d.sources[i] = value;
            has_work |= is_used;
        } else if (is_used && !f->fit->same_source &&
                   (value || fit_names_match(constant->name, SCL_SAMPLE_COUNT_NAME))) {
            diag_error(module->ctx, DIAG_FIT_UNBOUND, ir_at(module, constant->value)->location,
                       "the runtime does not give this shader %s",
                       value ? constant->name : "the rasteriser's sample count");
        }
    }
    if (!has_work)
        return;
    for (ir_value value = 1; value < module->instructions.count; value++)
        if (ir_is_specialized(module, value) && ir_at(module, value)->flags & IR_LIVE)
            VECTOR_PUSH(module->memory, &d.specialized, value);
    fit_walk(f, demote_at_entry, &d);
}
