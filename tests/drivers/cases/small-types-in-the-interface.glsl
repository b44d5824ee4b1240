// === an 8-bit input
#version 460
#pragma shader_stage(fragment)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(location = 0) flat in uint8_t id; layout(location = 0) out uint color;
void main() { color = uint(id); }
// refused: --limit=maxClipDistances=8
// has: \.glsl:4:.*8-bit inputs or outputs.*SCL-1030

// === a 16-bit input
#version 460
#pragma shader_stage(fragment)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(location = 0) in float16_t h; layout(location = 0) out float color;
void main() { color = float(h); }
// needs: storageInputOutput16

// === a shader record
#version 460
#pragma shader_stage(miss)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_ray_tracing : enable
layout(shaderRecordEXT) buffer R { uint8_t b; float16_t h; };
layout(location = 0) rayPayloadInEXT float p; void main() { p = float(uint(b)) + float(h); }
// needs: storageBuffer8BitAccess storageBuffer16BitAccess
