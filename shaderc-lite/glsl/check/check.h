/* The checker. The parser calls it for each construct; it reports faults, and builds the tree.
 * An expression with a fault becomes error_expression(), about which nothing more is said. */
#ifndef GLSL_CHECK_CHECK_H
#define GLSL_CHECK_CHECK_H

#include "glsl/builtins.h"

typedef struct checker checker;

static inline bool is_error(const expression *value)
{
    return value->type->kind == TYPE_ERROR;
}

/* ---- shader.c ------------------------------------------------------------------------------- */

checker *new_checker(glsl_unit *unit);
/* Applies the rules that need the whole shader, and returns that. */
const checked_shader *finish_checking(checker *c);

/* ---- symbols.c ------------------------------------------------------------------------------ */

/* The innermost symbol of a name, or NULL. */
const symbol *find_symbol(const checker *c, name_id name);
bool is_at_top_level(const checker *c);
void enter_scope(checker *c);
void leave_scope(checker *c);
symbol *new_symbol(checker *c, symbol_kind kind, name_id name, source_location location,
                   const glsl_type *type);
/* Puts it in the innermost scope, unless it has no name. */
void declare_symbol(checker *c, symbol *declared);
COLD void report_undeclared(checker *c, const token *name, const char *what);

typedef enum claim_kind {
    CLAIM_BLOCK_NAME, /* plus the block's storage */
    CLAIM_CONSTANT_ID = 32,
    CLAIM_ONLY_ONE,         /* the key is a storage */
    CLAIM_UNIFORM_LOCATION, /* the key is a location */
} claim_kind;

/* Notes that something is taken at `location`. Returns where it was taken before, or 0. */
source_location claim(checker *c, uint32_t kind, uint32_t key, source_location location);

/* ---- expressions.c -------------------------------------------------------------------------- */

typedef struct call {
    const token *name;
    expression **arguments;
    uint32_t count;
} call;

expression *error_expression(checker *c);
expression *constant_expression(checker *c, const glsl_type *type, ir_value value,
                                source_location location);
/* As fold(), once it has adopted the call's arguments. */
expression *fold_with_arguments(checker *c, expression *parent, const call *site);

/* Frees the operands that were folded away. Call it only where no expression is half checked. */
void reuse_retired_expressions(checker *c);
/* For the places where other compilers let a writeonly value pass, so that shaders rely on it. */
expression *readable_leniently(checker *c, expression *value);
/* Also notes that its variable is written. */
bool check_writable(checker *c, expression *target);
bool is_plain_constant(const checker *c, const expression *value);
/* Checks for an integer constant that no pipeline can change. */
bool constant_integer(checker *c, const expression *value, const char *what, int64_t *result);

bool converts(const checker *c, const glsl_type *from, const glsl_type *to);
/* Reads the value and converts it, or says that "WHAT needs a TYPE". */
expression *coerce(checker *c, expression *value, const glsl_type *type, const char *what);

/* ---- operators.c ---------------------------------------------------------------------------- */

expression *check_unary(checker *c, const token *at, expression *operand);
expression *check_increment(checker *c, const token *at, expression *target, bool is_postfix);
expression *check_binary(checker *c, const token *at, expression *left, expression *right);
expression *check_assignment(checker *c, const token *at, expression *target, expression *value);
expression *check_conditional(checker *c, const token *at, expression *condition,
                              expression *if_true, expression *if_false);

/* ---- access.c ------------------------------------------------------------------------------- */

expression *variable_expression(checker *c, symbol *variable, source_location location);
expression *check_name(checker *c, const token *name);
expression *check_index(checker *c, source_location location, expression *base, expression *index);
expression *check_selection(checker *c, const token *name, expression *base);
expression *check_length(checker *c, source_location location, expression *base);

/* ---- addresses.c ---------------------------------------------------------------------------- */

