/* The kinds of token, and the words that the compiler knows before it reads a shader. */
#ifndef GLSL_PREPROCESSOR_WORDS_H
#define GLSL_PREPROCESSOR_WORDS_H

typedef enum token_kind {
    TOKEN_END,
    TOKEN_IDENTIFIER,
    TOKEN_TYPE_NAME, /* its name's `word` says which */
    TOKEN_RESERVED,  /* a word that this version reserves; the parser reports it */
    TOKEN_STRING,
    /* The parser checks that the version or an extension allows each kind of number. */
    TOKEN_INT,
    TOKEN_UINT,
    TOKEN_INT16,
    TOKEN_UINT16,
    TOKEN_INT64,
    TOKEN_UINT64,
    TOKEN_FLOAT16,
    TOKEN_FLOAT,
    TOKEN_SUFFIXED_FLOAT, /* 1.0f */
    TOKEN_DOUBLE,
#define PUNCTUATION(name, spelling) TOKEN_##name,
#include "glsl/preprocessor/punctuation.def"
#undef PUNCTUATION
#define KEYWORD(word, rule, kind) TOKEN_##kind,
#include "glsl/preprocessor/words.def"
    TOKEN_KIND_COUNT
} token_kind;

/* WORD_vec3, WORD_if, ... */
typedef enum glsl_word {
    WORD_NONE,
#define ANY_WORD(word, rule, kind) WORD_##word,
#include "glsl/preprocessor/words.def"
    WORD_COUNT
} glsl_word;

#endif
