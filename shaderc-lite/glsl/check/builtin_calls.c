/* The signatures of built-in functions, and the rules that a signature cannot state. */
#include "glsl/check/nodes.h"

/* What the generic shapes of a signature stand for; 0 until an argument settles one. */
typedef struct shapes {
    uint32_t rows;
    uint32_t columns;
} shapes;

static ir_type scalar_of_letter(char letter, ir_type generic)
{
    static const uint8_t scalars[UINT8_MAX + 1] = {
        ['b'] = IR_BOOL, ['c'] = IR_I8,  ['C'] = IR_U8,   ['s'] = IR_I16, ['S'] = IR_U16,
        ['i'] = IR_I32,  ['u'] = IR_U32, ['l'] = IR_I64,  ['L'] = IR_U64, ['h'] = IR_F16,
        ['f'] = IR_F32,  ['d'] = IR_F64, ['B'] = IR_BF16,
    };
    if (letter == 'U')
        return ir_is_signed(generic) ? generic + (IR_U32 - IR_I32) : generic;
    if (letter == 'I')
        return ir_is_signed(generic) ? generic : generic - (IR_U32 - IR_I32);
    return letter == 'T' ? generic : scalars[(uint8_t)letter];
}

static bool settle_shape(char shape, const glsl_type *given, shapes *settled)
{
    if (shape == 'w') {
        settled->columns = given->rows;
        return given->kind == TYPE_VECTOR;
    }
    if (shape < 'm' || shape == 'x' || settled->rows != 0)
        return true;
    *settled = (shapes){given->rows, given->columns};
    if (shape == 'n' || shape == 'v')
        return given->kind == TYPE_VECTOR || (shape == 'n' && given->kind == TYPE_SCALAR);
    return given->kind == TYPE_MATRIX && (shape == 'm' || given->rows == given->columns);
}

static NOT_INLINED const glsl_type *type_of_any_code(checker *c, const char code[2],
                                                     ir_type generic, shapes settled)
{
    if (code[0] == '-')
        return &void_type;
    ir_type scalar = scalar_of_letter(code[0], generic);
    if (scalar == IR_NONE)
        return type_of_word(code[0] == 'A'   ? WORD_accelerationStructureEXT
                            : code[0] == 'Q' ? WORD_rayQueryEXT
                            : code[0] == 'H' ? WORD_hitObjectEXT
                                             : WORD_atomic_uint);
    switch (code[1]) {
    case 'n':
    case 'v':
        return vector_type(scalar, settled.rows);
    case 'w':
        return vector_type(scalar, settled.columns);
    case 'm':
    case 'q':
        return numeric_type(scalar, settled.columns, settled.rows);
    case 't':
        return numeric_type(scalar, settled.rows, settled.columns);
    case 'x':
        return numeric_type(scalar, 4, 3);
    case 'a':
        return array_type(c->unit, vector_type(scalar, 3), 3, IR_NONE);
    default:
        return vector_type(scalar, (uint32_t)(code[1] - '0'));
    }
}

static inline const glsl_type *type_of_code(checker *c, const char code[2], ir_type generic,
                                            shapes settled)
{
    if (code[0] == 'T' && generic != IR_NONE && (code[1] == 'n' || code[1] == '1'))
        return vector_type(generic, code[1] == 'n' ? settled.rows : 1);
    return type_of_any_code(c, code, generic, settled);
}

static bool is_mark(char letter)
{
    return letter < 'A' && letter != ')';
}

bool instantiate(checker *c, const builtin_function *row, ir_type scalar, const call *site,
                 candidate *instance)
{
    shapes settled = {0, 0};
    const char *code = row->signature + strlen("Tn(");
    uint32_t count = 0;
    for (; *code != ')'; code += code[2] == ',' ? 3 : 2, count++) {
        instance->marks[count] = (char)(is_mark(*code) ? *code++ : '\0');
        if (count == site->count || !settle_shape(code[1], site->arguments[count]->type, &settled))
            return false;
        instance->parameters[count] = type_of_code(c, code, scalar, settled);
    }
    if (count != site->count)
        return false;
    instance->function = NULL;
    instance->builtin = row;
    instance->result = type_of_code(c, row->signature, scalar, settled);
    return true;
}

