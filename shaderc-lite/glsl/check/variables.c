/* Declarations of variables and constants. */
#include "glsl/check/nodes.h"

static const struct {
    char spelling[22];
    uint16_t stages;
    bool is_single; /* a shader may have only one */
} storages[] = {
    [STORAGE_NONE] = {"local", IN_ANY, false},
    [STORAGE_PRIVATE] = {"global", IN_ANY, false},
    [STORAGE_IN] = {"in", IN_GRAPHICS, false},
    [STORAGE_OUT] = {"out", IN_GRAPHICS | IN_MESH, false},
    [STORAGE_INOUT] = {"inout", 0, false},
    [STORAGE_UNIFORM] = {"uniform", IN_ANY, false},
    [STORAGE_BUFFER] = {"buffer", IN_ANY, false},
    [STORAGE_SHARED] = {"shared", IN_WORKGROUP, false},
    [STORAGE_TASK_PAYLOAD] = {"taskPayloadSharedEXT", IN_TASK | IN_MESH, true},
    [STORAGE_PAYLOAD] = {"rayPayloadEXT", IN_TRACING, false},
    [STORAGE_PAYLOAD_IN] = {"rayPayloadInEXT", IN_HIT | IN_MISS, true},
    [STORAGE_CALLABLE] = {"callableDataEXT", IN_CALLING, false},
    [STORAGE_CALLABLE_IN] = {"callableDataInEXT", IN_CALLABLE, true},
    [STORAGE_OBJECT_ATTRIBUTE] = {"hitObjectAttributeEXT", IN_TRACING, false},
    [STORAGE_HIT_ATTRIBUTE] = {"hitAttributeEXT", IN_OBJECT, true},
};

const char *storage_spelling(storage_class which)
{
    return storages[which].spelling;
}

void check_storage(checker *c, const qualifiers *given, source_location location)
{
    const char *spelling = storages[given->storage].spelling;
    if (given->storage == STORAGE_INOUT)
        report(c->unit, DIAG_QUALIFIER, given->location, "only a parameter can be 'inout'");
    else if ((given->storage == STORAGE_IN || given->storage == STORAGE_OUT) &&
             in_stage(c->unit, IN_RAYS))
        report(c->unit, DIAG_WRONG_STAGE, given->location,
               "'%s' is not supported in the stages of GL_EXT_ray_tracing; pass data in a payload",
               spelling);
    else
        require_stage(c->unit, storages[given->storage].stages, given->location, spelling);
    source_location earlier =
        storages[given->storage].is_single ? claim(c, CLAIM_ONLY_ONE, given->storage, location) : 0;
    if (earlier != 0 &&
        report(c->unit, DIAG_REDECLARED, location, "a shader can have only one %s", spelling))
        diag_note(c->ctx, earlier, "the first is here");
}

void check_flags(checker *c, const qualifiers *given, uint32_t allowed, const char *what)
{
    static const char spellings[][24] = {
        "readonly",
        "writeonly",
        "coherent",
        "devicecoherent",
        "volatile",
        "restrict",
        "const",
        "smooth",
        "flat",
        "noperspective",
        "pervertexEXT",
        "centroid",
        "sample",
        "patch",
        "perprimitiveEXT",
        "invariant",
        "precise",
        "nonuniformEXT",
        "a precision",
        "attribute or varying",
        "spirv_literal",
        "spirv_by_reference",
    };
    uint32_t wrong = given->flags & ~(allowed | IS_RELAXED | IS_RAW_BUILTIN);
    if (wrong != 0)
        report(c->unit, DIAG_QUALIFIER, given->location, "%s does not apply to %s",
               spellings[__builtin_ctz(wrong)], what);
}

