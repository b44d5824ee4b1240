/* Generated shaders that each grow in one way. */
#include "bench.h"

#define GLSL_START                                 \
    "#version 450\nlayout(local_size_x = 1) in;\n" \
    "layout(binding = 0) buffer Data { vec4 v[64]; int k; float f; } data;\n"
#define GLSL_MAIN "void main()\n{\n    vec4 a = data.v[0];\n    int k = data.k;\n"
#define GLSL_END "    data.v[0] = a;\n}\n"

#define DXBC_START                                                          \
    "cs_5_0\ndcl_constantbuffer cb0[4], immediateIndexed\ndcl_uav_raw u0\n" \
    "dcl_thread_group 1, 1, 1\n"
#define DXBC_MAIN "mov r0.xyzw, cb0[0].xyzw\n"
#define DXBC_END "store_raw u0.xyzw, l(0), r0.xyzw\nret\n"

static const struct {
    const char *name;
    const char *parts[PART_COUNT];
} shapes[] = {
#include "shapes.def"
};

const char *shape_name(size_t shape)
{
    return shape < COUNT_OF(shapes) ? shapes[shape].name : NULL;
}

shader shape_generate(size_t shape, unsigned count)
{
    sample made = sample_generate(shapes[shape].parts, count);
    bool is_dxbc = sample_assemble(&made);
    return (shader){
        .path = is_dxbc ? "generated.dxbc" : "generated.comp",
        .code = made.code,
        .size = made.size,
        .language = is_dxbc ? SCL_LANGUAGE_DXBC : SCL_LANGUAGE_GLSL,
    };
}
