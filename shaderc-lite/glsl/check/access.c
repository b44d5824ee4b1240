/* Names, and the members, elements, swizzles and lengths of values. */
#include "glsl/check/check.h"

expression *variable_expression(translator *t, symbol *variable, source_location location)
{
    expression *made = new_expression(t, EXPRESSION_VARIABLE, variable->type, location);
    made->variable = variable;
    made->traits = variable->is_deferred ? TRAIT_DEFERRED : TRAIT_VARIES;
    if (variable->flags & IS_NON_UNIFORM)
        made->traits |= TRAIT_NON_UNIFORM;
    if (variable->storage >= STORAGE_BUFFER)
        made->traits |= TRAIT_GUARDED;
    made->memory = variable->flags & MEMORY_QUALIFIERS;
    variable->is_used = true;
    return made;
}

static expression *new_part(translator *t, expression_kind kind, const glsl_type *type,
                            source_location location, expression *base)
{
    expression *made = new_expression(t, kind, type, location);
    made->left = base;
    made->memory = base->memory;
    adopt(t, made, base);
    return made;
}

static expression *select_field(translator *t, source_location location, expression *base,
                                const field *member)
{
    if (member->type->kind == TYPE_ERROR)
        return &t->error;
    expression *made = new_part(t, EXPRESSION_MEMBER, member->type, location, base);
    made->member = (uint32_t)(member - base->type->fields);
    if (member->is_precise && root_variable(base) != NULL)
        root_variable(base)->flags |= IS_PRECISE;
    if (base->type->kind == TYPE_REFERENCE) {
        made->memory &= IS_COHERENT | IS_DEVICE_COHERENT | IS_VOLATILE;
        made->traits |= TRAIT_VARIES | TRAIT_GUARDED;
    }
    if (member->qualifiers != NULL)
        made->memory |= member->qualifiers->flags & MEMORY_QUALIFIERS;
    return fold(t, made);
}

expression *check_name(translator *t, const token *name)
{
    symbol *named = t->symbols[name->value];
    if (named == NULL && find_builtin_variable(name_word(t, name->value)) != NULL)
        named = use_builtin_variable(t, name);
    else if (named == NULL)
        report_undeclared(t, name, "");
    if (named == NULL || named->type == &error_type)
        return &t->error;

    switch ((symbol_kind)named->kind) {
    case SYMBOL_VARIABLE:
        return variable_expression(t, named, name->location);
    case SYMBOL_CONSTANT:
        return constant_expression(t, named->type, named->value, name->location);
    case SYMBOL_MEMBER:
        return select_field(t, name->location, variable_expression(t, named->block, name->location),
                            &named->block->type->fields[named->member]);
    default:
        report(t, DIAG_NOT_A_VALUE, name->location, "'%s' is a %s, not a value",
               name_text(t, name->value), named->kind == SYMBOL_TYPE ? "type" : "function");
        return &t->error;
    }
}

static bool check_constant_index(translator *t, const expression *base, const expression *index)
{
    int64_t position = ir_constant_integer(t->module, index->constant, 0);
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
        report(t, DIAG_INDEX, index->location, "index %lld is out of range for %s",
               (long long)position, a_type(t, base->type));
        return false;
    }
    /* After a fault, an unsized array may belong to no variable. */
    if (is_unsized_array(base->type) && t->ctx->error_count == 0 &&
        *used_length_of(base) <= position)
        *used_length_of(base) = (uint32_t)position + 1;
    return true;
}

