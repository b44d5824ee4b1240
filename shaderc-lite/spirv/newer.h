/* SPIR-V's numbers that Debian 12's SPIRV-Headers predate. They are macros because a later header
 * has them as enumerators, which cannot be tested for; the values are the same. */
#ifndef SPIRV_NEWER_H
#define SPIRV_NEWER_H

#include <spirv/unified1/spirv.h>

#define SpvBuiltInHitTriangleVertexPositionsKHR 5335
#define SpvCapabilityQuadControlKHR 5087
#define SpvCapabilityRayQueryPositionFetchKHR 5391
#define SpvCapabilityRayTracingPositionFetchKHR 5336
#define SpvExecutionModeMaximallyReconvergesKHR 6023
#define SpvExecutionModeQuadDerivativesKHR 5088
#define SpvExecutionModeRequireFullQuadsKHR 5089
#define SpvOpGroupNonUniformQuadAllKHR 5110
#define SpvOpGroupNonUniformQuadAnyKHR 5111
#define SpvOpRayQueryGetIntersectionTriangleVertexPositionsKHR 5340

#endif