/* The address of a buffer reference as a uint64_t, or NULL if it is not constant. */
expression *constant_address(checker *c, const expression *reference, source_location location);

/* ---- constructors.c, calls.c, builtin_calls.c, textures.c ----------------------------------- */

expression *check_constructor(checker *c, const glsl_type *type, const call *site);
/* Takes the array lengths that `type` leaves open from `model`. */
const glsl_type *sized_like(checker *c, const glsl_type *type, const glsl_type *model);
/* For a list in braces. */
expression *check_aggregate(checker *c, const glsl_type *type, const call *site);
expression *check_null_initializer(checker *c, const token *brace, const glsl_type *type);
expression *check_call(checker *c, const call *site);

/* One overload, with its generic types settled. */
typedef struct candidate {
    function *function;
    const builtin_function *builtin;
    const glsl_type *result;
    const glsl_type *parameters[MOST_BUILTIN_PARAMETERS]; /* of a built-in */
    char marks[MOST_BUILTIN_PARAMETERS];
} candidate;

/* Settles the row's T as `scalar`, and its shapes by the arguments. False if they have none such.
 */
bool instantiate(checker *c, const builtin_function *row, ir_type scalar, const call *site,
                 candidate *instance);
COLD const char *describe_builtin(checker *c, const builtin_function *row, const char *name);
/* Reports it, and returns false. */
COLD bool refuse_argument(checker *c, const expression *argument, const char *message);
/* The rules that go beyond a built-in's signature. */
bool check_builtin_rules(checker *c, const call *site, const candidate *chosen);
bool check_scope_arguments(checker *c, expression *const *arguments, uint32_t count, ir_op op);
expression *check_builtin_by_rule(checker *c, const builtin_function *row, const call *site);
expression *check_texture_call(checker *c, const builtin_function *row, const call *site);

/* ---- cooperative.c -------------------------------------------------------------------------- */

/* The parameters are the scope, the rows, the columns and the use. */
const glsl_type *check_cooperative_type(checker *c, source_location location,
                                        const glsl_type *component,
                                        expression *const parameters[4]);
/* Whether `other` is a cooperative matrix that differs at most in its components. */
bool has_same_shape(const checker *c, const glsl_type *matrix, const glsl_type *other);
expression *check_cooperative_call(checker *c, const builtin_function *row, const call *site);

/* ---- layouts.c ------------------------------------------------------------------------------ */

/* What a declaration is, as far as layout qualifiers care. */
enum {
    ON_VARYING = 1 << 0,
    ON_VARYING_BLOCK = 1 << 1,
    ON_VARYING_MEMBER = 1 << 2,
    ON_OUTPUT = 1 << 3,     /* a variable */
    ON_ANY_OUTPUT = 1 << 4, /* a variable, block or member */
    ON_UNIFORM = 1 << 5,
    ON_OPAQUE = 1 << 6,
    ON_IMAGE = 1 << 7,
    ON_SUBPASS = 1 << 8,
    ON_COUNTER = 1 << 9,
    ON_BLOCK = 1 << 10,
    ON_MEMBER = 1 << 11,
    ON_BLOCK_DEFAULTS = 1 << 12,
    ON_CONSTANT = 1 << 13,
    ON_PAYLOAD = 1 << 14,
    ON_FRAG_COORD = 1 << 15,
    ON_FRAG_DEPTH = 1 << 16,
    ON_STAGE_INPUT = 1 << 17,
    ON_STAGE_OUTPUT = 1 << 18,
    ON_STAGE = 1 << 19,
};

/* `value` is NULL where there is no "=". */
void apply_layout(checker *c, qualifiers *given, const token *name, const expression *value);
/* Reports the layout qualifiers that suit none of `places`, and takes them away. */
void check_layout_places(checker *c, qualifiers *given, uint32_t places, const char *what);
COLD const char *layout_spelling(const checker *c, layout_slot slot, uint32_t value);

