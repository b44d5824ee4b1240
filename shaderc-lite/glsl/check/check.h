/* The checker. The parser calls it for each construct; it reports faults, and builds the tree.
 * An expression with a fault becomes `t->error`, about which nothing more is said. */
#ifndef GLSL_CHECK_CHECK_H
#define GLSL_CHECK_CHECK_H

#include "glsl/builtins.h"

static inline bool is_error(const expression *value)
{
    return value->type->kind == TYPE_ERROR;
}

/* ---- symbols.c ------------------------------------------------------------------------------ */

void enter_scope(translator *t);
void leave_scope(translator *t);
symbol *new_symbol(translator *t, symbol_kind kind, name_id name, source_location location,
                   const glsl_type *type);
/* Puts it in the innermost scope, unless it has no name. */
void declare_symbol(translator *t, symbol *declared);
COLD void report_undeclared(translator *t, const token *name, const char *what);

typedef enum claim_kind {
    CLAIM_BLOCK_NAME, /* plus the block's storage */
    CLAIM_CONSTANT_ID = 32,
    CLAIM_ONLY_ONE,         /* the key is a storage */
    CLAIM_UNIFORM_LOCATION, /* the key is a location */
} claim_kind;

/* Notes that something is taken at `location`. Returns where it was taken before, or 0. */
source_location claim(translator *t, uint32_t kind, uint32_t key, source_location location);

/* ---- expressions.c -------------------------------------------------------------------------- */

typedef struct call {
    const token *name;
    expression **arguments;
    uint32_t count;
} call;

expression *new_expression(translator *t, expression_kind kind, const glsl_type *type,
                           source_location location);
expression *constant_expression(translator *t, const glsl_type *type, ir_value value,
                                source_location location);
/* Gives `parent` the traits and height that follow from having `operand`. */
void adopt(translator *t, expression *parent, const expression *operand);
/* Makes it a constant, if its operands are. */
expression *fold(translator *t, expression *value);
/* The same, once it has adopted the call's arguments. */
expression *fold_with_arguments(translator *t, expression *parent, const call *site);

/* Frees the operands that were folded away. Call it only where no expression is half checked. */
void reuse_retired_expressions(translator *t);
/* Checks that it can be read as a whole. */
expression *readable(translator *t, expression *value);
/* For the places where other compilers let a writeonly value pass, so that shaders rely on it. */
expression *readable_or_warn(translator *t, expression *value);
/* Also notes that its variable is written. */
bool check_writable(translator *t, expression *target);
bool is_plain_constant(const translator *t, const expression *value);
/* Checks for an integer constant that no pipeline can change. */
bool constant_integer(translator *t, const expression *value, const char *what, int64_t *result);

bool converts(const translator *t, const glsl_type *from, const glsl_type *to);
/* With no check. */
expression *convert(translator *t, expression *value, const glsl_type *type);
/* Reads the value and converts it, or says that "WHAT needs a TYPE". */
expression *coerce(translator *t, expression *value, const glsl_type *type, const char *what);

/* ---- operators.c ---------------------------------------------------------------------------- */

expression *check_unary(translator *t, const token *at, expression *operand);
expression *check_increment(translator *t, const token *at, expression *target, bool is_postfix);
expression *check_binary(translator *t, const token *at, expression *left, expression *right);
expression *check_assignment(translator *t, const token *at, expression *target, expression *value);
expression *check_conditional(translator *t, const token *at, expression *condition,
                              expression *if_true, expression *if_false);

/* ---- access.c ------------------------------------------------------------------------------- */

expression *variable_expression(translator *t, symbol *variable, source_location location);
expression *check_name(translator *t, const token *name);
expression *check_index(translator *t, source_location location, expression *base,
                        expression *index);
expression *check_selection(translator *t, const token *name, expression *base);
expression *check_length(translator *t, source_location location, expression *base);
/* ---- constructors.c, calls.c, builtin_calls.c, textures.c ----------------------------------- */

expression *check_constructor(translator *t, const glsl_type *type, const call *site);
/* Takes the array lengths that `type` leaves open from `model`. */
const glsl_type *sized_like(translator *t, const glsl_type *type, const glsl_type *model);
/* For a list in braces. */
expression *check_aggregate(translator *t, const glsl_type *type, const call *site);
expression *check_call(translator *t, const call *site);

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
bool instantiate(translator *t, const builtin_function *row, ir_type scalar, const call *site,
                 candidate *instance);
