/* Symbols for built-in variables, which are made when a shader first names or redeclares them. */
#include "glsl/check/state.h"

static bool is_block(const builtin_variable *row)
{
    return row->form == VARIABLE_VERTEX_BLOCK || row->form == VARIABLE_PRIMITIVE_BLOCK;
}

static bool is_block_member(const builtin_variable *row)
{
    return row->form == VARIABLE_PER_VERTEX || row->form == VARIABLE_PER_PRIMITIVE;
}

/* Whether it is reached only through gl_in or the like. */
static bool is_inside_array(const checker *c, const builtin_variable *row)
{
    return is_block_member(row) &&
           (row->storage == STORAGE_IN || in_stage(c->unit, IN_CONTROL | IN_MESH));
}

static uint32_t block_bit(storage_class side, bool is_per_primitive)
{
    return 1U << (side == STORAGE_IN ? 0 : is_per_primitive ? 2 : 1);
}

static const glsl_type *type_of_row(checker *c, const builtin_variable *row, name_id name)
{
    const glsl_type *type = is_state(row) ? state_type(c, row->form) : basic_type(row->type);
    if (is_block(row))
        return array_type(c->unit, declare_record(c->unit, TYPE_BLOCK, name), 0, IR_NONE);
    if (row->form == VARIABLE_MATRIX)
        return numeric_type(IR_F32, 4, 3);
    if (row->form == VARIABLE_TRANSPOSED)
        return numeric_type(IR_F32, 3, 4);
    if (row->form == VARIABLE_INDICES || row->number == UNSIZED_LENGTH)
        return array_type(c->unit, type, 0, IR_NONE);
    return row->number != 0 ? array_type(c->unit, type, (uint32_t)row->number, IR_NONE) : type;
}

static symbol *new_global(checker *c, storage_class place, name_id name, source_location location,
                          const glsl_type *type)
{
    symbol *made = new_symbol(c, SYMBOL_VARIABLE, name, location, type);
    made->storage = (uint8_t)place;
    made->qualifiers = keep_qualifiers(c, &(qualifiers){.storage = place, .location = location});
    if (place == STORAGE_UNIFORM)
        add_global(c, made);
    return made;
}

void declare_framebuffer_height(checker *c)
{
    FOR_EACH(known, &c->shader.builtins)
        if ((*known)->builtin->builtin == IR_BUILTIN_FRAG_COORD && (*known)->is_used &&
            !has_layout((*known)->qualifiers, LAYOUT_UPPER_LEFT))
            c->shader.framebuffer_height =
                new_global(c, STORAGE_UNIFORM, find_name(c, "gl_FramebufferHeight", WORD_NONE),
                           (*known)->location, basic_type(IR_F32));
}

static symbol *symbol_of_row(checker *c, const builtin_variable *row, name_id name,
                             source_location location)
{
    FOR_EACH(known, &c->shader.builtins)
        if ((*known)->builtin == row)
            return *known;
    if (row->storage == STORAGE_UNIFORM)
        FOR_EACH(known, &c->shader.globals)
            if ((*known)->name == name)
                return *known;
    symbol *made = new_global(c, row->storage, name, location, type_of_row(c, row, name));
    if (row->form == VARIABLE_STATE_DEPTH_RANGE)
        made->initializer = initial_depth_range(c);
    if (row->storage == STORAGE_UNIFORM)
        return made;

    made->is_builtin = true;
    made->builtin = row;
    made->flags = row->form == VARIABLE_PATCH ? IS_PATCH
                  : row->form == VARIABLE_PER_PRIMITIVE || row->form == VARIABLE_PRIMITIVE_BLOCK ||
                          row->form == VARIABLE_INDICES
                      ? IS_PER_PRIMITIVE
                      : 0;
    made->is_hidden =
        is_block_member(row) &&
        (c->hidden_blocks & block_bit(row->storage, row->form == VARIABLE_PER_PRIMITIVE));
    made->is_arrayed = is_block(row) || row->form == VARIABLE_INDICES || is_inside_array(c, row);
    if (made->is_arrayed && !is_block_member(row))
        size_arrayed(c, made);
    VECTOR_PUSH(c->memory, &c->shader.builtins, made);
    return made;
}

