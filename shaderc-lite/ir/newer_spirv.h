/* SPIR-V's numbers that Debian 12's SPIRV-Headers predate. They are macros because a later header
 * has them as enumerators, which cannot be tested for; the values are the same. */
#ifndef IR_NEWER_SPIRV_H
#define IR_NEWER_SPIRV_H

#include <spirv/unified1/spirv.h>

#define SpvBuiltInHitTriangleVertexPositionsKHR 5335
#define SpvBuiltInResourceHeapEXT 5123
#define SpvBuiltInSamplerHeapEXT 5122
#define SpvCapabilityDescriptorHeapEXT 5128
#define SpvCapabilityQuadControlKHR 5087
#define SpvCapabilityRayQueryPositionFetchKHR 5391
#define SpvCapabilityRayTracingPositionFetchKHR 5336
#define SpvCapabilityShaderInvocationReorderEXT 5388
#define SpvCapabilityUntypedPointersKHR 4473
#define SpvDecorationArrayStrideIdEXT 5124
#define SpvExecutionModeMaximallyReconvergesKHR 6023
#define SpvExecutionModeQuadDerivativesKHR 5088
#define SpvExecutionModeRequireFullQuadsKHR 5089
#define SpvOpBufferPointerEXT 5119
#define SpvOpConstantSizeOfEXT 5129
#define SpvOpGroupNonUniformQuadAllKHR 5110
#define SpvOpGroupNonUniformQuadAnyKHR 5111
#define SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR 5340
#define SpvOpTypeBufferEXT 5115
#define SpvOpTypeHitObjectEXT 5313
#define SpvOpTypeUntypedPointerKHR 4417
#define SpvOpUntypedAccessChainKHR 4419
#define SpvOpUntypedVariableKHR 4418
#define SpvStorageClassHitObjectAttributeEXT 5411

#endif
