/* SPIR-V's numbers that Debian 12's SPIRV-Headers predate. They are macros because a later header
 * has them as enumerators, which cannot be tested for; the values are the same. */
#ifndef IR_NEWER_SPIRV_H
#define IR_NEWER_SPIRV_H

#include <spirv/unified1/spirv.h>

#define SpvBuiltInHitTriangleVertexPositionsKHR 5335
#define SpvBuiltInResourceHeapEXT 5123
#define SpvBuiltInSamplerHeapEXT 5122
#define SpvCapabilityComputeDerivativeGroupLinearKHR 5350
#define SpvCapabilityComputeDerivativeGroupQuadsKHR 5288
#define SpvCapabilityDescriptorHeapEXT 5128
#define SpvCapabilityQuadControlKHR 5087
#define SpvCapabilityRayQueryPositionFetchKHR 5391
#define SpvCapabilityRayTracingPositionFetchKHR 5336
#define SpvCapabilityShaderInvocationReorderEXT 5388
#define SpvCapabilityUntypedPointersKHR 4473
#define SpvDecorationArrayStrideIdEXT 5124
#define SpvExecutionModeDerivativeGroupLinearKHR 5290
#define SpvExecutionModeDerivativeGroupQuadsKHR 5289
#define SpvExecutionModeMaximallyReconvergesKHR 6023
#define SpvExecutionModeQuadDerivativesKHR 5088
#define SpvExecutionModeRequireFullQuadsKHR 5089
#define SpvOpBufferPointerEXT 5119
#define SpvOpConstantSizeOfEXT 5129
#define SpvOpGroupNonUniformQuadAllKHR 5110
#define SpvOpGroupNonUniformQuadAnyKHR 5111
#define SpvOpHitObjectExecuteShaderEXT 5319
#define SpvOpHitObjectGetAttributesEXT 5321
#define SpvOpHitObjectGetGeometryIndexEXT 5324
#define SpvOpHitObjectGetHitKindEXT 5322
#define SpvOpHitObjectGetInstanceCustomIndexEXT 5326
#define SpvOpHitObjectGetInstanceIdEXT 5325
#define SpvOpHitObjectGetObjectRayDirectionEXT 5328
#define SpvOpHitObjectGetObjectRayOriginEXT 5327
#define SpvOpHitObjectGetObjectToWorldEXT 5331
#define SpvOpHitObjectGetPrimitiveIndexEXT 5323
#define SpvOpHitObjectGetRayFlagsEXT 5308
#define SpvOpHitObjectGetRayTMaxEXT 5333
#define SpvOpHitObjectGetRayTMinEXT 5347
#define SpvOpHitObjectGetShaderBindingTableRecordIndexEXT 5348
#define SpvOpHitObjectGetShaderRecordBufferHandleEXT 5349
#define SpvOpHitObjectGetWorldRayDirectionEXT 5329
#define SpvOpHitObjectGetWorldRayOriginEXT 5330
#define SpvOpHitObjectGetWorldToObjectEXT 5332
#define SpvOpHitObjectIsEmptyEXT 5350
#define SpvOpHitObjectIsHitEXT 5351
#define SpvOpHitObjectIsMissEXT 5352
#define SpvOpHitObjectRecordEmptyEXT 5318
#define SpvOpHitObjectRecordMissEXT 5305
#define SpvOpHitObjectSetShaderBindingTableRecordIndexEXT 5309
#define SpvOpHitObjectTraceRayEXT 5316
#define SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR 5340
#define SpvOpReorderThreadWithHintEXT 5314
#define SpvOpReorderThreadWithHitObjectEXT 5315
#define SpvOpTypeBufferEXT 5115
#define SpvOpTypeHitObjectEXT 5313
#define SpvOpTypeUntypedPointerKHR 4417
#define SpvOpUntypedAccessChainKHR 4419
#define SpvOpUntypedVariableKHR 4418
#define SpvStorageClassHitObjectAttributeEXT 5411

#endif
