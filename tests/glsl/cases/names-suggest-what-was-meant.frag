#version 450
struct Light { vec3 color; };
layout(bindng = 0) uniform Lights { Light sun; }; // SCL-2401 did you mean 'binding'?
layout(location = 0) out vec4 result;
void main()
{
    float brightness = 1.0;
    result = vec4(brightnes); // SCL-2201 did you mean 'brightness'?
    result += vec4(brightnes);
    result.rgb = sun.colour; // SCL-2208 did you mean 'color'?
    result.rgb = normalise(sun.color); // SCL-2201 did you mean 'normalize'?
    result = gl_Fragcoord; // SCL-2201 did you mean 'gl_FragCoord'?
    Ligth moon; // SCL-2201 did you mean 'Light'?
    result.rgb = moon.color;
    result.xg = vec2(0); // SCL-2208 all from xyzw
    result.x = sun.color.w; // SCL-2208 a vec3 has no component 'w'
    result.x = Light; // SCL-2202 is a type
    result.x = brightness(2); // SCL-2202 not a function
}
