/* The two halves of a compile. Either may leave through the arena's escape. */
#ifndef API_PIPELINE_H
#define API_PIPELINE_H

#include "api/objects.h"

/* From bytes to IR, or to the text that the options ask for instead. */
void pipeline_read(scl_result *result, const void *code, size_t size);
/* From IR to the output, for the stages of one program that were all read without error. */
void pipeline_finish(scl_result *const *results, size_t count);

#endif
