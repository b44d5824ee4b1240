#version 450
#extension GL_EXT_scalar_block_layout : require
layout(local_size_x = 4) in;

struct Element { mat2 turned; vec2 pair[2]; ivec2 swapped; int last; };
layout(binding = 1, scalar, row_major) readonly buffer Source { Element from[]; };
layout(binding = 385, scalar) buffer Target { Element to[]; };

void main()
{
    uint i = gl_GlobalInvocationID.x;
    Element element = from[i];
    element.swapped = element.swapped.yx;
    element.last = from.length();
    to[i + 10] = element;
    atomicMin(to[0].last, -5);
}
