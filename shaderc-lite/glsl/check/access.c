/* Names, and the members, elements, swizzles and lengths of values. */
#include "glsl/check/nodes.h"

static ALWAYS_INLINE expression *use_variable(checker *c, symbol *variable,
                                              source_location location)
{
    expression *made = new_expression(c, EXPRESSION_VARIABLE, variable->type, location);
    made->variable = variable;
    made->traits = (variable->is_deferred ? TRAIT_DEFERRED : TRAIT_VARIES) |
                   declared_precision(variable->flags & IS_RELAXED) |
                   (variable->flags & IS_NON_UNIFORM ? TRAIT_NON_UNIFORM : 0) |
                   (variable->storage >= STORAGE_BUFFER ? TRAIT_GUARDED : 0);
    made->memory = variable->flags & MEMORY_QUALIFIERS;
    variable->is_used = true;
    return made;
}

expression *variable_expression(checker *c, symbol *variable, source_location location)
{
    return use_variable(c, variable, location);
}

static inline expression *new_part(checker *c, expression_kind kind, const glsl_type *type,
                                   source_location location, expression *base)
{
    expression *made = new_expression(c, kind, type, location);
    made->left = base;
    made->memory = base->memory;
    adopt(c, made, base);
    return made;
}

static expression *select_field(checker *c, source_location location, expression *base,
                                const field *member)
{
    if (member->type->kind == TYPE_ERROR)
        return &c->error;
    expression *made = new_part(c, EXPRESSION_MEMBER, member->type, location, base);
    with_precision(made, declared_precision(member->is_relaxed));
    made->member = (uint32_t)(member - base->type->fields);
    if (member->is_precise && root_variable(base) != NULL)
        root_variable(base)->flags |= IS_PRECISE;
    if (base->type->kind == TYPE_REFERENCE) {
        made->memory &= IS_COHERENT | IS_DEVICE_COHERENT | IS_VOLATILE;
        made->traits |= TRAIT_VARIES | TRAIT_GUARDED;
    }
    if (member->qualifiers != NULL)
        made->memory |= member->qualifiers->flags & MEMORY_QUALIFIERS;
    return fold(c, made);
}

static NOT_INLINED expression *check_any_name(checker *c, const token *name)
{
    symbol *named = c->symbols[name->value];
    if (named == NULL && find_builtin_variable(name_word(c->unit, name->value)) != NULL)
        named = use_builtin_variable(c, name);
    else if (named == NULL)
        report_undeclared(c, name, "");
    if (named == NULL || named->type == &error_type)
        return &c->error;

    switch ((symbol_kind)named->kind) {
    case SYMBOL_VARIABLE:
        return variable_expression(c, named, name->location);
    case SYMBOL_CONSTANT:
        return with_precision(constant_expression(c, named->type, named->value, name->location),
                              declared_precision(named->flags & IS_RELAXED));
    case SYMBOL_MEMBER:
        return select_field(c, name->location, variable_expression(c, named->block, name->location),
                            &named->block->type->fields[named->member]);
    default:
        report(c->unit, DIAG_NOT_A_VALUE, name->location, "'%s' is a %s, not a value",
               name_text(c->unit, name->value), named->kind == SYMBOL_TYPE ? "type" : "function");
        return &c->error;
    }
}

expression *check_name(checker *c, const token *name)
{
    symbol *named = c->symbols[name->value];
    return named != NULL && named->kind == SYMBOL_VARIABLE && named->type != &error_type
               ? use_variable(c, named, name->location)
               : check_any_name(c, name);
}

static bool check_constant_index(checker *c, const expression *base, const expression *index)
{
    int64_t position = ir_constant_integer(c->module, index->constant, 0);
    int64_t count = part_count(base->type);
    bool is_open =
        count == 0 || (base->type->kind == TYPE_ARRAY && base->type->specialized_length != IR_NONE);
    if (is_open) {
        const symbol *root = root_variable(base);
        bool is_distances = root != NULL && root->is_builtin &&
                            base->type->element->kind != TYPE_BLOCK &&
                            !(base->kind == EXPRESSION_VARIABLE && root->is_arrayed);
        count = is_distances ? MOST_BUILTIN_ELEMENTS : INT32_MAX;
    }
    if (position < 0 || position >= count) {
        report(c->unit, DIAG_INDEX, index->location, "index %lld is out of range for %s",
               (long long)position, a_type(c->unit, base->type));
        return false;
    }
    /* After a fault, an unsized array may belong to no variable. */
    if (is_unsized_array(base->type) && c->ctx->error_count == 0 &&
        *used_length_of(base) <= position)
        *used_length_of(base) = (uint32_t)position + 1;
    return true;
}

