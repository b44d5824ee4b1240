/* Declarations of variables and constants. */
#include "glsl/check/check.h"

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

void check_storage(translator *t, const qualifiers *given, source_location location)
{
    const char *spelling = storages[given->storage].spelling;
    if (given->storage == STORAGE_INOUT)
        report(t, DIAG_QUALIFIER, given->location, "only a parameter can be 'inout'");
    else
        require_stage(t, storages[given->storage].stages, given->location, spelling);
    source_location earlier =
        storages[given->storage].is_single ? claim(t, CLAIM_ONLY_ONE, given->storage, location) : 0;
    if (earlier != 0 &&
        report(t, DIAG_REDECLARED, location, "a shader can have only one %s", spelling))
        diag_note(t->ctx, earlier, "the first is here");
}

void check_flags(translator *t, const qualifiers *given, uint32_t allowed, const char *what)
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
    uint32_t wrong = given->flags & ~allowed;
    if (wrong != 0)
        report(t, DIAG_QUALIFIER, given->location, "%s does not apply to %s",
               spellings[__builtin_ctz(wrong)], what);
}

void check_declared_type(translator *t, const qualifiers *given, const declarator *declared)
{
    const glsl_type *element = without_arrays(declared->type);
    if (element->kind == TYPE_VOID)
        report(t, DIAG_DECLARED_TYPE, declared->location, "only a function can be void");
    else if (declared->type->kind == TYPE_ARRAY &&
             (declared->type->element->holds & HOLDS_UNSIZED) && element->kind != TYPE_BLOCK)
        report(t, DIAG_ARRAY_SIZE, declared->location, "only the outermost size can be left out");
    if (!t->is_strict)
        return;
    bool is_float = is_numeric(element) && element->scalar == IR_F32;
    if (given->flags & HAS_PRECISION) {
        if (element->kind == TYPE_STRUCT || element->scalar == IR_BOOL)
            report(t, DIAG_QUALIFIER, given->location, "%s has no precision", a_type(t, element));
    } else if (t->is_es && is_float && in_stage(t, IN_FRAGMENT) && t->float_precision_scope == 0) {
        report(
            t, DIAG_NEEDS_PRECISION, declared->location,
            "floats have no default precision in a fragment shader; add 'precision highp float;'");
        t->float_precision_scope = 1;
    }
}

qualifiers *keep_qualifiers(translator *t, const qualifiers *given)
{
    qualifiers *kept = arena_allocate(t->memory, sizeof *kept);
    *kept = *given;
    return kept;
}

void add_global(translator *t, symbol *variable)
{
    VECTOR_PUSH(t->memory, &t->globals, variable);
}

void refuse_type(translator *t, const declarator *declared, const char *what)
{
    report(t, DIAG_DECLARED_TYPE, declared->location, "%s cannot be %s", what,
           a_type(t, declared->type));
}

/* The qualifiers that any variable may have. Those on a reference are hints for what it points to.
 */
static uint32_t plain_flags(const glsl_type *type)
{
    return HAS_PRECISION | IS_PRECISE | IS_NON_UNIFORM |
           (type->holds & HOLDS_REFERENCE ? MEMORY_QUALIFIERS : 0);
}

/* Opaque values are uniforms, save for ray queries, which are anything but. */
static void check_plain_type(translator *t, const declarator *declared)
{
    if ((declared->type->holds & HOLDS_OPAQUE) &&
        without_arrays(declared->type)->kind != TYPE_RAY_QUERY)
        report(t, DIAG_DECLARED_TYPE, declared->location, "%s must be a uniform or a parameter",
               a_type(t, declared->type));
    else if (is_unsized_array(declared->type) &&
             (t->is_es || (declared->type->holds & HOLDS_QUERY)))
        report(t, DIAG_ARRAY_SIZE, declared->location, "this array needs a size or an initialiser");
}

