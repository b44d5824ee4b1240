/* Declarations of interface blocks and buffer references. */
#include "glsl/check/state.h"

static bool is_varying(const qualifiers *given)
{
    return given->storage == STORAGE_IN || given->storage == STORAGE_OUT;
}

static bool is_laid_out(const qualifiers *given)
{
    return given->storage >= STORAGE_UNIFORM && given->storage <= STORAGE_SHARED;
}

static reference_block *find_reference(checker *c, const token *name)
{
    symbol *named = c->symbols[name->value];
    if (named != NULL && named->kind == SYMBOL_TYPE && named->type->kind == TYPE_REFERENCE)
        return &c->shader.references.items[named->member];
    glsl_type *record = declare_record(c->unit, TYPE_REFERENCE, name->value);
    named = new_symbol(c, SYMBOL_TYPE, name->value, name->location, record);
    named->member = c->shader.references.count;
    declare_symbol(c, named);
    VECTOR_PUSH(c->memory, &c->shader.references,
                (reference_block){.type = record, .location = name->location});
    return VECTOR_LAST(&c->shader.references);
}

void declare_reference(checker *c, const token *name)
{
    find_reference(c, name);
}

static void check_special_buffer(checker *c, qualifiers *given, layout_slot slot,
                                 storage_class needed)
{
    if (!has_layout(given, slot))
        return;
    const char *spelling = layout_spelling(c, slot, true);
    if (given->storage != needed || has_layout(given, LAYOUT_BINDING) ||
        has_layout(given, LAYOUT_SET)) {
        if (slot != LAYOUT_REFERENCE || given->storage != needed)
            report(c->unit, DIAG_LAYOUT_PLACE, given->location,
                   "layout(%s) needs a %s block with no binding or set", spelling,
                   storage_spelling(needed));
    } else if (slot != LAYOUT_REFERENCE && claim(c, CLAIM_ONLY_ONE, needed, given->location) != 0) {
        report(c->unit, DIAG_REDECLARED, given->location, "a shader can have only one %s block",
               spelling);
    }
}

static void settle_buffer_qualifiers(checker *c, qualifiers *given)
{
    bool is_uniform = given->storage == STORAGE_UNIFORM;
    bool is_pushed = has_layout(given, LAYOUT_PUSH_CONSTANT);
    const qualifiers *defaults = c->block_defaults[given->storage - STORAGE_UNIFORM];
    if (given->storage != STORAGE_BUFFER)
        require(c->unit, is_uniform ? GATE_UNIFORM_BLOCKS : GATE_SHARED_BLOCKS, given->location,
                "this block");
    check_flags(c, given, is_uniform && c->unit->is_strict ? 0 : MEMORY_QUALIFIERS, "this block");
    check_layout_places(c, given, ON_BLOCK, "this block");
    check_special_buffer(c, given, LAYOUT_PUSH_CONSTANT, STORAGE_UNIFORM);
    check_special_buffer(c, given, LAYOUT_SHADER_RECORD, STORAGE_BUFFER);
    check_special_buffer(c, given, LAYOUT_REFERENCE, STORAGE_BUFFER);
    if (has_layout(given, LAYOUT_SHADER_RECORD))
        given->flags |= IS_READONLY;

    if (defaults != NULL)
        inherit_layout(given, defaults, LAYOUT_ROW_MAJOR);
    if (defaults != NULL && !is_pushed)
        inherit_layout(given, defaults, LAYOUT_PACKING);
    if (!has_layout(given, LAYOUT_PACKING))
        set_layout(given, LAYOUT_PACKING,
                   c->unit->is_strict         ? PACKING_SHARED
                   : is_uniform && !is_pushed ? PACKING_STD140
                                              : PACKING_STD430);
    if (is_uniform && !is_pushed && given->layout[LAYOUT_PACKING] == PACKING_STD430)
        require(c->unit, GATE_SCALAR_LAYOUT, given->location, "std430 on a uniform block");
}

static void settle_varying_qualifiers(checker *c, qualifiers *given)
{
    bool is_output = given->storage == STORAGE_OUT;
    if (!allows(c->unit, GATE_GEOMETRY) || c->unit->is_strict)
        require(c->unit, GATE_VARYING_BLOCKS, given->location, "a block of inputs or outputs");
    if (in_stage(c->unit, is_output ? IN_FRAGMENT : IN_VERTEX))
        report(c->unit, DIAG_QUALIFIER, given->location, "the %s of a %s shader cannot be a block",
               is_output ? "outputs" : "inputs", scl_stage_name(c->module->stage));
    if (c->unit->is_strict)
        check_flags(c, given, IS_PATCH | IS_PER_PRIMITIVE | IS_PER_VERTEX, "a whole block");
    check_layout_places(c, given, ON_VARYING_BLOCK | (is_output ? ON_ANY_OUTPUT : 0), "this block");
    check_varying_qualifiers(c, given);
    if (is_output)
        inherit_output_layout(c, given, &c->shader.outputs);
}

