// === the device's clock
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_realtime_clock : enable
shared uvec2 t; void main() { t = clockRealtime2x32EXT(); }
// needs: shaderDeviceClock
// spares: shaderSubgroupClock

// === the subgroup's clock
#version 460
#pragma shader_stage(compute)
#extension GL_ARB_shader_clock : enable
shared uvec2 t; void main() { t = clock2x32ARB(); }
// needs: shaderSubgroupClock
// spares: shaderDeviceClock

// === a non-uniform index
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_nonuniform_qualifier : enable
layout(binding = 0) buffer B { uint u; } b[2]; void main() { b[nonuniformEXT(gl_LocalInvocationIndex)].u = 1; }
// needs: VK_EXT_descriptor_indexing shaderStorageBufferArrayNonUniformIndexing

// === primitive culling
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_ray_query : enable
#extension GL_EXT_ray_flags_primitive_culling : enable
layout(primitive_culling); void main() { }
// needs: rayTraversalPrimitiveCulling
// flags: -S --no-feature=rayTraversalPrimitiveCulling --feature=rayQuery
// has: RayTraversalPrimitiveCulling

// === lines in a second stream
#version 460
#pragma shader_stage(geometry)
layout(points) in; layout(line_strip, max_vertices = 2) out;
layout(location = 0, stream = 1) out float f; void main() { f = 1; EmitStreamVertex(1); }
// needs: geometryStreams transformFeedbackStreamsLinesTriangles
// takes: maxTransformFeedbackStreams=2

// === an input attachment with no index
#version 460
#pragma shader_stage(fragment)
#extension GL_EXT_optional_input_attachment_index : enable
layout(binding = 0) uniform subpassInput depth; void main() { gl_FragDepth = subpassLoad(depth).x; }
// needs: dynamicRenderingLocalRead

// === an input attachment with an index
#version 460
#pragma shader_stage(fragment)
layout(binding = 0, input_attachment_index = 0) uniform subpassInput depth;
void main() { gl_FragDepth = subpassLoad(depth).x; }
// spares: dynamicRenderingLocalRead

// === a cooperative matrix
#version 460
#pragma shader_stage(compute)
#extension GL_KHR_cooperative_matrix : enable
#extension GL_KHR_memory_scope_semantics : enable
shared float s[256]; void main() { coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator> m;
coopMatLoad(m, s, 0, 16, gl_CooperativeMatrixLayoutRowMajor); coopMatStore(m + m, s, 0, 16, gl_CooperativeMatrixLayoutRowMajor); }
// needs: cooperativeMatrix
// refused: --limit=cooperativeMatrixSupportedStages=16
// has: no cooperative matrices in the compute stage

// === a capability by its number
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_spirv_intrinsics : enable
spirv_instruction(extensions = ["SPV_KHR_expect_assume"], capabilities = [5629], id = 5630)
void assume(bool condition); void main() { assume(gl_LocalInvocationIndex < 9); }
// needs: shaderExpectAssume
