/* The state of one GLSL translation, which the parser, the checker and lowering share. */
#ifndef GLSL_TRANSLATOR_H
#define GLSL_TRANSLATOR_H

#include "base/diagnostics.h"
#include "base/limits.h"
#include "glsl/language.h"
#include "glsl/tree.h"
#include "ir/layout.h"

enum {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "glsl/diagnostics.def"
#undef DIAGNOSTIC
};

#define NOT_INLINED __attribute__((noinline)) /* keeps its locals out of a recursive frame */
#define COLD __attribute__((cold))

enum {
    MATRIX_SHAPE_COUNT = 9
};

typedef struct pending_operator {
    expression *left;
    const token *at;
} pending_operator;

typedef struct definition {
    symbol *variable;
    const expression *value;
    uint32_t next; /* of the same variable, plus one */
} definition;

typedef struct switch_state switch_state;
typedef struct function_copy function_copy;

typedef struct reference_block {
    glsl_type *type;
    const qualifiers *qualifiers; /* NULL while it is only declared */
    source_location location;
} reference_block;

struct translator {
    context *ctx;
    arena *memory; /* ends with the front end, so what the IR keeps is in the module's */
    ir_module *module;
    glsl_source *source;
    uint32_t version;
    bool is_es;
    bool is_strict; /* --dialect=opengl */
    uint32_t stage; /* as a set */
    /* It is outside any function while the shader is parsed, and so folds constants. */
    ir_builder builder;

    /* The parser. After a syntax error `token` rests on the end, until it goes back to `resume`. */
    const token *token;
    const token *resume;

    VECTOR(expression *) operands;
    VECTOR(pending_operator) operators;
    VECTOR(field) fields;
    VECTOR(struct candidate) candidates;
    expression error;
    /* Lists of nodes, linked by `left`: those that folding has let go of, and those free for use.
     */
    expression *retired;
    expression *spare;
    uint32_t nesting;
    uint32_t names_compared; /* for suggestions */

    /* Types and names */
    VECTOR(glsl_type *) derived_types;
    map array_types;
    map later_fields;
    ir_type matrix_types[3 * MATRIX_SHAPE_COUNT];
    symbol **symbols; /* the innermost for each name */
    VECTOR(symbol *) scoped;
    uint32_t symbol_count;
    uint32_t scope;
    uint32_t float_precision_scope; /* that of the outermost default, plus one; or 0 */

    /* The function that is being parsed, or lowered */
    function *function;
    intrinsic *intrinsic;
    switch_state *innermost_switch;
    uint32_t switch_scope; /* that of its body */
    uint32_t loop_depth;
    uint32_t branch_depth;
    bool has_returned;
    uint32_t discard_count; /* so far, with the calls that may lead to one */
    map case_labels;

    /* The shader as a whole */
    VECTOR(symbol *) globals;
    VECTOR(symbol *) builtins;
    VECTOR(symbol *) unsized_arrayed;
    VECTOR(function *) functions;
    VECTOR(reference_block) references;
    call_site *global_calls;
    function *main;
    map declared; /* what may be declared only once; see claim() */
    map counter_offsets;
    qualifiers inputs, outputs;             /* from layout(...) in; and the like */
    qualifiers *block_defaults[3];          /* for uniform, buffer and shared blocks; or NULL */
    uint32_t xfb_strides[XFB_BUFFER_COUNT]; /* plus one; 0 if not given */
    ir_value specialized_sizes[3];          /* of the workgroup */
    uint32_t hidden_blocks;                 /* the built-in blocks that were redeclared */
    /* The first that was declared; once the stage is finished, what its layout gives, or 0. */
    uint32_t arrayed_lengths[ARRAYED_KIND_COUNT];
    bool uses_interlock;
    bool has_precise; /* the word is somewhere in the shader, so definitions are noted */
    VECTOR(definition) definitions;

    uint32_t compared_components;

    /* Lowering */
    ir_layouts *layouts;
    ir_variable *default_block;
    ir_value position; /* the output */
    symbol *framebuffer_height;
    symbol *task_payload;
    ir_value has_discarded; /* a private variable, made when first needed */
    map payloads;           /* by storage and location */
    map builtin_pointers;   /* by storage and built-in */
    map counter_buffers;    /* by binding */
    map tables;             /* constants that are indexed at run time, by function and value */
    VECTOR(function_copy *) copies;
    VECTOR(const expression *) spine;
    VECTOR(uint32_t) values;
    uint32_t leaf_count;
    uint32_t extra_copies;
};

static inline const char *name_text(const translator *t, name_id name)
{
    return t->source->names.items[name].text;
}

static inline glsl_word name_word(const translator *t, name_id name)
{
    return (glsl_word)t->source->names.items[name].word;
}

static inline bool in_stage(const translator *t, uint32_t stages)
{
    return (t->stage & stages) != 0;
}

static inline const token *current_token(const translator *t)
{
    return t->resume != NULL ? t->resume : t->token;
}

/* ---- report.c ------------------------------------------------------------------------------- */

/* An error, unless a syntax error has left the parser lost. Returns whether it was reported. */
COLD bool report(translator *t, diagnostic_id id, source_location location, const char *format, ...)
    PRINTF_LIKE(4, 5);
/* For a fault that other compilers let pass: an error under --dialect=opengl, else a warning. */
COLD void report_or_warn(translator *t, diagnostic_id id, source_location location,
                         const char *message);
COLD void report_redeclared(translator *t, name_id name, source_location location,
                            source_location earlier);
/* "a vec3" or "an int" */
COLD const char *a_type(translator *t, const glsl_type *type);

/* The search for the known name that a misspelt one most likely means. */
typedef struct suggestion {
    const char *wanted;
    const char *best;
    uint32_t distance;
} suggestion;

COLD void suggest(translator *t, suggestion *search, const char *known);
/* "; did you mean 'name'?", or "". */
COLD const char *suggestion_text(translator *t, const suggestion *search);

#endif