void check_declared_type(checker *c, const qualifiers *given, const declarator *declared)
{
    const glsl_type *element = without_arrays(declared->type);
    if (element->kind == TYPE_VOID)
        report(c->unit, DIAG_DECLARED_TYPE, declared->location, "only a function can be void");
    else if (declared->type->kind == TYPE_ARRAY &&
             (declared->type->element->holds & HOLDS_UNSIZED) && element->kind != TYPE_BLOCK)
        report(c->unit, DIAG_ARRAY_SIZE, declared->location,
               "only the outermost size can be left out");
    if (!c->unit->is_strict)
        return;
    bool is_float = is_numeric(element) && element->scalar == IR_F32;
    if (given->flags & HAS_PRECISION) {
        if (element->kind == TYPE_STRUCT || element->scalar == IR_BOOL)
            report(c->unit, DIAG_QUALIFIER, given->location, "%s has no precision",
                   a_type(c->unit, element));
    } else if (c->unit->is_es && is_float && in_stage(c->unit, IN_FRAGMENT) &&
               c->float_precision_scope == 0) {
        report(
            c->unit, DIAG_NEEDS_PRECISION, declared->location,
            "floats have no default precision in a fragment shader; add 'precision highp float;'");
        c->float_precision_scope = 1;
    }
}

qualifiers *keep_qualifiers(checker *c, const qualifiers *given)
{
    qualifiers *kept = arena_allocate(c->memory, sizeof *kept);
    *kept = *given;
    return kept;
}

void add_global(checker *c, symbol *variable)
{
    VECTOR_PUSH(c->memory, &c->shader.globals, variable);
}

void refuse_type(checker *c, const declarator *declared, const char *what)
{
    report(c->unit, DIAG_DECLARED_TYPE, declared->location, "%s cannot be %s", what,
           a_type(c->unit, declared->type));
}

/* The qualifiers that any variable may have. Those on a reference are hints for what it points to.
 */
static uint32_t plain_flags(const glsl_type *type)
{
    return HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM |
           (type->holds & HOLDS_REFERENCE ? MEMORY_QUALIFIERS : 0);
}

/* Opaque values are uniforms, save for ray queries, which are anything but. */
static void check_plain_type(checker *c, const declarator *declared)
{
    if ((declared->type->holds & HOLDS_OPAQUE) &&
        without_arrays(declared->type)->kind != TYPE_RAY_QUERY)
        report(c->unit, DIAG_DECLARED_TYPE, declared->location,
               "%s must be a uniform or a parameter", a_type(c->unit, declared->type));
    else if (is_unsized_array(declared->type) &&
             (c->unit->is_es || (declared->type->holds & HOLDS_QUERY)))
        report(c->unit, DIAG_ARRAY_SIZE, declared->location,
               "this array needs a size or an initialiser");
}

/* `float a[]; float a[4];` gives the first its size. */
static bool resize_array(checker *c, const qualifiers *given, const declarator *declared)
{
    symbol *earlier = c->symbols[declared->name];
    if (earlier == NULL || earlier->scope != c->scope || earlier->kind != SYMBOL_VARIABLE ||
        !is_unsized_array(earlier->type) || declared->type->kind != TYPE_ARRAY ||
        earlier->type->element != declared->type->element || declared->initializer != NULL ||
        (earlier->qualifiers != NULL && earlier->storage != STORAGE_PRIVATE
             ? earlier->storage
             : STORAGE_NONE) != given->storage)
        return false;
    if (declared->type->length != 0 && declared->type->length < earlier->used_length)
        report(c->unit, DIAG_ARRAY_SIZE, declared->location,
               "'%s' has already been indexed past this size", name_text(c->unit, declared->name));
    earlier->type = declared->type;
    if (earlier->is_arrayed)
        size_arrayed(c, earlier);
    return true;
}

static ir_value specialize(checker *c, const qualifiers *given, const declarator *declared)
{
    uint32_t id = given->layout[LAYOUT_CONSTANT_ID];
    if (declared->type->kind != TYPE_SCALAR) {
        refuse_type(c, declared, "a specialisation constant");
        return declared->initializer->constant;
    }
    source_location earlier = claim(c, CLAIM_CONSTANT_ID, id, declared->location);
    if (earlier != 0 && report(c->unit, DIAG_LAYOUT_CONFLICT, declared->location,
                               "constant_id %u is already taken", id))
        diag_note(c->ctx, earlier, "it is first used here");
    return ir_spec_constant(c->module, id,
                            ir_default_of(c->module, declared->initializer->constant),
                            name_text(c->unit, declared->name), declared->location);
}

