#version 320 es
precision highp float;
layout(vertices = 3) out;
layout(location = 0) in vec3 normals[];
layout(location = 0) out Point { vec3 normal; } points[];
layout(location = 1) patch out vec4 centre;

void main()
{
    points[gl_InvocationID].normal = normalize(normals[gl_InvocationID]);
    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
    barrier();
    centre = gl_out[0].gl_Position / float(gl_PatchVerticesIn);
    for (int i = 0; i < gl_TessLevelOuter.length(); ++i)
        gl_TessLevelOuter[i] = max(centre.w, 1.0);
}
