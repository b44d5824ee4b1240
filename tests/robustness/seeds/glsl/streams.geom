#version 450
layout(triangles, invocations = 2) in;
layout(points, max_vertices = 6) out;
in gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[1]; } gl_in[];
layout(location = 0) in vec2 uv[];
layout(location = 0, stream = 1, xfb_buffer = 1, xfb_offset = 8) out vec2 captured;

void main()
{
    int i = 0;
    while (i < gl_in.length()) {
        gl_Position = gl_in[i].gl_Position;
        gl_Layer = gl_InvocationID;
        captured = uv[i++] * gl_in[0].gl_ClipDistance[0];
        EmitStreamVertex(1);
    }
    EndPrimitive();
}
