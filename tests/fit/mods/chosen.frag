#version 450
// Passes elements of the runtime's array and of its heap to a function, and adds 3Dmigoto's zeros.
#extension GL_EXT_samplerless_texture_functions : require
layout(binding = 4) uniform texture2D first;
layout(binding = 5) uniform texture2D second;
layout(binding = 6) uniform texture2D third;
layout(binding = 7) uniform texture2D fourth;
layout(binding = 125) uniform texture2D stereo;
layout(binding = 130) uniform sampler filtering;
layout(location = 1) in vec2 place;
layout(location = 0) out vec4 colour;

vec4 column(int number, texture2D picture, sampler how)
{
    return int(gl_FragCoord.x) == number ? textureLod(sampler2D(picture, how), place, 0) : vec4(0);
}

void main()
{
    colour = column(0, first, filtering) + column(1, second, filtering) + column(2, third, filtering);
    colour += column(3, fourth, filtering) + texelFetch(stereo, ivec2(0), 0);
}
