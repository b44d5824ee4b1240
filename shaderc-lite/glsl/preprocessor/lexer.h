/* Characters to tokens, and the quick ways past text that gives none. */
#ifndef GLSL_PREPROCESSOR_LEXER_H
#define GLSL_PREPROCESSOR_LEXER_H

#include "glsl/preprocessor/state.h"

/* Emits tokens from the current file until one needs more than that. If that may be a macro's name,
 * it is read into `name` and the result is true. */
bool lex_plain_tokens(preprocessor *pp, token *name);
/* The next raw token of the current file. `starts_line` may be NULL, and is sure to be set only for
 * a '#'. */
token lex_token(preprocessor *pp, bool *starts_line);
/* Makes text that SOURCE_PADDING NULs follow into a raw token, or TOKEN_END if it is not just one.
 */
token lex_spelling(preprocessor *pp, const char *text, size_t length, source_location location);
size_t lex_token_length(const char *text);

/* These move the cursor: past blanks and comments, and past line feeds too outside a directive; to
 * the line feed that ends the line; and to the next '#' that starts a line, or the file's end. */
void lex_skip_space(preprocessor *pp);
void lex_skip_line(preprocessor *pp);
void lex_skip_to_directive(preprocessor *pp);

/* Reads `word` if it comes next, as a whole word or as punctuation, without interning anything. */
bool lex_accept(preprocessor *pp, const char *word);

/* Of a raw token. */
const char *lex_spelling_of(const preprocessor *pp, token raw);
/* A spelling as a message gives it: in quotes, or by number if it might not show. */
const char *lex_describe(preprocessor *pp, const char *spelling);
const char *punctuation_spelling(uint32_t kind);
bool is_word_character(char character);

#endif
