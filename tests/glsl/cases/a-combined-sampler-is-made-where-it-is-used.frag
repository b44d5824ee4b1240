#version 450
// flags: -S
// 3: OpSampledImage
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler filtering;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
vec2 moved() { return uv + 1.0; }
void main()
{
    color = texture(sampler2D(picture, filtering), uv.x > 0.0 ? moved() : uv);
    color.xy += textureQueryLod(sampler2D(picture, filtering), uv.y > 0.0 ? moved() : uv);
    color.z += textureSize(sampler2DShadow(picture, filtering), uv.y > 1.0 ? int(moved().x) : 0).x;
    color.w += texture(sampler2D(picture, filtering), uv).x;
}
