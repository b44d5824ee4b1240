#version 420 compatibility
struct Maps { sampler2D height[2]; float scale; };
uniform Maps maps[2];
uniform mat4 transform = mat4(1.0);
uniform bool flags[3];
layout(binding = 0, offset = 4) uniform atomic_uint drawn;
layout(shared) uniform Lights { vec3 position[4]; } lights[2];
attribute vec4 weights;
in dvec2 precise_offset;
varying vec2 uv;
out Block { flat ivec2 id; float fog[2]; } block;
invariant gl_Position;

float lift(Maps map, int i) { return texture2DLod(map.height[i], uv, 0.0).x * map.scale; }

void main()
{
#if __VERSION__ >= 330 && defined(GL_core_profile)
    uv = gl_Vertex.st + vec2(precise_offset);
#else
    uv = vec2(0);
#endif
    block.id = ivec2(gl_VertexID, atomicCounterIncrement(drawn));
    block.fog = float[](lift(maps[gl_InstanceID], 1), length(lights[1].position[2]));
    gl_ClipDistance[1] = flags[gl_VertexID] ? weights.x : -weights.y;
    gl_Position = transform * gl_Vertex;
}
