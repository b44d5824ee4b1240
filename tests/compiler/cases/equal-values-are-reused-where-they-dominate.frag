// One load of the uniform serves all; each arm makes its own sine, and the end a third.
// flags: --print-ir
// 1: f32 = load
// 3: = sin
// 0: fmul
#version 450
layout(binding = 0) uniform U { float k; };
layout(location = 0) out vec2 color;
void main()
{
    if (k > 2.0 * 4.0)
        color = vec2(sin(k), sin(k));
    else
        color = vec2(sin(k), k);
    color += sin(k);
}