static symbol *constant_of_row(checker *c, const builtin_variable *row, const token *name)
{
    enum {
        MOST_GROUP_DEPTH = 64,
        MOST_GROUP_WIDTH = 1024
    };
    symbol *made =
        new_symbol(c, SYMBOL_CONSTANT, name->value, name->location, basic_type(row->type));
    uint64_t number = (uint32_t)row->number;
    if (row->form == VARIABLE_GROUP_SIZE) {
        if (!has_workgroup_size(c))
            report_or_warn(c->unit, DIAG_LAYOUT_MISSING, name->location,
                           "gl_WorkGroupSize is used before the size is declared");
        made->value = workgroup_size(c);
        if (ir_is_specialized(c->module, made->value))
            c->module->workgroup_size = made->value;
    } else {
        uint64_t depth = number == MOST_GROUP_WIDTH ? MOST_GROUP_DEPTH : number;
        made->value =
            ir_constant_vector(c->module, row->type, (const uint64_t[]){number, number, depth});
    }
    return made;
}

/* The row of a name that this stage sees outside any array of blocks. */
static const builtin_variable *visible_row(checker *c, name_id name, source_location location)
{
    const char *text = name_text(c->unit, name);
    const builtin_variable *row = find_builtin_variable(name_word(c->unit, name));
    const builtin_variable *inside = NULL;
    for (; row != NULL && (!in_stage(c->unit, row->stages) || is_inside_array(c, row));
         row = next_variant(row))
        if (inside == NULL && in_stage(c->unit, row->stages))
            inside = row;
    if (row == NULL && inside != NULL)
        report(c->unit, DIAG_UNDECLARED, location, "in this stage '%s' is a member of %s[]", text,
               in_stage(c->unit, IN_MESH)
                   ? (inside->form == VARIABLE_PER_VERTEX ? "gl_MeshVerticesEXT"
                                                          : "gl_MeshPrimitivesEXT")
               : inside->storage == STORAGE_IN ? "gl_in"
                                               : "gl_out");
    else if (row == NULL)
        require_stage(c->unit, 0, location, text);
    else if (require_for_name(c->unit, row->gate, location, text))
        return row;
    return NULL;
}

static bool check_not_hidden(checker *c, const symbol *variable, source_location location)
{
    if (variable->is_hidden)
        report(c->unit, DIAG_UNDECLARED, location,
               "'%s' was left out when its block was redeclared",
               name_text(c->unit, variable->name));
    return !variable->is_hidden;
}

symbol *use_builtin_variable(checker *c, const token *name)
{
    const builtin_variable *row = visible_row(c, name->value, name->location);
    symbol *named = NULL;
    if (row != NULL && (row->form == VARIABLE_CONSTANT || row->form == VARIABLE_GROUP_SIZE))
        return constant_of_row(c, row, name);
    if (row != NULL)
        named = symbol_of_row(c, row, name->value, name->location);
    if (named == NULL || !check_not_hidden(c, named, name->location))
        named = new_symbol(c, SYMBOL_VARIABLE, name->value, name->location, &error_type);
    c->symbols[name->value] = named;
    return named;
}

expression *check_ftransform(checker *c, const call *site)
{
    static const struct {
        char text[32];
        uint16_t word;
    } names[] = {{"gl_ModelViewProjectionMatrix", WORD_gl_ModelViewProjectionMatrix},
                 {"gl_Vertex", WORD_gl_Vertex}};
    source_location location = site->name->location;
    if (site->count != 0) {
        report(c->unit, DIAG_NO_OVERLOAD, location, "ftransform() takes no arguments");
        return &c->error;
    }
    expression *factors[COUNT_OF(names)];
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (c->transform_factors[i] == NULL)
            c->transform_factors[i] =
                symbol_of_row(c, find_builtin_variable(names[i].word),
                              find_name(c, names[i].text, names[i].word), location);
        factors[i] = variable_expression(c, c->transform_factors[i], location);
    }
    return check_binary(c, &(token){.kind = TOKEN_STAR, .location = location}, factors[0],
                        factors[1]);
}