/* A generic shape is shown as N, C and R. */
static COLD void describe_code(checker *c, text_buffer *text, const char code[2], ir_type generic)
{
    const char *name = type_name(c->unit, type_of_code(c, code, generic, (shapes){3, 2}));
    if (code[1] < 'm' || code[1] == 'x') {
        text_append_string(text, name);
        return;
    }
    text_append(text, name, strcspn(name + 3, "23") + 3);
    text_append_string(text, code[1] == 'm'   ? "CxR"
                             : code[1] == 't' ? "RxC"
                             : code[1] == 'w' ? "C"
                                              : "N");
}

const char *describe_builtin(checker *c, const builtin_function *row, const char *name)
{
    ir_type generic = row->kinds >> IR_F32 / 4 & 1   ? IR_F32
                      : row->kinds >> IR_I32 / 4 & 1 ? IR_I32
                                                     : IR_I64;
    text_buffer text = {.memory = c->memory};
    describe_code(c, &text, row->signature, generic);
    text_printf(&text, " %s(", name);
    for (const char *code = row->signature + strlen("Tn("); *code != ')'; code += 2) {
        for (; is_mark(*code); code++)
            text_append_string(&text, *code == ','   ? ", "
                                      : *code == '>' ? "out "
                                      : *code == '&' ? "inout "
                                      : *code == '#' ? "const "
                                                     : "");
        describe_code(c, &text, code, generic);
    }
    text_append_string(&text, strchr(row->signature, 'n') != NULL ? "), or with scalars" : ")");
    return text_string(&text);
}

bool refuse_argument(checker *c, const expression *argument, const char *message)
{
    report(c->unit, DIAG_ARGUMENT, argument->location, "%s", message);
    return false;
}

static bool check_semantics(checker *c, expression *const pair[2], ir_op op)
{
    uint32_t memory = ir_default_word(c->module, pair[0]->constant);
    uint32_t semantics = ir_default_word(c->module, pair[1]->constant);
    uint32_t order =
        semantics & (IR_SEMANTICS_ACQUIRE | IR_SEMANTICS_RELEASE | IR_SEMANTICS_ACQUIRE_RELEASE);
    uint32_t others =
        IR_SEMANTICS_MAKE_AVAILABLE | IR_SEMANTICS_MAKE_VISIBLE | IR_SEMANTICS_VOLATILE;
    bool acquires = order & ~(uint32_t)IR_SEMANTICS_RELEASE;
    bool releases = order & ~(uint32_t)IR_SEMANTICS_ACQUIRE;
    if (memory & ~(uint32_t)(ALL_MEMORY | IR_SEMANTICS_OUTPUT))
        return refuse_argument(c, pair[0], "this is no set of gl_StorageSemantics values");
    if ((semantics & ~(order | others)) || (order & (order - 1)))
        return refuse_argument(c, pair[1],
                               "this is no set of gl_Semantics values with at most one order");
    if ((op == IR_ATOMIC_LOAD && releases) || (op == IR_ATOMIC_STORE && acquires) ||
        (op == IR_MEMORY_BARRIER && order == 0) || (order != 0 && memory == 0) ||
        ((semantics & IR_SEMANTICS_MAKE_AVAILABLE) && !releases) ||
        ((semantics & IR_SEMANTICS_MAKE_VISIBLE) && !acquires) ||
        ((semantics & IR_SEMANTICS_VOLATILE) && ir_op_is(op, IR_FAMILY_BARRIER)))
        return refuse_argument(c, pair[1],
                               "these semantics do not suit this operation and its storage");
    if ((semantics & others) || (memory & IR_SEMANTICS_OUTPUT))
        c->module->vulkan_memory_model = true;
    return true;
}

