/* The files being read, and what a source_location means. */
#ifndef GLSL_PREPROCESSOR_LOCATIONS_H
#define GLSL_PREPROCESSOR_LOCATIONS_H

#include "glsl/preprocessor/state.h"

/* `text` has been through source_decode. */
source_file *file_create(preprocessor *pp, const char *text, size_t size, const char *name);
/* Reads the file next, and then goes back to the current one. */
void file_enter(preprocessor *pp, source_file *file, source_location directive);
/* Where a // comment ends. Before GLSL 4.20 a backslash does not carry it on to `line_end`. */
const char *file_end_line_comment(preprocessor *pp, const char *start, const char *line_end);

/* Gives the first of the locations for the tokens of one use of a macro. */
source_location location_add_expansion(preprocessor *pp, uint32_t index, source_location use);
/* The place in a file that holds the outermost macro use behind a location. */
source_location location_in_file(const preprocessor *pp, source_location location);
/* Whether the author put space before the token. */
bool location_follows_space(const preprocessor *pp, source_location location);

/* What __LINE__ and __FILE__ are at a location. */
uint32_t location_line(preprocessor *pp, source_location location);
uint32_t location_file_number(preprocessor *pp, source_location location);

/* The context's source_locator; `front_end` is the preprocessor. */
void location_find(void *front_end, source_location location, source_place *place);

#endif
