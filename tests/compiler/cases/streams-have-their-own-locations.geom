// flags: -S
// 2: OpDecorate .* Location 0
#version 450
layout(points) in;
layout(points, max_vertices = 2) out;
layout(location = 0, stream = 0) out vec4 first;
layout(location = 0, stream = 1) out ivec2 second;
void main()
{
    first = vec4(1);
    EmitStreamVertex(0);
    second = ivec2(2);
    EmitStreamVertex(1);
}
