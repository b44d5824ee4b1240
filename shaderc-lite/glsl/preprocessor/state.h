/* What the preprocessor's own files share. */
#ifndef GLSL_PREPROCESSOR_STATE_H
#define GLSL_PREPROCESSOR_STATE_H

#include "base/diagnostics.h"
#include "base/limits.h"
#include "base/map.h"
#include "glsl/preprocessor/preprocessor.h"

enum {
#define DIAGNOSTIC(name, number, summary) name = (number),
#include "glsl/preprocessor/diagnostics.def"
#undef DIAGNOSTIC
};

/* Until it is emitted, every word is a TOKEN_IDENTIFIER, and a token that is not punctuation is
 * known by its spelling: its value is a name_id. These kinds never reach the parser. */
enum {
    RAW_NUMBER = TOKEN_KIND_COUNT,
    RAW_STRING,
    RAW_STRAY,
    RAW_FROZEN,    /* a macro's name, met inside its own expansion, and never to be expanded */
    RAW_PARAMETER, /* in a macro's body; the value is the parameter's position */
    RAW_MACRO_END, /* follows an expansion; the value is the macro's index */
    RAW_KIND_COUNT
};

_Static_assert(RAW_KIND_COUNT <= 256, "a kind must fit its field");

enum {
    NO_MACRO = 0,
    MAYBE_PREDEFINED = 1, /* macro_is_predefined knows */
    FIRST_MACRO = 2,
    /* Locations below this are offsets into files; those above are tokens of expansions. */
    FIRST_MACRO_LOCATION = 1 << 30,
};

typedef struct name_state {
    uint32_t kind : 8; /* what the name is emitted as, or a raw kind while that is unknown */
    uint32_t value : 24;
    uint32_t macro; /* an index into `macros`, NO_MACRO or MAYBE_PREDEFINED */
} name_state;

typedef struct macro {
    name_id name;
    source_location location;
    uint32_t first; /* in `bodies`: the parameters' names, and then the body */
    uint32_t parameter_count;
    uint32_t length; /* of the body */
    uint32_t parameter_uses;
    const char *note; /* for diagnostics; made when first needed */
    bool is_function;
    bool has_operators; /* # or ## */
    bool is_active;
} macro;

/* One use of a macro. The tokens of its body have the locations from `base` on. */
typedef struct expansion {
    source_location base;
    source_location use;
    source_location outermost_use; /* which is in a file */
    uint32_t macro;
} expansion;

typedef VECTOR(uint32_t) offset_vector;
typedef VECTOR(token) token_vector;

typedef struct source_file {
    const char *name;
    const char *written; /* as its author sees it */
    uint32_t written_size;
    const char *text; /* with continued lines joined */
    char *joined;     /* the same, if there are any */
    uint32_t size;
    offset_vector joins;       /* where in `text` a backslash and a line feed were taken out */
    offset_vector line_starts; /* in `written`; made when first needed */
    bool once;
} source_file;

typedef struct line_directive {
    uint32_t offset; /* in the file's text, of the line feed that ends the directive */
    uint32_t next_line;
    uint32_t file_number;
    const char *name;
} line_directive;

/* One reading of a file. Its bytes have the locations from `base` on. */
typedef struct inclusion {
    source_location base;
    source_location directive; /* 0 for the shader and for the macros of its options */
    source_file *file;
    VECTOR(line_directive) lines;
} inclusion;

typedef struct reader {
    const char *cursor;
    const char *start;
    const char *end;
    source_location base;
    uint32_t inclusion;
    uint32_t outer_conditionals;
    uint32_t earlier_macro_changes; /* these two, when the file was entered */
    uint32_t earlier_diagnostics;
    bool at_line_start;
    bool is_options;
} reader;

typedef struct conditional {
    source_location location;
    bool was_taken;
    bool has_else;
    bool is_excluded; /* it lies in text that another conditional skips */
} conditional;

/* A directive that -E passes on. */
typedef struct kept_directive {
    uint32_t next_token;
    source_location location;
    const char *text;
    uint32_t length;
} kept_directive;

typedef struct preprocessor {
    glsl_source source;
    context *ctx;
    arena *memory;

    reader input;
    VECTOR(reader) suspended;
    bool in_directive; /* the end of the line then reads as TOKEN_END */
    uint32_t token_budget;

    offset_vector name_slots;
    uint32_t slot_shift; /* makes a hash the index of its first slot */
    VECTOR(name_state) name_states;
    offset_vector changing_words; /* names whose kind depends on the extensions or the dialect */

    VECTOR(macro) macros;
    token_vector bodies;
    token_vector pending;  /* to be read before the file is, last first */
    token_vector work;     /* a stack of arguments and of replacements being built */
    offset_vector bounds;  /* a stack of positions in `work` */
    text_buffer made_text; /* the spelling of a token being made */
    uint32_t argument_depth;
    uint32_t macro_changes; /* how often a name has gained or lost a definition */
    uint32_t applied_macro_options;
    VECTOR(conditional) conditionals;

    VECTOR(inclusion) inclusions;
    VECTOR(expansion) expansions;
    source_location next_file_location;
    source_location next_macro_location;
    string_table file_identities;
    VECTOR(source_file *) included_files; /* in the order of `file_identities` */
    size_t included_bytes;

    uint32_t object_first_token;
    source_location stage_pragma;
    int32_t open_braces; /* among the tokens before `braces_counted_to` */
    uint32_t braces_counted_to;
    bool makes_text;
    VECTOR(kept_directive) kept_directives;
    offset_vector number_names; /* these two give -E the spelling of each number and string */
    offset_vector string_names;
} preprocessor;

static inline token make_token(uint32_t kind, uint32_t value, source_location location)
{
    return (token){.kind = kind & 0xFF, .value = value & 0xFFFFFF, .location = location};
}

/* Whether the name is emitted as it is: it is no macro, and its value is known. */
static inline bool is_plain(const name_state *state)
{
    return state->macro == NO_MACRO && state->kind < TOKEN_KIND_COUNT;
}

/* A name's state starts as its token does. */
static inline void put_plain(token *out, const name_state *state, source_location location)
{
    memcpy(out, state, offsetof(token, location));
    out->location = location;
}

static inline source_location location_of(const preprocessor *pp, const char *at)
{
    return pp->input.base + (uint32_t)(at - pp->input.start);
}

static inline const glsl_name *name_of(const preprocessor *pp, token named)
{
    return &pp->source.names.items[named.value];
}

static inline bool is_es(const preprocessor *pp)
{
    return pp->source.profile == PROFILE_ES;
}

static inline bool is_strict_opengl(const preprocessor *pp)
{
    return pp->ctx->options.dialect == DIALECT_OPENGL;
}

/* Counts work, so that no shader can ask for an endless amount of it. */
static inline void charge_tokens(preprocessor *pp, size_t count, source_location location)
{
    if (count > pp->token_budget)
        diag_limit(pp->ctx, location, "tokens read or made by macros", LIMIT_TOKENS);
    pp->token_budget -= (uint32_t)count;
}

#endif
