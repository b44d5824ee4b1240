#version 450
#extension GL_EXT_nonuniform_qualifier : require
// flags: -S
// 1: OpCapability SampledImageArrayNonUniformIndexing
// 0: OpCapability StorageBufferArrayNonUniformIndexing
// 2: OpTypeRuntimeArray
layout(binding = 0) uniform texture2D textures[];
layout(binding = 1) uniform sampler linear;
layout(binding = 2) buffer Tint { vec4 tint; } tints[];
layout(location = 0) flat in ivec2 index;
layout(location = 0) out vec4 color;
void main()
{
    color = texture(sampler2D(textures[nonuniformEXT(index.x) + 1], linear), vec2(0)) * tints[index.y].tint;
}
