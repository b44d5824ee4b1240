#version 450
// Works out constants from the sample count, which some modules can only read at run time.
layout(constant_id = 0) const uint rasterizer_sample_count = 1;
const bool has_four = rasterizer_sample_count == 4;
layout(location = 0) in vec2 colour;
layout(location = 0) out vec4 result;

vec2 third_sample()
{
    return has_four ? vec2(-6, 2) / 16 : vec2(0);
}

void main()
{
    vec2 at_second = interpolateAtSample(colour, 1);
    result = vec4(rasterizer_sample_count, third_sample(), at_second.x * at_second.y);
}