static void check_initializer(checker *c, const qualifiers *given, const declarator *declared)
{
    const expression *value = declared->initializer;
    bool is_const = given->flags & IS_CONST;
    if (value == NULL) {
        if (is_const)
            report(c->unit, DIAG_INITIALIZER, declared->location, "a const needs an initialiser");
    } else if (given->storage == STORAGE_UNIFORM && !(declared->type->holds & HOLDS_OPAQUE)) {
        if (require(c->unit, GATE_DESKTOP_120, value->location, "a uniform's initialiser") &&
            !is_plain_constant(c, value))
            report(c->unit, DIAG_NOT_CONSTANT, value->location,
                   "a uniform's initialiser needs a constant");
        /* Reflection spells out every component, and linking compares them. */
        context_spend(c->ctx, (uint64_t)value->type->components * STEPS_FOR_A_PART, value->location,
                      "initialise uniforms");
    } else if (given->storage == STORAGE_SHARED) {
        if (value->kind != EXPRESSION_CONSTANT ||
            value->constant != ir_zero(c->module, type_to_ir(c->unit, value->type)) ||
            !allows(c->unit, GATE_NULL_INITIALIZER))
            report(
                c->unit, DIAG_INITIALIZER, value->location,
                "a shared variable can only be initialised with {}, from GL_EXT_null_initializer");
    } else if (given->storage > STORAGE_PRIVATE || (declared->type->holds & HOLDS_OPAQUE)) {
        report(c->unit, DIAG_INITIALIZER, value->location,
               "this variable cannot have an initialiser");
    } else if (has_layout(given, LAYOUT_CONSTANT_ID) && value->kind != EXPRESSION_CONSTANT) {
        report(c->unit, DIAG_NOT_CONSTANT, value->location,
               "a specialisation constant needs a constant");
    } else if (!(value->traits & TRAIT_VARIES)) {
        return;
    } else if (c->scope == 0 && is_const &&
               !(c->unit->is_es && allows(c->unit, GATE_GLOBAL_INITIALIZERS))) {
        report(c->unit, DIAG_NOT_CONSTANT, value->location,
               "a global const needs a constant initialiser");
    } else if (c->scope == 0) {
        require_if_strict(c->unit, GATE_GLOBAL_INITIALIZERS, value->location,
                          "a global initialiser that is not constant");
    } else if (is_const) {
        require_if_strict(c->unit, GATE_420_PACK, value->location, "a const that is not constant");
    }
}

void register_payload(checker *c, const symbol *variable)
{
    const qualifiers *given = variable->qualifiers;
    if (!has_layout(given, LAYOUT_LOCATION))
        return;
    storage_class family = given->storage == STORAGE_PAYLOAD_IN    ? STORAGE_PAYLOAD
                           : given->storage == STORAGE_CALLABLE_IN ? STORAGE_CALLABLE
                                                                   : given->storage;
    uint32_t *slot = map_slot(c->memory, &c->shader.payloads,
                              (uint64_t)family << 32 | given->layout[LAYOUT_LOCATION]);
    if (*slot == 0)
        *slot = c->shader.globals.count;
    else if (c->shader.globals.items[*slot - 1]->storage == given->storage)
        report(c->unit, DIAG_LAYOUT_CONFLICT, variable->location, "another %s has this location",
               storage_spelling(given->storage));
}

