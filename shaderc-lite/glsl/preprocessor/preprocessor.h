/* The GLSL preprocessor: text in, one array of tokens out. */
#ifndef GLSL_PREPROCESSOR_PREPROCESSOR_H
#define GLSL_PREPROCESSOR_PREPROCESSOR_H

#include "base/context.h"
#include "glsl/preprocessor/extensions.h"
#include "glsl/preprocessor/words.h"

/* Names are numbered from 1 as they first appear; 0 is the empty name. */
typedef uint32_t name_id;

typedef struct glsl_name {
    const char *text; /* ends in a NUL; a token's has more, up to a multiple of 16 bytes */
    uint32_t hash;
    uint16_t length;
    uint16_t word; /* a glsl_word, even where the version makes it no keyword; or WORD_NONE */
} glsl_name;

/* `value` is the name_id of an identifier, keyword, type name or reserved word. For a number it is
 * read by token_integer or token_real, and for a string by token_string. */
typedef struct token {
    uint32_t kind : 8; /* a token_kind */
    uint32_t value : 24;
    source_location location;
} token;

typedef enum glsl_profile {
    PROFILE_NONE, /* desktop, before 1.50 */
    PROFILE_CORE,
    PROFILE_COMPATIBILITY,
    PROFILE_ES,
} glsl_profile;

/* What #extension has said, from one token on. */
typedef struct extension_state {
    uint32_t first_token;
    extension_set enabled; /* by enable, require or warn, or by another that implies it */
    extension_set warned;
} extension_state;

/* One of the texts that make up a stage. Each has its own version, extensions and macros. */
typedef struct glsl_object {
    const char *name;
    const char *text; /* which has been through source_decode */
    size_t size;
    const options *settings; /* of a later object, for its macros; may be NULL */
} glsl_object;

typedef struct glsl_object_start {
    uint32_t version;
    glsl_profile profile;
} glsl_object_start;

enum {
    TOKEN_LOOK_AHEAD = 8
};

typedef struct glsl_source {
    /* The last is TOKEN_END, and TOKEN_LOOK_AHEAD more of those follow it. Once they are parsed,
     * VECTOR_RELEASE may give their memory back. */
    VECTOR(token) tokens;
    VECTOR(glsl_object_start) later_objects; /* each follows a TOKEN_END of its own */
    VECTOR(glsl_name) names;
    VECTOR(uint64_t) numbers;
    VECTOR(const char *) strings;

    uint32_t version; /* 450 */
    glsl_profile profile;
    source_location version_location;         /* 0 if there is no #version */
    VECTOR(extension_state) extension_states; /* in order, and never empty */

    scl_stage stage;               /* of the pragma, else of the options */
    source_location invariant_all; /* of #pragma STDGL invariant(all), or 0 */
    bool vulkan_memory_model;
} glsl_source;

/* Applies #pragma liveshader to the context's options, and sets its locator, sources and
 * dependencies. The version in the result is that of the first object. It goes on after most
 * faults, but a parser that reads the tokens when ctx->error_count is not 0 is likely to report
 * what only follows from them. */
glsl_source *glsl_preprocess(context *ctx, const glsl_object *objects, size_t count);
/* The same for one object's text, as text that compiles to the same shader. */
void glsl_preprocess_to_text(context *ctx, const char *text, size_t size, text_buffer *out);

/* The extensions in force at a token of `source->tokens`. */
const extension_state *glsl_extensions_at(const glsl_source *source, const token *at);

/* The #extension that would make a word a keyword, or NO_EXTENSION; and the version, or 0. */
glsl_extension word_extension(glsl_word word);
uint32_t word_version(glsl_word word, bool is_es);

/* For a message: the token's name, its punctuation, "number", "string" or "end of file". */
const char *token_spelling(const glsl_source *source, const token *at);

static inline bool is_number_kind(uint32_t kind)
{
    return kind >= TOKEN_INT && kind <= TOKEN_DOUBLE;
}

/* The literal's bits, which fit the width of its kind: 0xFFFFFFFF is a TOKEN_INT. */
static inline uint64_t token_integer(const glsl_source *source, const token *at)
{
    return source->numbers.items[at->value];
}

/* A TOKEN_FLOAT is already rounded to 32 bits. */
static inline double token_real(const glsl_source *source, const token *at)
{
    double value = 0;
    memcpy(&value, &source->numbers.items[at->value], sizeof value);
    return value;
}

/* Without its quotes, and with its escapes resolved. */
static inline const char *token_string(const glsl_source *source, const token *at)
{
    return source->strings.items[at->value];
}

#endif
