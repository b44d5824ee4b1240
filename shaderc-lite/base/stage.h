/* The names of shader stages. */
#ifndef BASE_STAGE_H
#define BASE_STAGE_H

#include <shaderc-lite/scl.h>

enum {
    STAGE_COUNT = SCL_STAGE_CALLABLE + 1
};

/* Takes the spellings of -fshader-stage= and #pragma shader_stage: "vertex" or "vert". */
scl_stage stage_from_name(const char *name, size_t length);
/* From "water.frag" or "water.frag.glsl". */
scl_stage stage_from_file_name(const char *name);

#endif
