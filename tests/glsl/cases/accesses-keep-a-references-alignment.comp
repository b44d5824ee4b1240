#version 450
// flags: -S
// 1: OpLoad %v4float .* Aligned 32$
// 1: OpLoad %v4float .* Aligned 16$
// 1: OpLoad %float .* Aligned 8$
// 1: OpLoad %float .* Aligned 4$
// 1: OpStore .* Aligned 4$
#extension GL_EXT_buffer_reference : require
layout(buffer_reference, buffer_reference_align = 32) buffer Wide { vec4 first; float parts[4]; vec4 rows[]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Narrow { vec4 sum; };
layout(push_constant) uniform Push { Wide from; Narrow to; int i; };
void main() { to.sum = from.first + from.rows[i] * from.parts[2] + from.parts[i]; }
