#version 450
// The seeded floats are all above zero, and the integers below 4 but not all zero.
layout(location = 0) in vec4 place;
layout(location = 1) in vec3 normal;
layout(location = 2) flat in uvec4 index;
layout(location = 0) out vec4 colour;

void main()
{
    bool has_all = place.w > 0 && normal.z > 0 && index != uvec4(0) && all(lessThan(index, uvec4(4)));
    colour = has_all ? place.xyyx : vec4(0);
}