static bool check_scope(checker *c, const expression *argument, bool is_execution)
{
    uint32_t scope = ir_default_word(c->module, argument->constant);
    /* SPIR-V has these two scopes of memory only under this model. */
    if (scope == IR_SCOPE_QUEUE_FAMILY ||
        (scope == IR_SCOPE_WORKGROUP && !is_execution && in_stage(c->unit, IN_CONTROL)))
        c->module->vulkan_memory_model = true;
    if (scope == IR_SCOPE_SUBGROUP)
        ir_require(c->module, FEATURE_SUBGROUP, argument->location);
    bool fits = scope == IR_SCOPE_SUBGROUP ||
                (scope == IR_SCOPE_WORKGROUP && in_stage(c->unit, IN_COOPERATIVE)) ||
                (!is_execution && (scope == IR_SCOPE_DEVICE || scope == IR_SCOPE_QUEUE_FAMILY ||
                                   scope == IR_SCOPE_INVOCATION ||
                                   (scope == IR_SCOPE_SHADER_CALL && in_stage(c->unit, IN_RAYS))));
    return fits || refuse_argument(c, argument, "this scope cannot be used here");
}

/* An exchange that fails only reads, and may ask no more of that read than one that succeeds. */
static bool check_failure_semantics(checker *c, expression *const pairs[4])
{
    uint32_t words[4];
    for (size_t i = 0; i < COUNT_OF(words); i++)
        words[i] = ir_default_word(c->module, pairs[i]->constant);
    uint32_t success =
        words[0] | words[1] | (words[1] & IR_SEMANTICS_ACQUIRE_RELEASE ? IR_SEMANTICS_ACQUIRE : 0);
    uint32_t failure = words[3] | (words[3] & IR_SEMANTICS_ACQUIRE ? words[2] : 0);
    if ((failure & ~success) || ((failure ^ success) & IR_SEMANTICS_VOLATILE))
        return refuse_argument(c, pairs[3],
                               "the semantics for when the comparison fails must be among those "
                               "for when it succeeds, and agree in gl_SemanticsVolatile");
    return check_semantics(c, pairs + 2, IR_ATOMIC_LOAD);
}

bool check_scope_arguments(checker *c, expression *const *arguments, uint32_t count, ir_op op)
{
    for (uint32_t i = 0; i < count; i++)
        if (arguments[i]->kind != EXPRESSION_CONSTANT)
            return refuse_argument(c, arguments[i], "a scope or semantics must be a constant");
    if (ir_default_word(c->module, arguments[0]->constant) == IR_SCOPE_INVOCATION &&
        (ir_default_word(c->module, arguments[2]->constant) & ~(uint32_t)IR_SEMANTICS_VOLATILE))
        return refuse_argument(c, arguments[2], "gl_ScopeInvocation needs gl_SemanticsRelaxed");
    return check_scope(c, arguments[0], false) && check_semantics(c, arguments + 1, op) &&
           (count == 3 || check_failure_semantics(c, arguments + 1));
}

static bool check_atomic(checker *c, const call *site, ir_op op)
{
    const expression *memory = site->arguments[0];
    const symbol *root = root_variable(memory);
    const expression *base = memory;
    while (base->kind == EXPRESSION_INDEX || base->kind == EXPRESSION_SWIZZLE)
        base = base->left;
    if (root != NULL ? root->storage < STORAGE_BUFFER || root->storage > STORAGE_TASK_PAYLOAD
                     : base->kind != EXPRESSION_MEMBER || !(base->traits & TRAIT_GUARDED))
        return refuse_argument(c, memory, "an atomic function needs a buffer or shared variable");
    if (ir_is_float(memory->type->scalar) &&
        !require(c->unit, GATE_FLOAT_ATOMICS, memory->location, "an atomic on a float"))
        return false;
    uint32_t operands = op == IR_ATOMIC_LOAD ? 1 : op == IR_ATOMIC_COMPARE_EXCHANGE ? 3 : 2;
    return site->count == operands ||
           check_scope_arguments(c, site->arguments + operands, site->count - operands, op);
}