static bool check_dynamic_index(translator *t, const expression *base, const expression *index)
{
    symbol *root = root_variable(base);
    bool is_descriptors = root != NULL &&
                          (root->storage == STORAGE_UNIFORM || root->storage == STORAGE_BUFFER) &&
                          (base->type->holds & (HOLDS_OPAQUE | HOLDS_BLOCK));
    if (root != NULL && base->type->kind != TYPE_VECTOR)
        root->needs_memory = true;
    if (is_descriptors && root->storage == STORAGE_UNIFORM && (base->type->holds & HOLDS_BLOCK))
        require_if_strict(t, GATE_DYNAMIC_INDEXING, index->location,
                          "indexing uniform blocks with a variable");
    if (!is_unsized_array(base->type) || is_runtime_array(base) ||
        (base->kind == EXPRESSION_VARIABLE && base->variable->is_arrayed))
        return true;
    if (root != NULL && root->is_builtin && root->builtin->form == VARIABLE_COLOR) {
        root->used_length = MOST_BUILTIN_ELEMENTS;
        return true;
    }
    if (is_descriptors && base->kind == EXPRESSION_VARIABLE) {
        root->used_length = RUNTIME_LENGTH;
        return is_in_heap(root) ||
               require(t, GATE_NON_UNIFORM, index->location,
                       "indexing an unsized array of resources with a variable");
    }
    report(t, DIAG_INDEX, index->location,
           "an array with no size needs a constant index; declare it with a size");
    return false;
}

expression *check_index(translator *t, source_location location, expression *base,
                        expression *index)
{
    index = readable(t, index);
    if (is_error(base) || is_error(index))
        return &t->error;
    if (!is_integer_scalar(index->type)) {
        report(t, DIAG_TYPE_MISMATCH, index->location, "an index needs an integer, not %s",
               a_type(t, index->type));
        return &t->error;
    }
    if (base->type->kind == TYPE_REFERENCE && allows(t, GATE_REFERENCE_ARITHMETIC))
        return check_binary(t, &(token){.kind = TOKEN_PLUS, .location = location}, base, index);
    if (base->type->kind < TYPE_VECTOR || base->type->kind > TYPE_ARRAY) {
        report(t, DIAG_INDEX, location, "%s cannot be indexed", a_type(t, base->type));
        return &t->error;
    }
    bool is_constant = is_plain_constant(t, index);
    if (!(is_constant ? check_constant_index(t, base, index) : check_dynamic_index(t, base, index)))
        return &t->error;

    expression *made = new_part(t, EXPRESSION_INDEX, indexed_type(base->type), location, base);
    made->right = index;
    adopt(t, made, index);
    if (!is_constant || (base->type->holds & HOLDS_SPECIALIZED))
        made->traits |= TRAIT_GUARDED | TRAIT_DEFERRED;
    return fold(t, made);
}

/* Returns the number of components, or 0 after a report. */
static uint32_t read_swizzle(translator *t, const token *name, const glsl_type *type,
                             uint8_t components[4])
{
    /* For each letter: four times its set (xyzw, rgba, stpq; from 1), plus its component. */
    static const uint8_t letters[26] = {
        ['x' - 'a'] = 4,  ['y' - 'a'] = 5,  ['z' - 'a'] = 6,  ['w' - 'a'] = 7,
        ['r' - 'a'] = 8,  ['g' - 'a'] = 9,  ['b' - 'a'] = 10, ['a' - 'a'] = 11,
        ['s' - 'a'] = 12, ['t' - 'a'] = 13, ['p' - 'a'] = 14, ['q' - 'a'] = 15,
    };
    const char *text = name_text(t, name->value);
    uint32_t count = 0;
    for (uint32_t set = 0; text[count] != '\0'; count++) {
        uint32_t letter = (uint32_t)(text[count] - 'a');
        uint32_t code = letter < COUNT_OF(letters) ? letters[letter] : 0;
        if (code == 0 || code % 4 >= type->rows) {
            report(t, DIAG_NO_MEMBER, name->location, "%s has no component '%c'", a_type(t, type),
                   text[count]);
            return 0;
        }
        if (count == 4 || (count != 0 && code / 4 != set)) {
            report(
                t, DIAG_NO_MEMBER, name->location,
                "a swizzle has one to four letters, all from xyzw, all from rgba or all from stpq");
            return 0;
        }
        set = code / 4;
        components[count] = code % 4;
    }
    return count;
}