static void check_global(checker *c, symbol *variable, const declarator *declared)
{
    qualifiers *given = variable->qualifiers;
    const char *what = "this variable";
    check_storage(c, given, declared->location);
    if (given->storage == STORAGE_UNIFORM) {
        check_uniform(c, given, declared);
    } else if (given->storage == STORAGE_IN || given->storage == STORAGE_OUT) {
        bool is_output = given->storage == STORAGE_OUT;
        check_layout_places(c, given, ON_VARYING | (is_output ? ON_OUTPUT | ON_ANY_OUTPUT : 0),
                            what);
        if (is_output)
            inherit_output_layout(c, given, &c->shader.outputs);
        check_varying_qualifiers(c, given);
        check_varying(
            c, given,
            &(declarator){declared->name, declared->location, check_arrayed(c, variable), NULL});
    } else if (given->storage == STORAGE_BUFFER) {
        report(c->unit, DIAG_QUALIFIER, declared->location,
               "a buffer variable must be inside a block");
    } else {
        bool is_shared = given->storage == STORAGE_SHARED;
        check_flags(c, given,
                    plain_flags(declared->type) | (is_shared ? MEMORY_QUALIFIERS : 0) |
                        (given->storage == STORAGE_PRIVATE ? IS_CONST : 0),
                    what);
        check_layout_places(c, given, given->storage >= STORAGE_PAYLOAD ? ON_PAYLOAD : 0, what);
        check_plain_type(c, declared);
        if (given->storage != STORAGE_PRIVATE &&
            (declared->type->holds & (HOLDS_QUERY | HOLDS_RAW)))
            refuse_type(c, declared, what);
        if (given->storage >= STORAGE_PAYLOAD && given->storage < STORAGE_HIT_ATTRIBUTE)
            register_payload(c, variable);
    }
}

static inline statement *new_declaration(checker *c, symbol *variable, expression *initializer)
{
    /* A later case of a switch sees the name, but may be entered without passing the declaration.
     */
    variable->needs_memory |= initializer == NULL || is_directly_in_switch(c);
    statement *made = arena_allocate(c->memory, sizeof *made);
    *made = (statement){.kind = STATEMENT_DECLARATION,
                        .location = variable->location,
                        .variable = variable,
                        .value = initializer};
    return made;
}

static statement *declare_local(checker *c, symbol *variable, const qualifiers *given,
                                const declarator *declared)
{
    if (given->storage != STORAGE_NONE)
        report(c->unit, DIAG_QUALIFIER, given->location, "'%s' is allowed only outside functions",
               storage_spelling(given->storage));
    else if (given->slots != 0)
        report(c->unit, DIAG_LAYOUT_PLACE, given->location,
               "a local variable cannot have a layout");
    else
        check_flags(c, given, IS_CONST | plain_flags(declared->type), "a local variable");
    check_plain_type(c, declared);
    if (given->annotations != NULL) {
        variable->qualifiers = keep_qualifiers(c, given);
        variable->needs_memory = true;
    }
    return new_declaration(c, variable, declared->initializer);
}

static void declare_constant(checker *c, const qualifiers *given, const declarator *declared)
{
    symbol *constant =
        new_symbol(c, SYMBOL_CONSTANT, declared->name, declared->location, declared->type);
    check_flags(c, given, IS_CONST | HAS_PRECISION | IS_PRECISE, "a const");
    if (given->slots != 0)
        check_layout_places(c, keep_qualifiers(c, given), c->scope == 0 ? ON_CONSTANT : 0,
                            "this const");
    constant->flags = given->flags;
    constant->value = has_layout(given, LAYOUT_CONSTANT_ID) ? specialize(c, given, declared)
                                                            : declared->initializer->constant;
    declare_symbol(c, constant);
}