static symbol *block_member(checker *c, storage_class side, bool is_per_primitive, name_id name,
                            source_location location)
{
    const builtin_variable *row = find_builtin_variable(name_word(c->unit, name));
    for (; row != NULL; row = next_variant(row))
        if (in_stage(c->unit, row->stages) && row->storage == side &&
            row->form == (is_per_primitive ? VARIABLE_PER_PRIMITIVE : VARIABLE_PER_VERTEX))
            break;
    if (row == NULL) {
        suggestion search = {.wanted = name_text(c->unit, name)};
        suggest_builtin_variables(c->unit, &search);
        report(c->unit, DIAG_NO_MEMBER, location, "this built-in block has no member '%s'%s",
               search.wanted, suggestion_text(c->unit, &search));
        return NULL;
    }
    return symbol_of_row(c, row, name, location);
}

/* Each member is a variable of its own, so block[i].member becomes member[i]. */
expression *select_builtin_member(checker *c, const token *name, expression *element)
{
    const symbol *block = element->left->variable;
    symbol *member = block_member(c, block->storage, block->flags & IS_PER_PRIMITIVE, name->value,
                                  name->location);
    if (member == NULL || !check_not_hidden(c, member, name->location) ||
        !require_for_name(c->unit, member->builtin->gate, name->location,
                          name_text(c->unit, name->value)))
        return &c->error;
    element->left = variable_expression(c, member, element->left->location);
    element->left->type = array_type(c->unit, member->type, 0, IR_NONE);
    element->type = member->type;
    return element;
}

/* A redeclaration may add a size and qualifiers, and change nothing else. */
static void merge_declaration(checker *c, symbol *variable, const qualifiers *given,
                              const declarator *declared)
{
    const glsl_type *old = variable->type;
    const glsl_type *new = declared->type;
    bool is_resized = old->kind == TYPE_ARRAY && new->kind == TYPE_ARRAY &&
                      old->element == new->element && (old->length == 0 || new->length == 0);
    if ((old != new && !is_resized) || declared->initializer != NULL) {
        report(c->unit, DIAG_REDECLARED, declared->location, "'%s' is %s, and takes no initialiser",
               name_text(c->unit, variable->name), a_type(c->unit, old));
        return;
    }
    if (is_resized && new->length != 0) {
        if (new->length < variable->used_length)
            report(c->unit, DIAG_ARRAY_SIZE, declared->location,
                   "'%s' has already been indexed past this size",
                   name_text(c->unit, variable->name));
        else if (variable->builtin->number == UNSIZED_LENGTH && new->length > MOST_BUILTIN_ELEMENTS)
            report(c->unit, DIAG_ARRAY_SIZE, declared->location,
                   "'%s' can have at most %d elements", name_text(c->unit, variable->name),
                   MOST_BUILTIN_ELEMENTS);
        variable->type = new;
    }
    variable->flags |= given->flags;
    *variable->qualifiers = *given;
    variable->is_redeclared = true;
}

void redeclare_builtin(checker *c, qualifiers *given, const declarator *declared)
{
    const char *text = name_text(c->unit, declared->name);
    const builtin_variable *row = visible_row(c, declared->name, declared->location);
    if (row == NULL || declared->type == &error_type)
        return;
    /* It is redeclared with no storage, and only to give it a precision. */
    if (row->form == VARIABLE_LAST_COLOR && given->storage == STORAGE_NONE)
        return;
    if (given->storage != row->storage || row->storage == STORAGE_NONE ||
        row->storage == STORAGE_UNIFORM || is_block(row) || row->form == VARIABLE_GROUP_SIZE) {
        report(c->unit, DIAG_REDECLARED, declared->location,
               "'%s' is built in, and cannot be redeclared like this", text);
        return;
    }
    symbol *variable = symbol_of_row(c, row, declared->name, declared->location);
    uint32_t places = row->builtin == IR_BUILTIN_FRAG_COORD   ? ON_FRAG_COORD
                      : row->builtin == IR_BUILTIN_FRAG_DEPTH ? ON_FRAG_DEPTH
                      : row->storage == STORAGE_OUT           ? ON_ANY_OUTPUT
                                                              : 0;
    check_layout_places(c, given, places, text);
    check_varying_qualifiers(c, given);
    if (places & (ON_FRAG_COORD | ON_FRAG_DEPTH)) {
        const qualifiers *earlier = variable->qualifiers;
        if (variable->is_used && !variable->is_redeclared && c->earlier_objects == NULL)
            report(c->unit, DIAG_REDECLARED, declared->location,
                   "'%s' must be redeclared before it is used", text);
        else if (variable->is_redeclared &&
                 (earlier->slots != given->slots ||
                  layout_or(earlier, LAYOUT_DEPTH, 0) != layout_or(given, LAYOUT_DEPTH, 0)))
            report(c->unit, DIAG_LAYOUT_CONFLICT, declared->location,
                   "'%s' was redeclared with another layout", text);
    } else if (places != 0) {
        inherit_output_layout(c, given, &c->shader.outputs);
    }
    merge_declaration(c, variable, given, declared);
    if (row->form == VARIABLE_INDICES)
        size_arrayed(c, variable);
}