static void inherit_from_block(qualifiers *member, const qualifiers *block)
{
    member->storage = block->storage;
    member->flags |=
        block->flags &
        ~(uint32_t)(member->flags & INTERPOLATION_QUALIFIERS ? INTERPOLATION_QUALIFIERS : 0);
    inherit_layout(member, block, LAYOUT_ROW_MAJOR);
    inherit_layout(member, block, LAYOUT_ALIGN);
}

void begin_block(checker *c, const qualifiers *given, const token *name, block_declaration *block)
{
    qualifiers *own = keep_qualifiers(c, given);
    if (c->scope != 0 || given->storage == STORAGE_NONE)
        report(c->unit, DIAG_QUALIFIER, name->location,
               "a block needs a storage such as 'uniform', and must be outside functions");
    else if (name_word(c->unit, name->value) != WORD_gl_PerVertex)
        check_storage(c, own, name->location);
    if (is_varying(own))
        settle_varying_qualifiers(c, own);
    else if (is_laid_out(own))
        settle_buffer_qualifiers(c, own);
    else
        check_layout_places(c, own, ON_PAYLOAD, "this block");

    qualifiers inherited = {.location = own->location};
    inherit_from_block(&inherited, own);
    *block = (block_declaration){
        .name = name, .qualifiers = own, .inherited = keep_qualifiers(c, &inherited)};
    reference_block *reference = has_layout(own, LAYOUT_REFERENCE) ? find_reference(c, name) : NULL;
    if (reference != NULL && reference->qualifiers == NULL) {
        reference->qualifiers = own;
        block->record = reference->type;
    } else {
        block->record = declare_record(c->unit, TYPE_BLOCK, name->value);
    }
}

static void check_member_qualifiers(checker *c, const qualifiers *block, qualifiers *given)
{
    if (given->storage != STORAGE_NONE && given->storage != block->storage)
        report(c->unit, DIAG_QUALIFIER, given->location, "a member of this block cannot be '%s'",
               storage_spelling(given->storage));
    if (!is_varying(block)) {
        check_flags(
            c, given,
            HAS_PRECISION | IS_PRECISE |
                (block->storage != STORAGE_UNIFORM || !c->unit->is_strict ? MEMORY_QUALIFIERS : 0),
            "a member of this block");
        check_layout_places(c, given, is_laid_out(block) ? ON_MEMBER : 0, "a member");
        if (has_layout(given, LAYOUT_OFFSET))
            require_if_strict(c->unit, GATE_ENHANCED_LAYOUTS, given->location, "a member's offset");
        inherit_from_block(given, block);
        return;
    }
    check_layout_places(c, given,
                        ON_VARYING_MEMBER | (block->storage == STORAGE_OUT ? ON_ANY_OUTPUT : 0),
                        "a member");
    if (has_layout(given, LAYOUT_LOCATION))
        require_if_strict(c->unit, GATE_MEMBER_LOCATIONS, given->location, "a member's location");
    else if (has_layout(given, LAYOUT_COMPONENT) && !has_layout(block, LAYOUT_LOCATION))
        report(c->unit, DIAG_LAYOUT_MISSING, given->location, "layout(component) needs a location");
    static const layout_slot shared_slots[] = {LAYOUT_STREAM, LAYOUT_XFB_BUFFER};
    for (size_t i = 0; i < COUNT_OF(shared_slots); i++) {
        uint32_t blocks = layout_or(block, shared_slots[i], 0);
        if (layout_or(given, shared_slots[i], blocks) != blocks)
            report(c->unit, DIAG_LAYOUT_CONFLICT, given->location, "the block's %s is %u",
                   layout_spelling(c, shared_slots[i], 0), blocks);
    }
    inherit_from_block(given, block);
    inherit_output_layout(c, given, block);
    check_varying_qualifiers(c, given);
}

const qualifiers *check_member(checker *c, const block_declaration *block, const qualifiers *given,
                               const declarator *member)
{
    const qualifiers *merged = block->inherited;
    if (given->storage != STORAGE_NONE ||
        (given->flags & ~(uint32_t)(HAS_PRECISION | IS_RELAXED)) || given->slots != 0 ||
        given->annotations != NULL) {
        qualifiers *own = keep_qualifiers(c, given);
        check_member_qualifiers(c, block->qualifiers, own);
        merged = own;
    }
    if (member->type->holds & (HOLDS_OPAQUE | HOLDS_RAW))
        report(c->unit, DIAG_DECLARED_TYPE, member->location, "a block cannot hold %s",
               a_type(c->unit, member->type));
    else if (is_varying(merged) && find_builtin_variable(name_word(c->unit, member->name)) == NULL)
        check_varying(c, merged, member);
    if (c->unit->is_strict && layout_or(block->qualifiers, LAYOUT_PACKING, 0) >= PACKING_SHARED &&
        (has_layout(merged, LAYOUT_OFFSET) || has_layout(merged, LAYOUT_ALIGN)))
        report(c->unit, DIAG_LAYOUT_PLACE, member->location,
               "offset and align need std140 or std430");
    return merged;
}