static expression *check_swizzle(translator *t, const token *name, expression *base)
{
    uint8_t components[4] = {0};
    uint32_t count = read_swizzle(t, name, base->type, components);
    if (count == 0)
        return &t->error;
    if (base->type->kind == TYPE_SCALAR)
        require(t, GATE_420_PACK, name->location, "a swizzle of a scalar");
    expression *made = new_part(t, EXPRESSION_SWIZZLE, vector_type(base->type->scalar, count),
                                name->location, base);
    made->count = (uint16_t)count;
    memcpy(made->swizzle, components, sizeof components);
    return fold(t, made);
}

static COLD expression *report_no_member(translator *t, const token *name, const glsl_type *type)
{
    suggestion search = {.wanted = name_text(t, name->value)};
    if (type->kind >= TYPE_STRUCT && type->kind <= TYPE_REFERENCE)
        for (uint32_t i = 0; i < type->length; i++)
            suggest(t, &search, name_text(t, type->fields[i].name));
    report(t, DIAG_NO_MEMBER, name->location, "'%s' has no member '%s'%s", type_name(t, type),
           search.wanted, suggestion_text(t, &search));
    return &t->error;
}

expression *check_selection(translator *t, const token *name, expression *base)
{
    const glsl_type *type = base->type;
    if (is_error(base))
        return base;
    if (is_scalar_or_vector(type))
        return check_swizzle(t, name, base);
    if (type->kind < TYPE_STRUCT || type->kind > TYPE_REFERENCE)
        return report_no_member(t, name, type);
    if (type->kind == TYPE_BLOCK && root_variable(base)->is_builtin)
        return select_builtin_member(t, name, base);
    if (type->kind == TYPE_REFERENCE && is_error(readable(t, base)))
        return &t->error;
    const field *member = find_field(t, type, name->value);
    return member != NULL ? select_field(t, name->location, base, member)
                          : report_no_member(t, name, type);
}

expression *check_length(translator *t, source_location location, expression *base)
{
    const glsl_type *type = base->type;
    const glsl_type *result = basic_type(IR_I32);
    if (is_error(base))
        return base;
    if (type->kind < TYPE_VECTOR || type->kind > TYPE_ARRAY) {
        report(t, DIAG_NO_MEMBER, location, "%s has no length()", a_type(t, type));
        return &t->error;
    }
    require(t, type->kind == TYPE_ARRAY ? GATE_120 : GATE_VECTOR_LENGTH, location, "this length()");
    if (is_unsized_array(type)) {
        const symbol *root = root_variable(base);
        bool is_known_later = root != NULL && !root->is_arrayed &&
                              !(type->holds & (HOLDS_OPAQUE | HOLDS_BLOCK)) &&
                              allows(t, GATE_STD430);
        if (!is_known_later && (root == NULL || !is_runtime_array(base))) {
            report(t, DIAG_ARRAY_SIZE, location, "the length of this array is not known%s",
                   root != NULL && root->is_arrayed ? " before the stage's layout is declared"
                                                    : "");
            return &t->error;
        }
        expression *made = new_part(t, EXPRESSION_LENGTH, result, location, base);
        made->memory = 0;
        return made;
    }

    ir_value length = type->kind == TYPE_ARRAY && type->specialized_length != IR_NONE
                          ? ir_convert(&t->builder, IR_I32, type->specialized_length)
                          : ir_constant(t->module, IR_I32, part_count(type));
    expression *made = constant_expression(t, result, length, location);
    if (base->kind <= EXPRESSION_SWIZZLE || !(base->traits & TRAIT_GUARDED))
        return made;
    /* A call or an assignment still happens. */
    return check_binary(t, &(token){.kind = TOKEN_COMMA, .location = location}, base, made);
}