COLD const char *describe_builtin(translator *t, const builtin_function *row, const char *name);
/* The rules that go beyond a built-in's signature. */
bool check_builtin_rules(translator *t, const call *site, const candidate *chosen);
bool check_scope_arguments(translator *t, expression *const *arguments, uint32_t count, ir_op op);
expression *check_builtin_by_rule(translator *t, const builtin_function *row, const call *site);
expression *check_texture_call(translator *t, const builtin_function *row, const call *site);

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
void apply_layout(translator *t, qualifiers *given, const token *name, const expression *value);
/* Reports the layout qualifiers that suit none of `places`, and takes them away. */
void check_layout_places(translator *t, qualifiers *given, uint32_t places, const char *what);
COLD const char *layout_spelling(const translator *t, layout_slot slot, uint32_t value);

/* ---- variables.c, uniforms.c, varyings.c, blocks.c, functions.c ------------------------------ */

typedef struct declarator {
    name_id name;
    source_location location;
    const glsl_type *type;
    expression *initializer;
} declarator;

/* Reports any of the qualifiers' flags that `allowed` lacks. */
void check_flags(translator *t, const qualifiers *given, uint32_t allowed, const char *what);
/* What holds for the type of every variable, member and parameter. */
void check_declared_type(translator *t, const qualifiers *given, const declarator *declared);
/* "WHAT cannot be TYPE" */
COLD void refuse_type(translator *t, const declarator *declared, const char *what);
qualifiers *keep_qualifiers(translator *t, const qualifiers *given);
COLD const char *storage_spelling(storage_class which);
/* Checks that the stage has the storage, and may have another variable in it. */
void check_storage(translator *t, const qualifiers *given, source_location location);
/* Returns the local's declaration, or NULL if there is nothing to run. */
statement *declare_variable(translator *t, const qualifiers *given, declarator declared);
void add_global(translator *t, symbol *variable);
/* Notes the location of the last global, for traceRayEXT or executeCallableEXT. */
void register_payload(translator *t, const symbol *variable);
/* `invariant name;` and `precise name;` */
void requalify(translator *t, const qualifiers *given, const token *name);

void check_uniform(translator *t, qualifiers *given, const declarator *declared);

/* Of an input or output, or a member of one. `type` is without any array of vertices. */
void check_varying(translator *t, const qualifiers *given, const declarator *declared);
void check_varying_qualifiers(translator *t, const qualifiers *given);
/* Gives the variable's type without the array of vertices that its stage may ask for. */
const glsl_type *check_arrayed(translator *t, symbol *variable);
/* Takes the stream and the feedback buffer from `outer`, and notes any stride. */
void inherit_output_layout(translator *t, qualifiers *given, const qualifiers *outer);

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
void begin_block(translator *t, const qualifiers *given, const token *name,
                 block_declaration *block);
/* Returns the member's qualifiers, merged with those of its block. */
const qualifiers *check_member(translator *t, const block_declaration *block,
                               const qualifiers *given, const declarator *member);
/* An instance of a buffer reference's block is an ordinary storage buffer. */
const glsl_type *instance_type(translator *t, const glsl_type *record);
void declare_block(translator *t, block_declaration *block);
/* layout(buffer_reference) buffer Name; */
void declare_reference(translator *t, const token *name);

symbol *check_parameter(translator *t, qualifiers *given, const declarator *declared);
/* Keeps `parameters`. Returns the function that it declares, or declares again. */
function *declare_function(translator *t, const qualifiers *given, const declarator *declared,
                           symbol **parameters, uint32_t count, bool has_body);
void note_call(translator *t, function *callee, source_location location);
void check_call_graph(translator *t);

/* ---- builtin_symbols.c ---------------------------------------------------------------------- */

/* NULL after a report, or with none if there is no such name. */
symbol *use_builtin_variable(translator *t, const token *name);
/* Adds the uniform that --window-origin=lower-left needs, if gl_FragCoord is read. */
void declare_framebuffer_height(translator *t);
/* `element` is gl_in[i] or the like. */
expression *select_builtin_member(translator *t, const token *name, expression *element);
void redeclare_builtin(translator *t, qualifiers *given, const declarator *declared);
void redeclare_builtin_block(translator *t, const block_declaration *block);

/* ---- precise.c ------------------------------------------------------------------------------ */

/* `variable` is NULL for the result of a precise function. */
void note_definition(translator *t, symbol *variable, const expression *value);
void spread_precise(translator *t);

/* ---- stage.c -------------------------------------------------------------------------------- */

/* layout(...) in; and the like. */
void declare_defaults(translator *t, qualifiers *given);
/* Sizes an arrayed variable, now or when the stage's layout is known. */
void size_arrayed(translator *t, symbol *variable);
bool has_workgroup_size(const translator *t);
ir_value workgroup_size(translator *t);
void check_stage_exists(translator *t);
/* Sets the execution modes, and reports those that are missing. */
void finish_stage(translator *t);

#endif
