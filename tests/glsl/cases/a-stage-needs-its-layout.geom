#version 450
// whole SCL-2405 layout(max_vertices = 3) out;
layout(points) in;
layout(points) out;
void main() {}
