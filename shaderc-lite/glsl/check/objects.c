/* A stage of several shader objects. Each has its own scope, but a global variable, block or
 * function that two of them declare is one thing. */
#include "glsl/check/state.h"

void begin_object(checker *c, const glsl_object_start *start)
{
    c->unit->version = start->version;
    memset(c->unit->opened, 0, sizeof c->unit->opened);
    c->unit->is_es = start->profile == PROFILE_ES;
    c->unit->source->profile = start->profile;
    if (c->earlier_objects == NULL)
        c->earlier_objects = ARENA_ARRAY(c->memory, symbol *, c->symbol_count);
    for (name_id name = 1; name < c->symbol_count; name++) {
        symbol *named = c->symbols[name];
        if (named == NULL || strncmp(name_text(c->unit, name), "gl_", strlen("gl_")) == 0)
            continue;
        if (named->kind != SYMBOL_CONSTANT)
            c->earlier_objects[name] = named;
        c->symbols[name] = NULL;
    }
    FOR_EACH(builtin, &c->shader.builtins)
        (*builtin)->is_hidden = false;
    c->hidden_blocks = 0;
    c->earlier_globals = c->shader.globals.count;
    memset(c->block_defaults, 0, sizeof c->block_defaults);
}

symbol *earlier_object_symbol(const checker *c, name_id name)
{
    return c->earlier_objects != NULL ? c->earlier_objects[name] : NULL;
}

/* An array with no size goes with one of any. */
static bool types_agree(const glsl_type *first, const glsl_type *second)
{
    return first == second ||
           (first->kind == TYPE_ARRAY && second->kind == TYPE_ARRAY &&
            first->element == second->element && (first->length == 0 || second->length == 0));
}

static bool layouts_agree(const qualifiers *first, const qualifiers *second)
{
    for (uint64_t both = first->slots & second->slots; both != 0; both &= both - 1)
        if (first->layout[__builtin_ctzll(both)] != second->layout[__builtin_ctzll(both)])
            return false;
    return true;
}

static bool fields_agree(const glsl_type *first, const glsl_type *second)
{
    for (uint32_t i = 0; i < first->length && i < second->length; i++) {
        const field *one = &first->fields[i];
        const field *other = &second->fields[i];
        if (one->name != other->name || !types_agree(one->type, other->type) ||
            (one->qualifiers != NULL && !layouts_agree(one->qualifiers, other->qualifiers)))
            return false;
    }
    return first->length == second->length;
}

const glsl_type *share_struct(checker *c, const glsl_type *record)
{
    const symbol *other = c->scope == 0 ? earlier_object_symbol(c, record->name) : NULL;
    bool is_same = other != NULL && other->kind == SYMBOL_TYPE &&
                   other->type->kind == TYPE_STRUCT && fields_agree(other->type, record);
    return is_same ? other->type : record;
}

static void report_difference(checker *c, name_id name, source_location location,
                              const symbol *other, const char *what)
{
    if (report(c->unit, DIAG_LINK_TYPE_MISMATCH, location,
               "'%s' has another %s in another shader of this stage", name_text(c->unit, name),
               what))
        diag_note(c->ctx, other->location, "the other declaration is here");
}

/* Takes what only the later declaration says. Returns what they differ in, or NULL. */
static const char *merge(symbol *other, const qualifiers *given, const glsl_type *type)
{
    if (!layouts_agree(other->qualifiers, given))
        return "layout";
    if (type->kind == TYPE_ARRAY && type->length != 0 && type->length < other->used_length)
        return "size";
    for (layout_slot slot = 0; slot < LAYOUT_SLOT_COUNT; slot++)
        inherit_layout(other->qualifiers, given, slot);
    if (is_unsized_array(other->type))
        other->type = type;
    return NULL;
}

static bool initializers_agree(const expression *first, const expression *second)
{
    return first == NULL || second == NULL ||
           (first->kind == EXPRESSION_CONSTANT && second->kind == EXPRESSION_CONSTANT &&
            first->constant == second->constant);
}

bool share_variable(checker *c, const qualifiers *given, const declarator *declared)
{
    symbol *other = earlier_object_symbol(c, declared->name);
    if (other == NULL || other->kind != SYMBOL_VARIABLE || other->qualifiers == NULL ||
        c->symbols[declared->name] != NULL)
        return false;
    const char *difference =
        other->storage != (given->storage != STORAGE_NONE ? given->storage : STORAGE_PRIVATE)
            ? "storage"
        : !types_agree(other->type, declared->type) ? "type"
        : !initializers_agree(other->initializer, declared->initializer)
            ? "initialiser"
            : merge(other, given, declared->type);
    if (difference != NULL)
        report_difference(c, declared->name, declared->location, other, difference);
    else if (other->initializer == NULL)
        other->initializer = declared->initializer;
    declare_symbol(c, other);
    return true;
}

static symbol *earlier_block(const checker *c, const block_declaration *block)
{
    for (uint32_t i = 0; i < c->earlier_globals; i++) {
        symbol *global = c->shader.globals.items[i];
        const glsl_type *record = without_arrays(global->type);
        if (record->kind == TYPE_BLOCK && record->name == block->name->value &&
            global->storage == block->qualifiers->storage)
            return global;
    }
    return NULL;
}

static const glsl_type *arrays_around(checker *c, const glsl_type *arrays, const glsl_type *element)
{
    return arrays->kind == TYPE_ARRAY
               ? array_type(c->unit, arrays_around(c, arrays->element, element), arrays->length,
                            arrays->specialized_length)
               : element;
}

bool share_block(checker *c, const block_declaration *block)
{
    context_spend(c->ctx, c->earlier_globals, block->name->location, "match blocks");
    symbol *other = earlier_block(c, block);
    if (other == NULL)
        return false;
    const glsl_type *record = without_arrays(other->type);
    const glsl_type *type = arrays_around(c, block->instance.type, record);
    if (!fields_agree(record, block->record) || !types_agree(other->type, type)) {
        report_difference(c, record->name, block->name->location, other, "type");
        return true;
    }
    const char *difference = merge(other, block->qualifiers, type);
    if (difference != NULL)
        report_difference(c, record->name, block->name->location, other, difference);
    for (uint32_t i = 0; i < record->length; i++)
        if (is_unsized_array(record->fields[i].type))
            record->fields[i].type = block->fields[i].type;
    declare_block_names(c, other, block);
    return true;
}