/* `float a[]; float a[4];` gives the first its size. */
static bool resize_array(translator *t, const qualifiers *given, const declarator *declared)
{
    symbol *earlier = t->symbols[declared->name];
    if (earlier == NULL || earlier->scope != t->scope || earlier->kind != SYMBOL_VARIABLE ||
        !is_unsized_array(earlier->type) || declared->type->kind != TYPE_ARRAY ||
        earlier->type->element != declared->type->element || declared->initializer != NULL ||
        (earlier->qualifiers != NULL && earlier->storage != STORAGE_PRIVATE
             ? earlier->storage
             : STORAGE_NONE) != given->storage)
        return false;
    if (declared->type->length != 0 && declared->type->length < earlier->used_length)
        report(t, DIAG_ARRAY_SIZE, declared->location,
               "'%s' has already been indexed past this size", name_text(t, declared->name));
    earlier->type = declared->type;
    if (earlier->is_arrayed)
        size_arrayed(t, earlier);
    return true;
}

static ir_value specialize(translator *t, const qualifiers *given, const declarator *declared)
{
    uint32_t id = given->layout[LAYOUT_CONSTANT_ID];
    if (declared->type->kind != TYPE_SCALAR) {
        refuse_type(t, declared, "a specialisation constant");
        return declared->initializer->constant;
    }
    source_location earlier = claim(t, CLAIM_CONSTANT_ID, id, declared->location);
    if (earlier != 0 &&
        report(t, DIAG_LAYOUT_CONFLICT, declared->location, "constant_id %u is already taken", id))
        diag_note(t->ctx, earlier, "it is first used here");
    return ir_spec_constant(t->module, id,
                            ir_default_of(t->module, declared->initializer->constant),
                            name_text(t, declared->name), declared->location);
}

static void check_initializer(translator *t, const qualifiers *given, const declarator *declared)
{
    const expression *value = declared->initializer;
    bool is_const = given->flags & IS_CONST;
    if (value == NULL) {
        if (is_const)
            report(t, DIAG_INITIALIZER, declared->location, "a const needs an initialiser");
    } else if (given->storage == STORAGE_UNIFORM && !(declared->type->holds & HOLDS_OPAQUE)) {
        if (require(t, GATE_DESKTOP_120, value->location, "a uniform's initialiser") &&
            !is_plain_constant(t, value))
            report(t, DIAG_NOT_CONSTANT, value->location,
                   "a uniform's initialiser needs a constant");
        /* Reflection spells out every component, and linking compares them. */
        context_spend(t->ctx, (uint64_t)value->type->components * STEPS_FOR_A_PART, value->location,
                      "initialise uniforms");
    } else if (given->storage == STORAGE_SHARED) {
        if (value->kind != EXPRESSION_CONSTANT ||
            value->constant != ir_zero(t->module, type_to_ir(t, value->type)) ||
            !allows(t, GATE_NULL_INITIALIZER))
            report(
                t, DIAG_INITIALIZER, value->location,
                "a shared variable can only be initialised with {}, from GL_EXT_null_initializer");
    } else if (given->storage > STORAGE_PRIVATE || (declared->type->holds & HOLDS_OPAQUE)) {
        report(t, DIAG_INITIALIZER, value->location, "this variable cannot have an initialiser");
    } else if (has_layout(given, LAYOUT_CONSTANT_ID) && value->kind != EXPRESSION_CONSTANT) {
        report(t, DIAG_NOT_CONSTANT, value->location, "a specialisation constant needs a constant");
    } else if (!(value->traits & TRAIT_VARIES)) {
        return;
    } else if (t->scope == 0 && is_const && !(t->is_es && allows(t, GATE_GLOBAL_INITIALIZERS))) {
        report(t, DIAG_NOT_CONSTANT, value->location,
               "a global const needs a constant initialiser");
    } else if (t->scope == 0) {
        require_if_strict(t, GATE_GLOBAL_INITIALIZERS, value->location,
                          "a global initialiser that is not constant");
    } else if (is_const) {
        require_if_strict(t, GATE_420_PACK, value->location, "a const that is not constant");
    }
}

