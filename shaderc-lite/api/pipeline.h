/* The steps of a compile. Each may leave through the arena's escape. */
#ifndef API_PIPELINE_H
#define API_PIPELINE_H

#include "api/objects.h"

/* From bytes to IR, or to the text that the options ask for instead. */
void pipeline_read(scl_result *result, const void *code, size_t size);
/* Whether it was read as GLSL for this stage, of which a program has only one. */
bool pipeline_is_object_of(const scl_result *result, scl_stage stage);
/* Reads into the first result, which is new and has its stage in its options: its own source, and
 * those of the others that are objects of that stage. */
void pipeline_read_objects(scl_result *const *results, size_t count, const scl_source *sources);
/* If reading failed because the text is in another language, says so instead of the cascade. */
void pipeline_explain_failure(scl_result *result);
/* From IR to the output, for the stages of one program that were all read without error. */
void pipeline_finish(scl_result *const *results, size_t count);
/* Whether a stage that has been read leaves a binding or a location open. */
bool pipeline_has_link_work(scl_result *const *results, size_t count);

#endif
