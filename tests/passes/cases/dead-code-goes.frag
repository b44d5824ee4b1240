// flags: --print-ir=dead-code
// golden: ir
// flags: -S
// 1: OpFunction %
// 0: OpVariable .* (Function|Private)
// 0: Sqrt|OpImageSample
// 1: OpName .*"unused_texture"
// flags: -S -O0
// 1: Sqrt
// 1: OpImageSample
#version 450
layout(binding = 0) uniform sampler2D unused_texture;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
float only_written;
float never_called() { return 1.0; }
void main()
{
    vec4 unused = texture(unused_texture, uv);
    only_written = sqrt(uv.x);
    vec4 parts;
    parts.xy = uv;
    parts.zw = vec2(0, 1);
    color = parts;
}