void register_payload(translator *t, const symbol *variable)
{
    const qualifiers *given = variable->qualifiers;
    if (!has_layout(given, LAYOUT_LOCATION))
        return;
    storage_class family = given->storage == STORAGE_PAYLOAD_IN    ? STORAGE_PAYLOAD
                           : given->storage == STORAGE_CALLABLE_IN ? STORAGE_CALLABLE
                                                                   : given->storage;
    uint32_t *slot =
        map_slot(t->memory, &t->payloads, (uint64_t)family << 32 | given->layout[LAYOUT_LOCATION]);
    if (*slot == 0)
        *slot = t->globals.count;
    else if (t->globals.items[*slot - 1]->storage == given->storage)
        report(t, DIAG_LAYOUT_CONFLICT, variable->location, "another %s has this location",
               storage_spelling(given->storage));
}

static void check_global(translator *t, symbol *variable, const declarator *declared)
{
    qualifiers *given = variable->qualifiers;
    const char *what = "this variable";
    check_storage(t, given, declared->location);
    if (given->storage == STORAGE_UNIFORM) {
        check_uniform(t, given, declared);
    } else if (given->storage == STORAGE_IN || given->storage == STORAGE_OUT) {
        bool is_output = given->storage == STORAGE_OUT;
        check_layout_places(t, given, ON_VARYING | (is_output ? ON_OUTPUT | ON_ANY_OUTPUT : 0),
                            what);
        if (is_output)
            inherit_output_layout(t, given, &t->outputs);
        check_varying_qualifiers(t, given);
        check_varying(
            t, given,
            &(declarator){declared->name, declared->location, check_arrayed(t, variable), NULL});
    } else if (given->storage == STORAGE_BUFFER) {
        report(t, DIAG_QUALIFIER, declared->location, "a buffer variable must be inside a block");
    } else {
        bool is_shared = given->storage == STORAGE_SHARED;
        check_flags(t, given,
                    plain_flags(declared->type) | (is_shared ? MEMORY_QUALIFIERS : 0) |
                        (given->storage == STORAGE_PRIVATE ? IS_CONST : 0),
                    what);
        check_layout_places(t, given, given->storage >= STORAGE_PAYLOAD ? ON_PAYLOAD : 0, what);
        check_plain_type(t, declared);
        if (given->storage != STORAGE_PRIVATE && (declared->type->holds & HOLDS_QUERY))
            refuse_type(t, declared, what);
        if (given->storage >= STORAGE_PAYLOAD && given->storage < STORAGE_HIT_ATTRIBUTE)
            register_payload(t, variable);
    }
}

static statement *declare_local(translator *t, symbol *variable, const qualifiers *given,
                                const declarator *declared)
{
    if (given->storage != STORAGE_NONE)
        report(t, DIAG_QUALIFIER, given->location, "'%s' is allowed only outside functions",
               storage_spelling(given->storage));
    else if (given->slots != 0)
        report(t, DIAG_LAYOUT_PLACE, given->location, "a local variable cannot have a layout");
    else
        check_flags(t, given, IS_CONST | plain_flags(declared->type), "a local variable");
    check_plain_type(t, declared);
    /* A later case of a switch sees the name, but may be entered without passing the declaration.
     */
    variable->needs_memory = declared->initializer == NULL || t->scope == t->switch_scope;

    statement *made = ARENA_NEW(t->memory, statement);
    made->kind = STATEMENT_DECLARATION;
    made->location = declared->location;
    made->variable = variable;
    made->value = declared->initializer;
    return made;
}

static void declare_constant(translator *t, const qualifiers *given, const declarator *declared)
{
    symbol *constant =
        new_symbol(t, SYMBOL_CONSTANT, declared->name, declared->location, declared->type);
    check_flags(t, given, IS_CONST | HAS_PRECISION | IS_PRECISE, "a const");
    if (given->slots != 0)
        check_layout_places(t, keep_qualifiers(t, given), t->scope == 0 ? ON_CONSTANT : 0,
                            "this const");
    constant->value = has_layout(given, LAYOUT_CONSTANT_ID) ? specialize(t, given, declared)
                                                            : declared->initializer->constant;
    declare_symbol(t, constant);
}

