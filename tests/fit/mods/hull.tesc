#version 450
// GLSL cannot give the spacing or the winding here, so they are the runtime's.
layout(vertices = 3) out;
layout(location = 1) in vec3 normals[];
layout(location = 0) out vec3 turned[];
layout(location = 2) out uint index[];
layout(location = 3, component = 1) patch out vec3 centre;
layout(location = 7) patch out vec2 height;

void main()
{
    turned[gl_InvocationID] = normals[gl_InvocationID].zyx;
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    index[gl_InvocationID] = gl_InvocationID + 5;
    barrier();
    if (gl_InvocationID == 0) {
        for (int i = 0; i < 3; i++)
            gl_TessLevelOuter[i] = vec3(2.5, 12, 1)[i];
        gl_TessLevelInner[0] = 4;
        centre = turned[1] + turned[2];
        height = gl_out[2].gl_Position.yx;
    }
}
