/* Describing a module's interface to the program that uses it. */
#ifndef REFLECT_REFLECT_H
#define REFLECT_REFLECT_H

#include "ir/module.h"

/* For a module that the passes have finished. The result is in its arena. */
const scl_reflection *reflect_module(ir_module *module);
/* json/reflection.schema.json describes the text. */
void reflect_write_json(context *ctx, const scl_reflection *reflection, scl_language language,
                        scl_stage stage, text_buffer *out);

#endif
