#version 450
layout(binding = 0, std430) buffer Data {
    layout(offset = 16) vec4 later; // SCL-2406 'later' overlaps 'earlier'
    layout(offset = 0) float earlier[5];
    layout(offset = 34) float odd; // SCL-2406 multiple of 4
};
void main() {}
