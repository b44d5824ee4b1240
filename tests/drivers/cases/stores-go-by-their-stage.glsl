// === a store in a vertex shader
#version 460
#pragma shader_stage(vertex)
layout(binding = 0) buffer B { uint u; }; void main() { u = 1; }
// needs: vertexPipelineStoresAndAtomics
// spares: fragmentStoresAndAtomics

// === an atomic in a geometry shader
#version 460
#pragma shader_stage(geometry)
layout(points) in; layout(points, max_vertices = 1) out;
layout(binding = 0, r32ui) uniform uimage2D i; void main() { imageAtomicAdd(i, ivec2(0), 1u); }
// needs: vertexPipelineStoresAndAtomics

// === a store in a fragment shader
#version 460
#pragma shader_stage(fragment)
layout(binding = 0, r32f) uniform image2D i; void main() { imageStore(i, ivec2(0), vec4(1)); }
// needs: fragmentStoresAndAtomics
// spares: vertexPipelineStoresAndAtomics

// === a store in a compute shader
#version 460
#pragma shader_stage(compute)
layout(binding = 0) buffer B { uint u; }; void main() { u = 1; }
// spares: vertexPipelineStoresAndAtomics fragmentStoresAndAtomics

// === a buffer that is only read
#version 460
#pragma shader_stage(vertex)
layout(binding = 0) buffer B { vec4 v; } b; void unused() { b.v.x = 1; }
void main() { gl_Position = b.v; }
// flags: -S --no-feature=vertexPipelineStoresAndAtomics
// has: OpDecorate %b NonWritable
// flags: -S --feature=vertexPipelineStoresAndAtomics
// 0: NonWritable