static NOT_INLINED statement *declare_any_variable(checker *c, const qualifiers *given,
                                                   declarator declared)
{
    if (c->scope == 0 && !(given->flags & IS_RAW_BUILTIN) &&
        find_builtin_variable(name_word(c->unit, declared.name)) != NULL) {
        redeclare_builtin(c, keep_qualifiers(c, given), &declared);
        return NULL;
    }
    if (declared.initializer != NULL) {
        declared.type = sized_like(c, declared.type, declared.initializer->type);
        declared.initializer = coerce(c, declared.initializer, declared.type, "the initialiser");
    }
    /* With its initialiser lost, a const or an unsized array would only lead to more reports. */
    bool is_lost = declared.initializer != NULL && is_error(declared.initializer);
    if (declared.type->kind == TYPE_ERROR ||
        (is_lost && ((given->flags & IS_CONST) || (declared.type->holds & HOLDS_UNSIZED)))) {
        declare_symbol(
            c, new_symbol(c, SYMBOL_VARIABLE, declared.name, declared.location, &error_type));
        return NULL;
    }
    if (is_lost)
        declared.initializer = NULL;
    check_declared_type(c, given, &declared);
    check_initializer(c, given, &declared);
    if (resize_array(c, given, &declared))
        return NULL;
    if ((given->flags & IS_CONST) && given->storage == STORAGE_NONE &&
        declared.initializer != NULL && declared.initializer->kind == EXPRESSION_CONSTANT) {
        declare_constant(c, given, &declared);
        return NULL;
    }

    if (c->earlier_objects != NULL && c->scope == 0 && share_variable(c, given, &declared))
        return NULL;
    symbol *variable =
        new_symbol(c, SYMBOL_VARIABLE, declared.name, declared.location, declared.type);
    variable->flags = given->flags;
    if (declared.type->holds & HOLDS_REFERENCE)
        variable->flags &= ~(uint32_t)(IS_READONLY | IS_WRITEONLY);
    variable->is_deferred = (given->flags & IS_CONST) && declared.initializer != NULL &&
                            !(declared.initializer->traits & TRAIT_VARIES);
    declare_symbol(c, variable);
    if (declared.initializer != NULL)
        note_definition(c, variable, declared.initializer);
    if (c->scope != 0)
        return declare_local(c, variable, given, &declared);

    variable->qualifiers = keep_qualifiers(c, given);
    if (given->storage == STORAGE_NONE)
        variable->qualifiers->storage = STORAGE_PRIVATE;
    if (given->storage == STORAGE_INOUT && in_stage(c->unit, IN_FRAGMENT) &&
        allows(c->unit, GATE_FETCH)) {
        variable->qualifiers->storage = STORAGE_OUT;
        variable->flags |= IS_FETCHED;
        /* Its input attachment needs a number now. A shader's only output may leave it out. */
        set_layout(variable->qualifiers, LAYOUT_LOCATION, layout_or(given, LAYOUT_LOCATION, 0));
    }
    variable->storage = (uint8_t)variable->qualifiers->storage;
    variable->initializer = declared.initializer;
    add_global(c, variable);
    check_global(c, variable, &declared);
    return NULL;
}

/* Most declarations are of a local number with no qualifier, which no rule can refuse. */
static bool is_plain_local(const checker *c, const qualifiers *given, const declarator *declared)
{
    const expression *value = declared->initializer;
    return c->scope != 0 && (given->storage | given->flags | given->slots) == 0 &&
           given->annotations == NULL && is_numeric(declared->type) &&
           !(c->unit->is_strict || c->shader.has_precise) &&
           (value == NULL || (value->type == declared->type && is_plain_number(value)));
}

statement *declare_variable(checker *c, const qualifiers *given, const declarator *declared)
{
    if (!is_plain_local(c, given, declared))
        return declare_any_variable(c, given, *declared);
    symbol *variable =
        new_symbol(c, SYMBOL_VARIABLE, declared->name, declared->location, declared->type);
    declare_symbol(c, variable);
    return new_declaration(c, variable, declared->initializer);
}

/* layout(constant_id = 7) gl_MaxImageUnits; */
static void specialize_builtin(checker *c, const builtin_variable *row, const qualifiers *given,
                               const token *name)
{
    declarator declared = {name->value, name->location, basic_type(row->type), NULL};
    declared.initializer = constant_expression(
        c, declared.type, ir_constant(c->module, row->type, (uint32_t)row->number), name->location);
    symbol *constant = new_symbol(c, SYMBOL_CONSTANT, name->value, name->location, declared.type);
    constant->value = specialize(c, given, &declared);
    c->symbols[name->value] = constant;
}

