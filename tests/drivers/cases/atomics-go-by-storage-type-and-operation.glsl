// === a float add in a buffer
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_atomic_float : enable
layout(binding = 0) buffer B { float f; }; void main() { atomicAdd(f, 1.0); }
// needs: shaderBufferFloat32AtomicAdd
// spares: shaderSharedFloat32AtomicAdd shaderImageFloat32AtomicAdd shaderBufferFloat32Atomics

// === a float add in shared memory
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_atomic_float : enable
shared float f; void main() { atomicAdd(f, 1.0); }
// needs: shaderSharedFloat32AtomicAdd
// spares: shaderBufferFloat32AtomicAdd shaderImageFloat32AtomicAdd

// === a float add in an image
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_atomic_float : enable
layout(binding = 0, r32f) uniform image2D i; void main() { imageAtomicAdd(i, ivec2(0), 1.0); }
// needs: shaderImageFloat32AtomicAdd
// spares: shaderBufferFloat32AtomicAdd shaderSharedFloat32AtomicAdd

// === other floats in a buffer
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_float2 : enable
layout(binding = 0) buffer B { float16_t h; float f; double d; };
void main() { atomicExchange(h, 1.0hf); atomicMin(f, 1.0); atomicAdd(d, 1.0lf); }
// needs: shaderBufferFloat16Atomics shaderBufferFloat32AtomicMinMax shaderBufferFloat64AtomicAdd
// spares: shaderBufferFloat16AtomicAdd shaderBufferFloat32Atomics shaderBufferFloat64AtomicMinMax

// === other floats in shared memory
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_float2 : enable
shared float16_t h; shared float f; shared double d;
void main() { atomicAdd(h, 1.0hf); atomicExchange(f, 1.0); atomicMax(d, 1.0lf); }
// needs: shaderSharedFloat16AtomicAdd shaderSharedFloat32Atomics shaderSharedFloat64AtomicMinMax

// === other floats in an image
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_atomic_float : enable
#extension GL_EXT_shader_atomic_float2 : enable
layout(binding = 0, r32f) uniform image2D i;
void main() { imageAtomicExchange(i, ivec2(0), 1.0); imageAtomicMax(i, ivec2(0), 1.0); }
// needs: shaderImageFloat32Atomics shaderImageFloat32AtomicMinMax

// === 64 bits in shared memory
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_atomic_int64 : enable
shared uint64_t u; void main() { atomicAdd(u, 1ul); }
// needs: shaderSharedInt64Atomics
// spares: shaderBufferInt64Atomics shaderImageInt64Atomics

// === 64 bits in a buffer
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_atomic_int64 : enable
layout(binding = 0) buffer B { int64_t i; }; void main() { atomicMax(i, 1l); }
// needs: shaderBufferInt64Atomics
// spares: shaderSharedInt64Atomics

// === 64 bits in an image
#version 460
#pragma shader_stage(compute)
#extension GL_EXT_shader_explicit_arithmetic_types : enable
#extension GL_EXT_shader_image_int64 : enable
layout(binding = 0, r64ui) uniform u64image2D i; void main() { imageAtomicOr(i, ivec2(0), 1ul); }
// needs: shaderImageInt64Atomics
// spares: shaderBufferInt64Atomics shaderSharedInt64Atomics
