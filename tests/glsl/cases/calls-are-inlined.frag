// === Bodies take the place of their calls, with their early returns, and constants fold into them
// flags: -S
// 1: = OpFunction %
// 1: OpPhi
// 1: OpImageSample
// 0: OpVariable .* Function$
// flags: -S -O0
// 3: = OpFunction %
// flags: -S -g
// 3: = OpFunction %
#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) in vec2 place;
layout(location = 0) out vec4 color;
vec4 fetch(bool is_plain, vec2 at)
{
    if (is_plain)
        return vec4(at, 0, 1);
    if (at.x < 0.0)
        return vec4(0);
    return texture(picture, at);
}
void add(inout vec4 sum, vec4 term) { sum += term; }
void main()
{
    vec4 sum = fetch(true, place);
    add(sum, fetch(false, place));
    color = sum;
}
// === A return inside a loop, a loop's step, and a large body with two callers stay calls
// flags: -S
// 4: OpFunctionCall
#version 450
layout(location = 0) in float given;
layout(location = 0) out float color;
float find(float x) { for (; x < 9.0; x++) if (x > 5.0) return x; return 0.0; }
float next(float x) { if (x < 0.0) discard; return x + 1.0; }
#define FOUR(x) x x x x
float large(float x) { FOUR(FOUR(FOUR(x = sin(x);))) return x; }
void main()
{
    color = find(given) + large(given) + large(-given);
    for (float x = given; x < 4.0; x = next(x))
        color += x;
}
// === A resource that only an unused argument names still takes its binding first
// flags: -S -fauto-bind-uniforms
// has: OpDecorate %passed Binding 0
#version 450
uniform sampler2D passed;
uniform sampler2D read;
layout(location = 0) out vec4 color;
vec4 ignore(vec4 unused) { return texture(read, vec2(0)); }
void main() { color = ignore(texture(passed, vec2(0))); }
