// === a vote in a vertex shader
#version 460
#pragma shader_stage(vertex)
#extension GL_KHR_shader_subgroup_vote : enable
void main() { gl_Position = vec4(subgroupAny(gl_VertexIndex > 0)); }
// refused: --limit=subgroupSupportedStages=48
// has: \.glsl:4:.*no subgroup operations in the vertex stage.*SCL-4012
// flags: -S --limit=subgroupSupportedStages=1
// has: OpGroupNonUniformAny

// === the size in a vertex shader
#version 460
#pragma shader_stage(vertex)
#extension GL_KHR_shader_subgroup_basic : enable
void main() { gl_Position = vec4(gl_SubgroupSize); }
// flags: -S --limit=subgroupSupportedStages=48
// has: BuiltIn SubgroupSize

// === a quad in a vertex shader
#version 460
#pragma shader_stage(vertex)
#extension GL_KHR_shader_subgroup_quad : enable
void main() { gl_Position = vec4(subgroupQuadSwapDiagonal(gl_VertexIndex)); }
// needs: subgroupQuad subgroupQuadOperationsInAllStages
// spares: shaderSubgroupExtendedTypes

// === a quad of 64-bit integers
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_KHR_shader_subgroup_quad : enable
#extension GL_EXT_shader_subgroup_extended_types_int64 : enable
shared int64_t s; void main() { s = subgroupQuadSwapDiagonal(s); }
// needs: shaderSubgroupExtendedTypes
// spares: subgroupQuadOperationsInAllStages

// === a vote on 16-bit floats
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_KHR_shader_subgroup_vote : enable
#extension GL_EXT_shader_subgroup_extended_types_float16 : enable
shared float16_t h; shared bool b; void main() { b = subgroupAllEqual(h); }
// needs: shaderSubgroupExtendedTypes

// === a sum of doubles
#version 460
#pragma shader_stage(compute)
#extension GL_KHR_shader_subgroup_arithmetic : enable
shared double d; void main() { d = subgroupAdd(d); }
// spares: shaderSubgroupExtendedTypes

// === a clustered rotation
#version 460
#pragma shader_stage(compute)
#extension GL_KHR_shader_subgroup_rotate : enable
shared int s; void main() { s = subgroupClusteredRotate(s, 1u, 4u); }
// needs: shaderSubgroupRotate shaderSubgroupRotateClustered

// === a plain rotation
#version 460
#pragma shader_stage(compute)
#extension GL_KHR_shader_subgroup_rotate : enable
shared int s; void main() { s = subgroupRotate(s, 1u); }
// spares: shaderSubgroupRotateClustered