/* ---- variables.c, uniforms.c, varyings.c, blocks.c, functions.c ------------------------------ */

typedef struct declarator {
    name_id name;
    source_location location;
    const glsl_type *type;
    expression *initializer;
} declarator;

/* Reports any of the qualifiers' flags that `allowed` lacks. */
void check_flags(checker *c, const qualifiers *given, uint32_t allowed, const char *what);
/* What holds for the type of every variable, member and parameter. */
void check_declared_type(checker *c, const qualifiers *given, const declarator *declared);
/* "WHAT cannot be TYPE" */
COLD void refuse_type(checker *c, const declarator *declared, const char *what);
qualifiers *keep_qualifiers(checker *c, const qualifiers *given);
COLD const char *storage_spelling(storage_class which);
/* Checks that the stage has the storage, and may have another variable in it. */
void check_storage(checker *c, const qualifiers *given, source_location location);
/* Returns the local's declaration, or NULL if there is nothing to run. */
statement *declare_variable(checker *c, const qualifiers *given, const declarator *declared);
void add_global(checker *c, symbol *variable);
/* Notes the location of the last global, for traceRayEXT or executeCallableEXT. */
void register_payload(checker *c, const symbol *variable);
/* `invariant name;` and `precise name;` */
void requalify(checker *c, const qualifiers *given, const token *name);

void check_uniform(checker *c, qualifiers *given, const declarator *declared);

/* Of an input or output, or a member of one. `type` is without any array of vertices. */
void check_varying(checker *c, const qualifiers *given, const declarator *declared);
void check_varying_qualifiers(checker *c, const qualifiers *given);
/* Gives the variable's type without the array of vertices that its stage may ask for. */
const glsl_type *check_arrayed(checker *c, symbol *variable);
/* Takes the stream and the feedback buffer from `outer`, and notes any stride. */
void inherit_output_layout(checker *c, qualifiers *given, const qualifiers *outer);

typedef struct block_declaration {
    const token *name;
    qualifiers *qualifiers;
    const qualifiers *inherited; /* what a member with no qualifiers of its own has */
    glsl_type *record;
    field *fields;
    uint32_t field_count;
    declarator instance; /* its type is `record`, or arrays of that */
} block_declaration;

/* Comes before the members, since they inherit from the block, and those of a reference may name
 * it. */
void begin_block(checker *c, const qualifiers *given, const token *name, block_declaration *block);
/* Returns the member's qualifiers, merged with those of its block. */
const qualifiers *check_member(checker *c, const block_declaration *block, const qualifiers *given,
                               const declarator *member);
/* An instance of a buffer reference's block is an ordinary storage buffer. */
const glsl_type *instance_type(checker *c, const glsl_type *record);
/* Declares the instance's name, or else those of the members. */
void declare_block_names(checker *c, symbol *variable, const block_declaration *block);
void declare_block(checker *c, block_declaration *block);
/* layout(buffer_reference) buffer Name; */
void declare_reference(checker *c, const token *name);

symbol *check_parameter(checker *c, qualifiers *given, const declarator *declared,
                        bool is_intrinsic);
/* Keeps `parameters`. Returns the function that it declares, or declares again. */
function *declare_function(checker *c, const qualifiers *given, const declarator *declared,
                           symbol **parameters, uint32_t count, bool has_body,
                           intrinsic *instruction);
void note_call(checker *c, function *callee, source_location location);
void check_call_graph(checker *c);

/* For a type with no name after it. */
void declare_nothing(checker *c, const qualifiers *given, const glsl_type *type);
void check_struct_member(checker *c, qualifiers *given, const declarator *member);

/* ---- statements.c --------------------------------------------------------------------------- */

/* Opens a scope, with the parameters in it. */
void enter_function(checker *c, function *defined);
void leave_function(checker *c);
void enter_branch(checker *c);
void leave_branch(checker *c);
/* Returns a mark for leave_loop. */
uint32_t enter_loop(checker *c);
void leave_loop(checker *c, statement *loop, uint32_t mark);

