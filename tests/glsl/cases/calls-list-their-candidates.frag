#version 450
layout(binding = 0) uniform sampler2D normalMap;
layout(binding = 1, rgba8) uniform readonly image2D picture;
float shade(vec3 normal, out float glow) { return glow = normal.x; }
float pick(float a, int b) { return a; }
float pick(int a, float b) { return b; }
void main()
{
    vec3 p = vec3(0);
    float glow;
    shade(p.xy, glow); // SCL-2211 no overload of 'shade' takes (vec2, float)
    // note candidate: float shade(vec3, out float)
    shade(p, 1.0); // SCL-2205 a constant cannot be written
    mix(p, p.xy, 0.5); // SCL-2211 takes (vec3, vec2, float)
    // note candidate: vecN mix(vecN, vecN, float)
    pick(1, 2); // SCL-2212 equally well
    texture(normalMap, p); // SCL-2210 'normalMap' is a sampler2D, so texture() needs a vec2, not a vec3
    textureLod(normalMap, p.xy); // SCL-2210 needs 3 arguments, not 2
    // note candidate: vec4 textureLod(sampler2D, vec2 coordinate, float lod)
    textureOffset(normalMap, p.xy, ivec2(p)); // SCL-2207 a texel offset needs a constant
    texture(picture, p.xy); // SCL-2210 cannot take an image2D
    imageStore(picture, ivec2(0), vec4(0)); // SCL-2205 readonly
    int local = 0;
    atomicAdd(local, 1); // SCL-2213 buffer or shared variable
    interpolateAtCentroid(p); // SCL-2213 only an input
    subgroupElect(); // SCL-2110 needs #extension GL_KHR_shader_subgroup_basic
    EmitVertex(); // SCL-2112 cannot be used in a fragment shader
}