static bool check_interpolant(checker *c, const expression *interpolant)
{
    const symbol *root = root_variable(interpolant);
    if (root == NULL || root->storage != STORAGE_IN || (root->flags & IS_PER_VERTEX))
        return refuse_argument(c, interpolant,
                               "only an input, or a part of one, can be interpolated");
    if (interpolant->kind == EXPRESSION_SWIZZLE && c->unit->is_strict && c->unit->version < 440)
        return refuse_argument(c, interpolant,
                               "a swizzle cannot be interpolated before #version 440");
    if (root->is_builtin &&
        (root->builtin->form == VARIABLE_WINDOW || root->builtin->form == VARIABLE_LAST_COLOR))
        return refuse_argument(c, interpolant, "this built-in cannot be interpolated");
    return true;
}

static bool check_in_main(checker *c, const call *site)
{
    if (c->body.function != NULL && c->body.function == c->shader.main &&
        c->body.branch_depth == 0 && !c->body.has_returned)
        return true;
    report(c->unit, DIAG_MISPLACED_STATEMENT, site->name->location,
           "%s() must be called in main, outside any branch or loop and before any return",
           name_text(c->unit, site->name->value));
    return false;
}

/* GL_NV_ray_tracing lets a call pass nothing, but the KHR instructions need a variable. */
static void add_empty_payload(checker *c, storage_class storage, uint32_t number,
                              source_location location)
{
    symbol *variable = new_symbol(c, SYMBOL_VARIABLE, 0, location, basic_type(IR_U32));
    variable->storage = (uint8_t)storage;
    variable->qualifiers = keep_qualifiers(c, &(qualifiers){.storage = storage});
    set_layout(variable->qualifiers, LAYOUT_LOCATION, number);
    add_global(c, variable);
    register_payload(c, variable);
}

static bool check_payload(checker *c, const call *site, ir_op op)
{
    const expression *location = site->arguments[payload_argument(op, site->count)];
    storage_class own = payload_storage(op);
    uint32_t number = ir_default_word(c->module, location->constant);
    if (map_get(&c->shader.payloads, (uint64_t)own << 32 | number) != 0)
        return true;
    const char *message = arena_printf(c->memory, "no %s variable has layout(location = %u)",
                                       storage_spelling(own), number);
    bool is_older = strstr(name_text(c->unit, site->name->value), "NV") != NULL &&
                    (op == IR_TRACE_RAY || op == IR_EXECUTE_CALLABLE);
    if (!is_older)
        return !report(c->unit, DIAG_ARGUMENT, location->location, "%s", message);
    report_or_warn(c->unit, DIAG_ARGUMENT, location->location, message);
    add_empty_payload(c, own, number, location->location);
    return true;
}

/* Flags that clash are a fault only if the call is run. */
static void check_ray_flags(checker *c, const expression *argument)
{
    enum {
        OPACITIES = 0x1 | 0x2 | 0x40 | 0x80,
        FACINGS = 0x10 | 0x20,
        SKIP_TRIANGLES = 0x100,
        SKIP_BOXES = 0x200,
        TWO_STATES = 0x400,
    };
    if (argument->kind != EXPRESSION_CONSTANT)
        return;
    uint32_t flags = ir_default_word(c->module, argument->constant);
    if (flags & (SKIP_TRIANGLES | SKIP_BOXES))
        ir_require(c->module, FEATURE_RAY_PRIMITIVE_CULLING, argument->location);
    if (flags & TWO_STATES)
        ir_require(c->module, FEATURE_OPACITY_MICROMAP, argument->location);
    if (flags >= 2 * TWO_STATES || __builtin_popcount(flags & OPACITIES) > 1 ||
        __builtin_popcount(flags & (FACINGS | SKIP_TRIANGLES)) > 1 ||
        __builtin_popcount(flags & (SKIP_TRIANGLES | SKIP_BOXES)) > 1)
        report_or_warn(c->unit, DIAG_ARGUMENT, argument->location,
                       "these ray flags are unknown, or contradict one another");
}