typedef struct switch_state {
    struct switch_state *outer;
    const glsl_type *type;
    uint32_t number; /* among the shader's switches */
    uint32_t scope;  /* that of its body */
    uint32_t case_count;
    source_location default_label;
} switch_state;

expression *check_selector(checker *c, expression *selector);
/* `state` is the caller's to keep until leave_switch. */
void enter_switch(checker *c, switch_state *state, const glsl_type *selector);
void leave_switch(checker *c);
void check_label(checker *c, const statement *label);
/* `value` may be NULL. */
void check_return(checker *c, statement *made, expression *value);
/* break, continue, discard and the like. */
void check_jump(checker *c, const token *at, statement *made);

/* ---- builtin_symbols.c ---------------------------------------------------------------------- */

/* NULL after a report, or with none if there is no such name. */
symbol *use_builtin_variable(checker *c, const token *name);
/* Adds the uniform that --window-origin=lower-left needs, if gl_FragCoord is read. */
void declare_framebuffer_height(checker *c);
/* `element` is gl_in[i] or the like. */
expression *select_builtin_member(checker *c, const token *name, expression *element);
void redeclare_builtin(checker *c, qualifiers *given, const declarator *declared);
void redeclare_builtin_block(checker *c, const block_declaration *block);

expression *check_ftransform(checker *c, const call *site);

/* ---- fixed_state.c -------------------------------------------------------------------------- */

/* The shader's name with this text, or else a new one, which keeps the pointer. */
name_id find_name(checker *c, const char *text, glsl_word word);
const glsl_type *state_type(checker *c, variable_form form);
/* Makes a name such as gl_FogParameters a type. */
void declare_state_struct(checker *c, name_id name);
expression *initial_depth_range(checker *c);

/* ---- objects.c ------------------------------------------------------------------------------ */

/* Ends one shader object of the stage, and starts the next. */
void begin_object(checker *c, const glsl_object_start *start);
/* What an earlier object declared outside functions by this name, or NULL. */
symbol *earlier_object_symbol(const checker *c, name_id name);
/* The struct of an earlier object that is the same as this one; else this one. */
const glsl_type *share_struct(checker *c, const glsl_type *record);
/* These two say whether an earlier object has the variable, which this one then names too. */
bool share_variable(checker *c, const qualifiers *given, const declarator *declared);
bool share_block(checker *c, const block_declaration *block);

/* ---- precision.c ---------------------------------------------------------------------------- */

void declare_default_precision(checker *c, const glsl_type *type, bool is_relaxed,
                               source_location location);
/* Undoes those of the scope that is ending. */
void leave_precision_scope(checker *c);
/* Sets IS_RELAXED as the declaration of a `type` should have it. */
void settle_precision(checker *c, qualifiers *given, const glsl_type *type);
/* The TRAIT_ bits of a built-in function's result. */
uint32_t builtin_precision(const builtin_function *row, const expression *use);

static inline uint8_t declared_precision(bool is_relaxed)
{
    return is_relaxed ? TRAIT_RELAXED : TRAIT_HIGH;
}

/* ---- precise.c ------------------------------------------------------------------------------ */

/* `variable` is NULL for the result of a precise function. */
void note_definition(checker *c, symbol *variable, const expression *value);
void spread_precise(checker *c);

/* ---- stage.c -------------------------------------------------------------------------------- */

/* layout(...) in; and the like. */
void declare_defaults(checker *c, qualifiers *given);
/* Sizes an arrayed variable, now or when the stage's layout is known. */
void size_arrayed(checker *c, symbol *variable);
bool has_workgroup_size(const checker *c);
ir_value workgroup_size(checker *c);
void check_stage_exists(checker *c);
/* Sets the execution modes, and reports those that are missing. */
void finish_stage(checker *c);

#endif
