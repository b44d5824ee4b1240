// === an image is read and written
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_image_load_formatted : enable
layout(binding = 0) uniform image2D i;
void main() { imageStore(i, ivec2(0), imageLoad(i, ivec2(1))); }
// needs: shaderStorageImageReadWithoutFormat shaderStorageImageWriteWithoutFormat
// flags: -S --no-feature=shaderStorageImageReadWithoutFormat --target-env=vulkan1.3
// 0: NonReadable
// flags: -S --no-feature=shaderStorageImageWriteWithoutFormat --feature=VK_KHR_format_feature_flags2
// 0: NonWritable

// === an image is only written
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_image_load_formatted : enable
layout(binding = 0) uniform image2D i; void main() { imageStore(i, ivec2(0), vec4(1)); }
// flags: -S --no-feature=shaderStorageImageReadWithoutFormat
// has: OpDecorate %i NonReadable
