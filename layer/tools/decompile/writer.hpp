/* SPIR-V to GLSL: SPIRV-Cross, taught to keep what it would lose. */
#ifndef DECOMPILE_WRITER_HPP
#define DECOMPILE_WRITER_HPP

#include "definitions.hpp"

#include <shaderc-lite/scl.h>

struct glsl_request {
    std::vector<uint32_t> words;
    scl_stage stage = SCL_STAGE_UNKNOWN; /* with `entry`, chooses an entry point */
    std::string entry;
    const constant_layouts *layouts = nullptr; /* given only for our translation of DXBC */
};

struct glsl_outcome {
    std::string text;
    constant_layouts constant_buffers; /* by the names of their arrays in the text */
};

/* Throws if there is no such GLSL. */
glsl_outcome write_glsl(const glsl_request &request);

#endif
