#version 450
// Indexes its inputs and outputs at run time, reads an output back, and has a block.
layout(location = 0) in vec4 place;
layout(location = 1) in uvec3 indices;
layout(location = 0) out Data { vec3 packed_coordinates; };
layout(location = 3) out uvec4 index;
out gl_PerVertex { vec4 gl_Position; float gl_ClipDistance[2]; float gl_CullDistance[1]; };

void main()
{
    gl_Position = vec4(place.xyz * vec3(1.5, 1.5, 0.5) - vec3(0.75, 0.75, 0), 1);
    packed_coordinates = place.wzx;
    for (int i = 0; i < 2; i++) {
        gl_ClipDistance[i] = place[i] - 0.25 / (i + 1);
        index[i] = indices[i];
    }
    gl_CullDistance[0] = packed_coordinates.y;
    index.zw = uvec2(gl_VertexIndex, gl_InstanceIndex) - 2;
}