static void check_member_locations(checker *c, const block_declaration *block,
                                   const glsl_type *type)
{
    uint32_t located = 0;
    for (uint32_t i = 0; i < block->field_count; i++)
        located += has_layout(block->fields[i].qualifiers, LAYOUT_LOCATION);
    if (located != 0 && type->kind == TYPE_ARRAY)
        report(c->unit, DIAG_LAYOUT_PLACE, block->name->location,
               "the members of an array of blocks cannot have locations");
    else if (!has_layout(block->qualifiers, LAYOUT_LOCATION) && located != block->field_count &&
             (located != 0 || c->ctx->options.dialect == DIALECT_VULKAN))
        report(c->unit, DIAG_LAYOUT_MISSING, block->name->location,
               "either the block or all of its members need a location");
}

static void check_sizes(checker *c, const block_declaration *block)
{
    const qualifiers *given = block->qualifiers;
    for (uint32_t i = 0; i < block->field_count; i++) {
        bool is_runtime = given->storage == STORAGE_BUFFER && i + 1 == block->field_count;
        if (is_unsized_array(block->fields[i].type) && !is_runtime && c->unit->is_es &&
            !is_varying(given))
            report(c->unit, DIAG_ARRAY_SIZE, block->fields[i].location,
                   "only the last member of a buffer can be an array with no size");
    }
    const glsl_type *type = block->instance.type;
    if (type->kind != TYPE_ARRAY)
        return;
    for (const glsl_type *inner = type->element; inner->kind == TYPE_ARRAY; inner = inner->element)
        if (inner->length == 0)
            report(c->unit, DIAG_ARRAY_SIZE, block->instance.location,
                   "only the outermost size can be left out");
    if (has_layout(given, LAYOUT_PUSH_CONSTANT) || has_layout(given, LAYOUT_SHADER_RECORD) ||
        given->storage == STORAGE_SHARED)
        report(c->unit, DIAG_DECLARED_TYPE, block->instance.location,
               "this block cannot be an array");
    else if (type->length == 0 && c->unit->is_es && !is_varying(given) &&
             !allows(c->unit, GATE_NON_UNIFORM))
        report(c->unit, DIAG_ARRAY_SIZE, block->instance.location,
               "this array of blocks needs a size");
}

void declare_block_names(checker *c, symbol *variable, const block_declaration *block)
{
    if (block->instance.name != 0) {
        variable->name = block->instance.name;
        declare_symbol(c, variable);
        return;
    }
    for (uint32_t i = 0; i < block->field_count; i++) {
        const field *member = &block->fields[i];
        if (find_field(c->unit, block->record, member->name) != member)
            continue;
        symbol *named = new_symbol(c, SYMBOL_MEMBER, member->name, member->location, member->type);
        named->block = variable;
        named->member = i;
        declare_symbol(c, named);
    }
}

const glsl_type *instance_type(checker *c, const glsl_type *record)
{
    if (record->kind != TYPE_REFERENCE || record->length == 0)
        return record;
    glsl_type *block = declare_record(c->unit, TYPE_BLOCK, record->name);
    define_record(c->unit, block,
                  arena_copy(c->memory, record->fields, record->length * sizeof(field)),
                  record->length);
    return block;
}

void declare_block(checker *c, block_declaration *block)
{
    qualifiers *given = block->qualifiers;
    const declarator *instance = &block->instance;
    if (strncmp(name_text(c->unit, block->name->value), "gl_", strlen("gl_")) == 0) {
        redeclare_builtin_block(c, block);
        return;
    }
    source_location earlier =
        claim(c, CLAIM_BLOCK_NAME + given->storage, block->name->value, block->name->location);
    if (earlier != 0 && share_block(c, block))
        return;
    if (earlier != 0)
        report_redeclared(c->unit, block->name->value, block->name->location, earlier);
    if (instance->name != 0)
        require_if_strict(c->unit, GATE_INSTANCE_NAMES, instance->location,
                          "a block's instance name");
    check_sizes(c, block);
    if (has_layout(given, LAYOUT_REFERENCE) && instance->name == 0)
        return;

    symbol *variable =
        new_symbol(c, SYMBOL_VARIABLE, instance->name, instance->location, instance->type);
    variable->storage = (uint8_t)given->storage;
    variable->flags = given->flags;
    variable->qualifiers = given;
    add_global(c, variable);
    if (is_varying(given))
        check_member_locations(c, block, check_arrayed(c, variable));
    else if (given->storage >= STORAGE_PAYLOAD && given->storage < STORAGE_HIT_ATTRIBUTE)
        register_payload(c, variable);
    declare_block_names(c, variable, block);
}
