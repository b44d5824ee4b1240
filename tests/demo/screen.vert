#version 450
#pragma shader_stage(vertex)
// One triangle that covers the picture, which is twice as wide as it is high.

layout(location = 0) out vec2 screen;

void main()
{
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    screen = corner * vec2(2.0, -1.0);
    gl_Position = vec4(corner, 0.0, 1.0);
}
