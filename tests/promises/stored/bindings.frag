#version 450
struct Layer { sampler2D colour; float weight; };
layout(binding = 1) uniform Camera { mat3 view; float near[2]; };
uniform sampler2D noise;
uniform Layer layers[2];
uniform vec3 tint = vec3(1, 2, 3);
in vec2 place;
out vec4 result;
void main()
{
    result = texture(noise, place) + texture(layers[1].colour, place) * layers[1].weight;
    result.rgb *= view * tint * near[1];
}
