#version 450
#extension GL_EXT_buffer_reference2 : require
#extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
// flags: -S
// 1: OpTypeArray %uint %u?int_24$
// 1: OpTypeArray %uint %u?int_52$
#define sizeof(Type) uint64_t(Type(uint64_t(0)) + 1)
layout(buffer_reference, buffer_reference_align = 8) buffer Node { vec4 position; float weight; };
layout(binding = 0) buffer Sizes {
    uint bytes[int(sizeof(Node))];
    uint others[int(uint64_t(1 + (true ? Node(uint64_t(100)) : Node(uint64_t(0))) - 3))];
};
void main() { bytes[0] = others[0]; }
