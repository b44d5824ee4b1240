#version 450
// The product and the sum that make the position are exact. The others may be contracted.
// flags: -S
// 2: NoContraction
// 2: OpFMul
layout(location = 0) in vec4 a;
layout(location = 1) in vec4 b;
layout(location = 0) out vec4 other;
precise gl_Position;
void main()
{
    vec4 early = a * b;
    vec4 unrelated = a * a;
    gl_Position = early + b;
    other = unrelated + early;
}