/* gl_FragData, gl_TexCoord and the like take their greatest size if a variable indexes them. */
static bool is_legacy_array(const checker *c, const builtin_variable *row)
{
    return row->builtin == NO_BUILTIN &&
           (row->form == VARIABLE_COLOR || row->form == VARIABLE_LAST_COLOR || !c->unit->is_strict);
}

static bool check_dynamic_index(checker *c, const expression *base, const expression *index)
{
    symbol *root = root_variable(base);
    bool is_descriptors = root != NULL &&
                          (root->storage == STORAGE_UNIFORM || root->storage == STORAGE_BUFFER) &&
                          (base->type->holds & (HOLDS_OPAQUE | HOLDS_BLOCK));
    if (root != NULL && base->type->kind != TYPE_VECTOR)
        root->needs_memory = true;
    if (is_descriptors && root->storage == STORAGE_UNIFORM && (base->type->holds & HOLDS_BLOCK))
        require_if_strict(c->unit, GATE_DYNAMIC_INDEXING, index->location,
                          "indexing uniform blocks with a variable");
    if (!is_unsized_array(base->type) || is_runtime_array(base) ||
        (base->kind == EXPRESSION_VARIABLE && base->variable->is_arrayed))
        return true;
    if (root != NULL && root->is_builtin && is_legacy_array(c, root->builtin)) {
        root->used_length = MOST_BUILTIN_ELEMENTS;
        return true;
    }
    if (is_descriptors && base->kind == EXPRESSION_VARIABLE) {
        root->used_length = RUNTIME_LENGTH;
        return is_in_heap(root) ||
               require(c->unit, GATE_NON_UNIFORM, index->location,
                       "indexing an unsized array of resources with a variable");
    }
    report(c->unit, DIAG_INDEX, index->location,
           "an array with no size needs a constant index; declare it with a size");
    return false;
}

/* How many components an invocation has is known only to the driver. */
static expression *select_cooperative_component(checker *c, source_location location,
                                                expression *base, expression *index)
{
    expression *made =
        new_part(c, EXPRESSION_INDEX, basic_type(base->type->scalar), location, base);
    made->right = index;
    adopt(c, made, index);
    made->traits |= TRAIT_GUARDED | TRAIT_DEFERRED;
    if (root_variable(base) != NULL)
        root_variable(base)->needs_memory = true;
    return made;
}

expression *check_index(checker *c, source_location location, expression *base, expression *index)
{
    index = readable(c, index);
    if (is_error(base) || is_error(index))
        return &c->error;
    if (!is_integer_scalar(index->type)) {
        report(c->unit, DIAG_TYPE_MISMATCH, index->location, "an index needs an integer, not %s",
               a_type(c->unit, index->type));
        return &c->error;
    }
    if (base->type->kind == TYPE_REFERENCE && allows(c->unit, GATE_REFERENCE_ARITHMETIC))
        return check_binary(c, &(token){.kind = TOKEN_PLUS, .location = location}, base, index);
    if (base->type->kind == TYPE_COOPERATIVE_MATRIX)
        return select_cooperative_component(c, location, base, index);
    if (base->type->kind < TYPE_VECTOR || base->type->kind > TYPE_ARRAY) {
        report(c->unit, DIAG_INDEX, location, "%s cannot be indexed", a_type(c->unit, base->type));
        return &c->error;
    }
    bool is_constant = is_plain_constant(c, index);
    if (!(is_constant ? check_constant_index(c, base, index) : check_dynamic_index(c, base, index)))
        return &c->error;

    expression *made = new_part(c, EXPRESSION_INDEX, indexed_type(base->type), location, base);
    made->right = index;
    adopt(c, made, index);
    with_precision(made, base->traits);
    if (!is_constant || (base->type->holds & HOLDS_SPECIALIZED))
        made->traits |= TRAIT_GUARDED | TRAIT_DEFERRED;
    return fold(c, made);
}

/* Returns the number of components, or 0 after a report. */
static uint32_t read_swizzle(checker *c, const token *name, const glsl_type *type,
                             uint8_t components[4])
{
    /* For each letter: four times its set (xyzw, rgba, stpq; from 1), plus its component. */
    static const uint8_t letters[26] = {
        ['x' - 'a'] = 4,  ['y' - 'a'] = 5,  ['z' - 'a'] = 6,  ['w' - 'a'] = 7,
        ['r' - 'a'] = 8,  ['g' - 'a'] = 9,  ['b' - 'a'] = 10, ['a' - 'a'] = 11,
        ['s' - 'a'] = 12, ['t' - 'a'] = 13, ['p' - 'a'] = 14, ['q' - 'a'] = 15,
    };
    const char *text = name_text(c->unit, name->value);
    uint32_t count = 0;
    for (uint32_t set = 0; text[count] != '\0'; count++) {
        uint32_t letter = (uint32_t)(text[count] - 'a');
        uint32_t code = letter < COUNT_OF(letters) ? letters[letter] : 0;
        if (code == 0 || code % 4 >= type->rows) {
            report(c->unit, DIAG_NO_MEMBER, name->location, "%s has no component '%c'",
                   a_type(c->unit, type), text[count]);
            return 0;
        }
        if (count == 4 || (count != 0 && code / 4 != set)) {
            report(
                c->unit, DIAG_NO_MEMBER, name->location,
                "a swizzle has one to four letters, all from xyzw, all from rgba or all from stpq");
            return 0;
        }
        set = code / 4;
        components[count] = code % 4;
    }
    return count;
}