/* The row of gl_in or the like that the redeclaration is of; NULL where the block has no instance.
 */
static bool find_instance(const checker *c, const block_declaration *block, bool is_per_primitive,
                          const builtin_variable **row)
{
    storage_class side = block->qualifiers->storage;
    const glsl_type *type = block->instance.type;
    *row = find_builtin_variable(name_word(c->unit, block->instance.name));
    if (side == STORAGE_OUT && in_stage(c->unit, IN_LAST))
        return block->instance.name == 0;
    return *row != NULL && in_stage(c->unit, (*row)->stages) && (*row)->storage == side &&
           (*row)->form == (is_per_primitive ? VARIABLE_PRIMITIVE_BLOCK : VARIABLE_VERTEX_BLOCK) &&
           type->kind == TYPE_ARRAY && type->element->kind == TYPE_BLOCK;
}

static void hide_members(checker *c, const block_declaration *block, bool is_per_primitive)
{
    storage_class side = block->qualifiers->storage;
    if (c->hidden_blocks & block_bit(side, is_per_primitive))
        report(c->unit, DIAG_REDECLARED, block->name->location, "this block is already redeclared");
    c->hidden_blocks |= block_bit(side, is_per_primitive);
    FOR_EACH(known, &c->shader.builtins) {
        if ((*known)->storage != side ||
            (*known)->builtin->form !=
                (is_per_primitive ? VARIABLE_PER_PRIMITIVE : VARIABLE_PER_VERTEX))
            continue;
        if ((*known)->is_used && c->earlier_objects == NULL)
            report(c->unit, DIAG_REDECLARED, block->name->location,
                   "this block must be redeclared before '%s' is used",
                   name_text(c->unit, (*known)->name));
        (*known)->is_hidden = true;
    }
}

void redeclare_builtin_block(checker *c, const block_declaration *block)
{
    glsl_word word = name_word(c->unit, block->name->value);
    bool is_per_primitive = word == WORD_gl_MeshPerPrimitiveEXT;
    const builtin_variable *row = NULL;
    if (word != (is_per_primitive             ? word
                 : in_stage(c->unit, IN_MESH) ? WORD_gl_MeshPerVertexEXT
                                              : WORD_gl_PerVertex) ||
        !find_instance(c, block, is_per_primitive, &row)) {
        report(c->unit, DIAG_REDECLARED, block->name->location,
               "this stage has no built-in block with this name, storage and instance name");
        return;
    }
    hide_members(c, block, is_per_primitive);
    if (row != NULL && block->instance.type->length != 0) {
        symbol *instance = symbol_of_row(c, row, block->instance.name, block->instance.location);
        instance->type =
            array_type(c->unit, instance->type->element, block->instance.type->length, IR_NONE);
        size_arrayed(c, instance);
    }
    uint32_t xfb_offset = layout_or(block->qualifiers, LAYOUT_XFB_OFFSET, 0);
    for (const field *listed = block->fields; listed != block->fields + block->field_count;
         listed++) {
        symbol *member = block_member(c, block->qualifiers->storage, is_per_primitive, listed->name,
                                      listed->location);
        if (member == NULL)
            continue;
        member->is_hidden = false;
        merge_declaration(c, member, listed->qualifiers,
                          &(declarator){listed->name, listed->location, listed->type, NULL});
        inherit_output_layout(c, member->qualifiers, block->qualifiers);
        if (has_layout(block->qualifiers, LAYOUT_XFB_OFFSET)) {
            xfb_offset = layout_or(member->qualifiers, LAYOUT_XFB_OFFSET, xfb_offset);
            set_layout(member->qualifiers, LAYOUT_XFB_OFFSET, xfb_offset);
            xfb_offset += listed->type->components * (uint32_t)sizeof(float);
        }
    }
}
