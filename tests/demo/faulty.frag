#version 450
#pragma shader_stage(fragment)

layout(binding = 0) uniform sampler2D normalMap;
layout(location = 0) in vec2 position;
layout(location = 0) out vec4 color;

void main()
{
    color = texture(normalMap, positon);
}
