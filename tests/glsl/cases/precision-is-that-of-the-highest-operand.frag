#version 310 es
// flags: -S -g
// 1: ^ *(OpDecorate %low RelaxedPrecision)
// 1: ^ *(OpDecorate %picture RelaxedPrecision)
// 1: ^ *(OpMemberDecorate %Data 1 RelaxedPrecision)
// 0: ^ *(OpDecorate %(high|inner) RelaxedPrecision|OpMemberDecorate %Data 0 Relaxed)
// 1: ^ *(OpDecorate %outer RelaxedPrecision)
// flags: --print-ir
// 1: = fmul .*relaxed
// 1: = sample.*relaxed
// 1: = sin .*relaxed
// 0: = (fadd|fdiv|fsub|cos|unpack).*relaxed
precision mediump float;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) uniform Data { highp float exact; float rough; uint bits; };
layout(location = 0) in vec4 low;
layout(location = 1) in highp vec4 high;
layout(location = 0) out vec4 color;
void main()
{
    color = low * vec4(2) + high + texture(picture, high.xy);
    {
        precision highp float;
        float inner = rough;
        color.x /= cos(inner);
    }
    float outer = exact;
    color.yz = vec2(sin(outer)) - unpackHalf2x16(bits);
}
