// === clip and cull distances
#version 460
#pragma shader_stage(vertex)
out float gl_ClipDistance[5]; out float gl_CullDistance[4];
void main() { gl_ClipDistance[0] = gl_CullDistance[0] = 1; }
// takes: maxClipDistances=5 maxCullDistances=4 maxCombinedClipAndCullDistances=9

// === a fragment shader's interface
#version 460
#pragma shader_stage(fragment)
in float gl_ClipDistance[3]; layout(location = 2) in vec4 a[2]; layout(location = 5) out vec4 c;
void main() { c = a[1] * gl_ClipDistance[2]; }
// takes: maxClipDistances=3 maxFragmentInputComponents=16 maxFragmentOutputAttachments=6

// === a vertex shader's interface
#version 460
#pragma shader_stage(vertex)
layout(location = 3) in mat2 m; out B { layout(location = 9) vec4 a; layout(location = 1) vec4 b; };
layout(location = 40) out vec4 idle; void main() { a = b = m[0].xyxy; }
// takes: maxVertexInputAttributes=5 maxVertexOutputComponents=40
// flags: -S --limit=maxVertexOutputComponents=128
// 0: %idle
// flags: -S --limit=maxVertexOutputComponents=164
// has: %idle

// === a control shader's interface
#version 460
#pragma shader_stage(tesscontrol)
layout(vertices = 5) out; layout(location = 1) in vec4 i[]; layout(location = 0) out vec3 o[];
layout(location = 2) patch out vec2 p; void main() { o[gl_InvocationID] = i[0].xyz; p = vec2(1); }
// takes: maxTessellationPatchSize=5 maxTessellationControlPerVertexInputComponents=8
// takes: maxTessellationControlPerPatchOutputComponents=2 maxTessellationControlTotalOutputComponents=17
// takes: maxTessellationControlPerVertexOutputComponents=12

// === an evaluation shader's interface
#version 460
#pragma shader_stage(tesseval)
layout(triangles) in; layout(location = 2) in vec4 i[]; layout(location = 3) out vec4 o;
void main() { o = i[0]; }
// takes: maxTessellationEvaluationInputComponents=12 maxTessellationEvaluationOutputComponents=16

// === a geometry shader's interface
#version 460
#pragma shader_stage(geometry)
layout(points, invocations = 7) in; layout(points, max_vertices = 100) out;
layout(location = 1) in vec3 i[]; layout(location = 2) out vec3 o;
void main() { o = i[0]; gl_Position = vec4(1); gl_PointSize = 2; EmitVertex(); }
// takes: maxGeometryShaderInvocations=7 maxGeometryOutputVertices=100 maxGeometryTotalOutputComponents=700
// takes: maxGeometryInputComponents=8 maxGeometryOutputComponents=12

// === transform feedback
#version 460
#pragma shader_stage(vertex)
layout(location = 0, xfb_buffer = 0, xfb_offset = 8, xfb_stride = 64) out vec3 a;
layout(location = 1, xfb_buffer = 2, xfb_offset = 0) out vec2 b;
void main() { a = vec3(1); b = vec2(1); }
// takes: maxTransformFeedbackBuffers=3 maxTransformFeedbackBufferDataStride=64
// takes: maxTransformFeedbackBufferDataSize=20 maxTransformFeedbackStreamDataSize=28

// === a workgroup
#version 460
#pragma shader_stage(compute)
layout(local_size_x = 2, local_size_y = 3, local_size_z = 4) in;
shared vec3 s[10]; shared float idle[999]; void main() { s[0] = vec3(1); }
// takes: maxComputeWorkGroupSize[0]=2 maxComputeWorkGroupSize[1]=3 maxComputeWorkGroupSize[2]=4
// takes: maxComputeWorkGroupInvocations=24 maxComputeSharedMemorySize=120

// === a task shader
#version 460
#pragma shader_stage(task)
#extension GL_EXT_mesh_shader : enable
layout(local_size_x = 4, local_size_y = 2) in; taskPayloadSharedEXT uint p[10]; shared uint s[3];
void main() { p[0] = s[1]; EmitMeshTasksEXT(1, 1, 1); }
// needs: taskShader
// spares: meshShader
// takes: maxTaskWorkGroupSize[1]=2 maxTaskWorkGroupInvocations=8 maxTaskPayloadSize=40
// takes: maxTaskSharedMemorySize=12 maxTaskPayloadAndSharedMemorySize=52

// === a mesh shader
#version 460
#pragma shader_stage(mesh)
#extension GL_EXT_mesh_shader : enable
layout(local_size_x = 4) in; layout(triangles, max_vertices = 9, max_primitives = 3) out;
taskPayloadSharedEXT uint p[10]; shared uint s[3];
layout(location = 0) out float v[]; layout(location = 4) perprimitiveEXT out vec2 f[];
void main() { SetMeshOutputsEXT(9, 3); v[0] = p[0]; f[0] = vec2(s[0]);
gl_MeshVerticesEXT[0].gl_Position = vec4(1); gl_PrimitiveTriangleIndicesEXT[0] = uvec3(0); }
// takes: maxMeshWorkGroupSize[0]=4 maxMeshWorkGroupInvocations=4 maxMeshOutputComponents=20
// takes: maxMeshOutputVertices=9 maxMeshOutputPrimitives=3 maxMeshSharedMemorySize=12
// takes: maxMeshPayloadAndSharedMemorySize=52 maxMeshOutputMemorySize=336 maxMeshPayloadAndOutputMemorySize=376
// refused: --limit=meshOutputPerVertexGranularity=8 --limit=maxMeshOutputMemorySize=336
// has: needs 560 bytes of outputs

// === texel offsets
#version 460
#pragma shader_stage(fragment)
layout(binding = 0) uniform sampler2D s; layout(location = 0) out vec4 c;
void main() { c = textureGradOffset(s, vec2(0), vec2(0), vec2(1), ivec2(-5, 6)) +
textureGatherOffsets(s, vec2(0), ivec2[](ivec2(0), ivec2(1), ivec2(20, 0), ivec2(0, -21))); }
// takes: minTexelOffset=-5 maxTexelOffset=6 minTexelGatherOffset=-21 maxTexelGatherOffset=20