statement *declare_variable(translator *t, const qualifiers *given, declarator declared)
{
    if (t->scope == 0 && find_builtin_variable(name_word(t, declared.name)) != NULL) {
        redeclare_builtin(t, keep_qualifiers(t, given), &declared);
        return NULL;
    }
    if (declared.initializer != NULL) {
        declared.type = sized_like(t, declared.type, declared.initializer->type);
        declared.initializer = coerce(t, declared.initializer, declared.type, "the initialiser");
    }
    /* With its initialiser lost, a const or an unsized array would only lead to more reports. */
    bool is_lost = declared.initializer != NULL && is_error(declared.initializer);
    if (declared.type->kind == TYPE_ERROR ||
        (is_lost && ((given->flags & IS_CONST) || (declared.type->holds & HOLDS_UNSIZED)))) {
        declare_symbol(
            t, new_symbol(t, SYMBOL_VARIABLE, declared.name, declared.location, &error_type));
        return NULL;
    }
    if (is_lost)
        declared.initializer = NULL;
    check_declared_type(t, given, &declared);
    check_initializer(t, given, &declared);
    if (resize_array(t, given, &declared))
        return NULL;
    if ((given->flags & IS_CONST) && given->storage == STORAGE_NONE &&
        declared.initializer != NULL && declared.initializer->kind == EXPRESSION_CONSTANT) {
        declare_constant(t, given, &declared);
        return NULL;
    }

    symbol *variable =
        new_symbol(t, SYMBOL_VARIABLE, declared.name, declared.location, declared.type);
    variable->flags = given->flags;
    if (declared.type->holds & HOLDS_REFERENCE)
        variable->flags &= ~(uint32_t)(IS_READONLY | IS_WRITEONLY);
    variable->is_deferred = (given->flags & IS_CONST) && declared.initializer != NULL &&
                            !(declared.initializer->traits & TRAIT_VARIES);
    declare_symbol(t, variable);
    if (declared.initializer != NULL)
        note_definition(t, variable, declared.initializer);
    if (t->scope != 0)
        return declare_local(t, variable, given, &declared);

    variable->qualifiers = keep_qualifiers(t, given);
    if (given->storage == STORAGE_NONE)
        variable->qualifiers->storage = STORAGE_PRIVATE;
    variable->storage = (uint8_t)variable->qualifiers->storage;
    variable->initializer = declared.initializer;
    add_global(t, variable);
    check_global(t, variable, &declared);
    return NULL;
}

void requalify(translator *t, const qualifiers *given, const token *name)
{
    symbol *named = t->symbols[name->value];
    bool was_used = named != NULL && named->is_used;
    if (given->storage != STORAGE_NONE || given->slots != 0 ||
        (given->flags & ~(uint32_t)(IS_INVARIANT | IS_PRECISE))) {
        report(t, DIAG_SYNTAX, name->location, "a type is needed before '%s'",
               name_text(t, name->value));
        return;
    }
    const expression *use = check_name(t, name);
    named = is_error(use) ? NULL : root_variable(use);
    if (named == NULL)
        return;
    named->is_used = was_used;
    if (was_used && t->is_strict)
        report(t, DIAG_QUALIFIER, name->location, "'%s' must be qualified before it is used",
               name_text(t, name->value));
    else if (t->is_strict && named->scope != t->scope)
        report(t, DIAG_QUALIFIER, name->location, "'%s' can be qualified only in its own scope",
               name_text(t, name->value));
    named->flags |= given->flags & IS_PRECISE;
    if (!(given->flags & IS_INVARIANT))
        return;
    if (named->storage != STORAGE_OUT && named->storage != STORAGE_IN) {
        report(t, DIAG_QUALIFIER, name->location, "only an output can be invariant");
        return;
    }
    if (use->kind == EXPRESSION_MEMBER) {
        field *member = &named->type->fields[use->member];
        qualifiers *own = keep_qualifiers(t, member->qualifiers);
        own->flags |= IS_INVARIANT;
        member->qualifiers = own;
        return;
    }
    named->flags |= IS_INVARIANT;
    named->qualifiers->flags |= IS_INVARIANT;
    if (!named->is_builtin && t->is_strict)
        check_varying_qualifiers(t, named->qualifiers);
}