static bool check_cluster_size(checker *c, const expression *size)
{
    uint32_t number = ir_default_word(c->module, size->constant);
    return (number != 0 && (number & (number - 1)) == 0) ||
           refuse_argument(c, size, "a cluster's size must be a power of two");
}

bool check_builtin_rules(checker *c, const call *site, const candidate *chosen)
{
    const builtin_function *row = chosen->builtin;
    expression *const *arguments = site->arguments;
    require_for_name(c->unit, row->gate, site->name->location,
                     name_text(c->unit, site->name->value));
    if (row->form < FORM_PAIR)
        return true;
    for (uint32_t i = 0; i < site->count; i++) {
        if (chosen->marks[i] == '!')
            check_ray_flags(c, arguments[i]);
        if (chosen->marks[i] == '#' && arguments[i]->kind != EXPRESSION_CONSTANT) {
            report(c->unit, DIAG_NOT_CONSTANT, arguments[i]->location,
                   "this argument of %s() needs a constant", name_text(c->unit, site->name->value));
            return false;
        }
    }
    switch ((builtin_form)row->form) {
    case FORM_ATOMIC:
        return check_atomic(c, site, row->detail);
    case FORM_SCOPED_BARRIER:
        return (site->count == 3 || check_scope(c, arguments[0], true)) &&
               check_scope_arguments(c, arguments + site->count - 3, 3, row->detail);
    case FORM_INTERPOLATE:
        return check_interpolant(c, arguments[0]);
    case FORM_INTERLOCK:
        c->uses_interlock = true;
        return check_in_main(c, site);
    case FORM_BARRIER:
        return !c->unit->is_strict || !in_stage(c->unit, IN_CONTROL) || check_in_main(c, site);
    case FORM_PAYLOAD:
        return check_payload(c, site, row->detail);
    case FORM_EMIT:
        return site->count == 0 ||
               ir_default_word(c->module, arguments[0]->constant) < STREAM_COUNT ||
               refuse_argument(c, arguments[0], "a stream's number is from 0 to 3");
    case FORM_CLUSTERED:
        return check_cluster_size(c, arguments[1]);
    case FORM_SUBGROUP:
        return site->count < 3 || check_cluster_size(c, arguments[2]);
    default:
        return true;
    }
}

static expression *check_printf(checker *c, const builtin_function *row, const call *site)
{
    if (site->count == 0 || site->arguments[0]->type->kind != TYPE_STRING) {
        report(c->unit, DIAG_ARGUMENT, site->name->location,
               "debugPrintfEXT() needs a string first");
        return &c->error;
    }
    for (uint32_t i = 1; i < site->count; i++) {
        const expression *value = readable(c, site->arguments[i]);
        if (is_error(value) ||
            (!is_scalar_or_vector(value->type) &&
             !refuse_argument(c, value, "only scalars and vectors can be printed")))
            return &c->error;
    }
    expression *made = new_expression(c, EXPRESSION_BUILTIN, &void_type, site->name->location);
    made->builtin = row;
    made->traits = TRAIT_VARIES | TRAIT_GUARDED;
    return fold_with_arguments(c, made, site);
}

expression *check_builtin_by_rule(checker *c, const builtin_function *row, const call *site)
{
    const char *name = name_text(c->unit, site->name->value);
    if (!require_stage(c->unit, row->stages, site->name->location, name) ||
        !require_for_name(c->unit, row->gate, site->name->location, name))
        return &c->error;
    if (row->form == FORM_COOPERATIVE)
        return check_cooperative_call(c, row, site);
    if (row->form == FORM_PRINTF)
        return check_printf(c, row, site);
    return row->form == FORM_FIXED_FUNCTION ? check_ftransform(c, site)
                                            : check_texture_call(c, row, site);
}
