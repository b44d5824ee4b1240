#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(location = 0) in float16_t narrow;
layout(location = 1) flat in double wide;
layout(location = 0) out float color;
double never_called() { return fwidth(wide); }
void main()
{
    color = float(dFdx(wide)); // SCL-2115 GL_EXT_shader_explicit_arithmetic_types
    color += interpolateAtCentroid(narrow); // SCL-2115 interpolate a float16_t
}