static expression *check_swizzle(checker *c, const token *name, expression *base)
{
    uint8_t components[4] = {0};
    uint32_t count = read_swizzle(c, name, base->type, components);
    if (count == 0)
        return &c->error;
    if (base->type->kind == TYPE_SCALAR)
        require(c->unit, GATE_420_PACK, name->location, "a swizzle of a scalar");
    expression *made = new_part(c, EXPRESSION_SWIZZLE, vector_type(base->type->scalar, count),
                                name->location, base);
    made->count = (uint16_t)count;
    memcpy(made->swizzle, components, sizeof components);
    return fold(c, made);
}

static COLD expression *report_no_member(checker *c, const token *name, const glsl_type *type)
{
    suggestion search = {.wanted = name_text(c->unit, name->value)};
    if (type->kind >= TYPE_STRUCT && type->kind <= TYPE_REFERENCE)
        for (uint32_t i = 0; i < type->length; i++)
            suggest(c->unit, &search, name_text(c->unit, type->fields[i].name));
    report(c->unit, DIAG_NO_MEMBER, name->location, "'%s' has no member '%s'%s",
           type_name(c->unit, type), search.wanted, suggestion_text(c->unit, &search));
    return &c->error;
}

expression *check_selection(checker *c, const token *name, expression *base)
{
    const glsl_type *type = base->type;
    if (is_error(base))
        return base;
    if (is_scalar_or_vector(type))
        return check_swizzle(c, name, base);
    if (type->kind < TYPE_STRUCT || type->kind > TYPE_REFERENCE)
        return report_no_member(c, name, type);
    if (type->kind == TYPE_BLOCK && root_variable(base)->is_builtin)
        return select_builtin_member(c, name, base);
    if (type->kind == TYPE_REFERENCE && is_error(readable(c, base)))
        return &c->error;
    const field *member = find_field(c->unit, type, name->value);
    return member != NULL ? select_field(c, name->location, base, member)
                          : report_no_member(c, name, type);
}

expression *check_length(checker *c, source_location location, expression *base)
{
    const glsl_type *type = base->type;
    const glsl_type *result = basic_type(IR_I32);
    if (is_error(base))
        return base;
    if (type->kind == TYPE_COOPERATIVE_MATRIX) {
        expression *made = new_part(c, EXPRESSION_LENGTH, result, location, base);
        made->traits = TRAIT_DEFERRED;
        return made;
    }
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_ARRAY) {
        report(c->unit, DIAG_NO_MEMBER, location, "%s has no length()", a_type(c->unit, type));
        return &c->error;
    }
    require(c->unit, type->kind == TYPE_ARRAY ? GATE_120 : GATE_VECTOR_LENGTH, location,
            "this length()");
    if (is_unsized_array(type)) {
        const symbol *root = root_variable(base);
        bool is_known_later = root != NULL && !root->is_arrayed &&
                              !(type->holds & (HOLDS_OPAQUE | HOLDS_BLOCK)) &&
                              allows(c->unit, GATE_STD430);
        if (!is_known_later && (root == NULL || !is_runtime_array(base))) {
            report(c->unit, DIAG_ARRAY_SIZE, location, "the length of this array is not known%s",
                   root != NULL && root->is_arrayed ? " before the stage's layout is declared"
                                                    : "");
            return &c->error;
        }
        expression *made = new_part(c, EXPRESSION_LENGTH, result, location, base);
        made->memory = 0;
        return with_precision(made, TRAIT_HIGH);
    }

    ir_value length = type->kind == TYPE_ARRAY && type->specialized_length != IR_NONE
                          ? lower_array_length(c->folder, type)
                          : ir_constant(c->module, IR_I32, part_count(type));
    expression *made = constant_expression(c, result, length, location);
    if (base->kind <= EXPRESSION_SWIZZLE || !(base->traits & TRAIT_GUARDED))
        return made;
    /* A call or an assignment still happens. */
    return check_binary(c, &(token){.kind = TOKEN_COMMA, .location = location}, base, made);
}
