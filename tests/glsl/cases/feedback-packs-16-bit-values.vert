#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
// flags: -S
// 1: OpDecorate %alone XfbStride 6$
// 1: OpMemberDecorate %Mixed 1 Offset 2$
// 1: OpMemberDecorate %Mixed 2 Offset 8$
// 1: OpDecorate %mixed XfbStride 16$
layout(location = 0, xfb_buffer = 0, xfb_stride = 6, xfb_offset = 0) out f16vec3 alone;
layout(location = 1, xfb_buffer = 1, xfb_offset = 0) out Mixed {
    int16_t first;
    f16vec2 second;
    float third;
    uint16_t last;
} mixed;
void main() {}