void requalify(checker *c, const qualifiers *given, const token *name)
{
    const builtin_variable *row = find_builtin_variable(name_word(c->unit, name->value));
    if (row != NULL && row->form == VARIABLE_CONSTANT &&
        given->slots == UINT64_C(1) << LAYOUT_CONSTANT_ID && c->scope == 0) {
        specialize_builtin(c, row, given, name);
        return;
    }
    symbol *named = c->symbols[name->value];
    bool was_used = named != NULL && named->is_used;
    if (given->storage != STORAGE_NONE || given->slots != 0 ||
        (given->flags & ~(uint32_t)(IS_INVARIANT | IS_PRECISE))) {
        report(c->unit, DIAG_SYNTAX, name->location, "a type is needed before '%s'",
               name_text(c->unit, name->value));
        return;
    }
    const expression *use = check_name(c, name);
    named = is_error(use) ? NULL : root_variable(use);
    if (named == NULL)
        return;
    named->is_used = was_used;
    if (was_used && c->unit->is_strict)
        report(c->unit, DIAG_QUALIFIER, name->location, "'%s' must be qualified before it is used",
               name_text(c->unit, name->value));
    else if (c->unit->is_strict && named->scope != c->scope)
        report(c->unit, DIAG_QUALIFIER, name->location,
               "'%s' can be qualified only in its own scope", name_text(c->unit, name->value));
    named->flags |= given->flags & IS_PRECISE;
    if (!(given->flags & IS_INVARIANT))
        return;
    if (named->storage != STORAGE_OUT && named->storage != STORAGE_IN) {
        report(c->unit, DIAG_QUALIFIER, name->location, "only an output can be invariant");
        return;
    }
    if (use->kind == EXPRESSION_MEMBER) {
        field *member = &named->type->fields[use->member];
        qualifiers *own = keep_qualifiers(c, member->qualifiers);
        own->flags |= IS_INVARIANT;
        member->qualifiers = own;
        return;
    }
    named->flags |= IS_INVARIANT;
    named->qualifiers->flags |= IS_INVARIANT;
    if (!named->is_builtin && c->unit->is_strict)
        check_varying_qualifiers(c, named->qualifiers);
}

/* layout(binding = 1, offset = 8) uniform atomic_uint; sets where the next counter goes. */
void declare_nothing(checker *c, const qualifiers *given, const glsl_type *type)
{
    if (type->kind == TYPE_COUNTER && has_layout(given, LAYOUT_OFFSET))
        *map_slot(c->memory, &c->counter_offsets, layout_or(given, LAYOUT_BINDING, 0)) =
            given->layout[LAYOUT_OFFSET];
    else if (is_unsized_array(type) && c->unit->is_es)
        report(c->unit, DIAG_ARRAY_SIZE, given->location, "this array needs a size");
}

void check_struct_member(checker *c, qualifiers *given, const declarator *member)
{
    if (given->storage != STORAGE_NONE)
        report(c->unit, DIAG_QUALIFIER, given->location, "a struct's member cannot be '%s'",
               storage_spelling(given->storage));
    check_flags(c, given,
                HAS_PRECISION | IS_PRECISE |
                    (member->type->holds & HOLDS_REFERENCE ? IS_RESTRICT : 0),
                "a struct's member");
    check_layout_places(c, given, 0, "a struct's member");
    if (is_unsized_array(member->type))
        report(c->unit, DIAG_ARRAY_SIZE, member->location, "an array in a struct needs a size");
    const glsl_type *element = without_arrays(member->type);
    if (element->kind == TYPE_RAY_QUERY ||
        (element->kind == TYPE_IMAGE && element->dimension == DIMENSION_SUBPASS))
        report(c->unit, DIAG_DECLARED_TYPE, member->location, "a struct cannot hold %s",
               a_type(c->unit, element));
}
