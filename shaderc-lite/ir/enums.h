/* The IR's small enumerations. Where SPIR-V has the same idea they take its numbers. */
#ifndef IR_ENUMS_H
#define IR_ENUMS_H

#include "ir/newer_spirv.h"

typedef enum ir_storage {
    IR_STORAGE_OPAQUE = SpvStorageClassUniformConstant, /* images, samplers and the like */
    IR_STORAGE_INPUT = SpvStorageClassInput,
    IR_STORAGE_UNIFORM = SpvStorageClassUniform,
    IR_STORAGE_OUTPUT = SpvStorageClassOutput,
    IR_STORAGE_WORKGROUP = SpvStorageClassWorkgroup,
    IR_STORAGE_PRIVATE = SpvStorageClassPrivate,
    IR_STORAGE_FUNCTION = SpvStorageClassFunction,
    IR_STORAGE_PUSH_CONSTANT = SpvStorageClassPushConstant,
    IR_STORAGE_IMAGE = SpvStorageClassImage,
    IR_STORAGE_BUFFER = SpvStorageClassStorageBuffer, /* the writer spells it to suit the version */
    IR_STORAGE_PHYSICAL = SpvStorageClassPhysicalStorageBuffer,
    IR_STORAGE_CALLABLE = SpvStorageClassCallableDataKHR,
    IR_STORAGE_INCOMING_CALLABLE = SpvStorageClassIncomingCallableDataKHR,
    IR_STORAGE_PAYLOAD = SpvStorageClassRayPayloadKHR,
    IR_STORAGE_INCOMING_PAYLOAD = SpvStorageClassIncomingRayPayloadKHR,
    IR_STORAGE_HIT_ATTRIBUTE = SpvStorageClassHitAttributeKHR,
    IR_STORAGE_SHADER_RECORD = SpvStorageClassShaderRecordBufferKHR,
    IR_STORAGE_TASK_PAYLOAD = SpvStorageClassTaskPayloadWorkgroupEXT,
    IR_STORAGE_HIT_OBJECT_ATTRIBUTE = SpvStorageClassHitObjectAttributeEXT,
} ir_storage;

/* Vulkan has no rectangle images; a front end makes them 2D, and scales the coordinates. */
typedef enum ir_dimension {
    IR_DIM_1D = SpvDim1D,
    IR_DIM_2D = SpvDim2D,
    IR_DIM_3D = SpvDim3D,
    IR_DIM_CUBE = SpvDimCube,
    IR_DIM_BUFFER = SpvDimBuffer,
    IR_DIM_SUBPASS = SpvDimSubpassData,
} ir_dimension;

typedef enum ir_scope {
    IR_SCOPE_DEVICE = SpvScopeDevice,
    IR_SCOPE_WORKGROUP = SpvScopeWorkgroup,
    IR_SCOPE_SUBGROUP = SpvScopeSubgroup,
    IR_SCOPE_INVOCATION = SpvScopeInvocation,
    IR_SCOPE_QUEUE_FAMILY = SpvScopeQueueFamily,
    IR_SCOPE_SHADER_CALL = SpvScopeShaderCallKHR,
} ir_scope;

enum {
    IR_SEMANTICS_ACQUIRE = SpvMemorySemanticsAcquireMask,
    IR_SEMANTICS_RELEASE = SpvMemorySemanticsReleaseMask,
    IR_SEMANTICS_ACQUIRE_RELEASE = SpvMemorySemanticsAcquireReleaseMask,
    IR_SEMANTICS_BUFFER = SpvMemorySemanticsUniformMemoryMask,
    IR_SEMANTICS_WORKGROUP = SpvMemorySemanticsWorkgroupMemoryMask,
    IR_SEMANTICS_IMAGE = SpvMemorySemanticsImageMemoryMask,
    IR_SEMANTICS_OUTPUT = SpvMemorySemanticsOutputMemoryMask,
    IR_SEMANTICS_MAKE_AVAILABLE = SpvMemorySemanticsMakeAvailableMask,
    IR_SEMANTICS_MAKE_VISIBLE = SpvMemorySemanticsMakeVisibleMask,
    IR_SEMANTICS_VOLATILE = SpvMemorySemanticsVolatileMask,
};

enum {
    IR_GROUP_REDUCE = SpvGroupOperationReduce,
    IR_GROUP_INCLUSIVE_SCAN = SpvGroupOperationInclusiveScan,
    IR_GROUP_EXCLUSIVE_SCAN = SpvGroupOperationExclusiveScan,
    IR_GROUP_CLUSTERED_REDUCE = SpvGroupOperationClusteredReduce,
    IR_GROUP_PARTITIONED_REDUCE = SpvGroupOperationPartitionedReduceNV, /* then the two scans */
};

/* The mask of a cooperative load or store, and that of a cooperative product. */
enum {
    IR_MEMORY_VOLATILE = SpvMemoryAccessVolatileMask,
    IR_MEMORY_ALIGNED = SpvMemoryAccessAlignedMask,
    IR_MEMORY_AVAILABLE =
        SpvMemoryAccessMakePointerAvailableMask | SpvMemoryAccessNonPrivatePointerMask,
    IR_MEMORY_VISIBLE =
        SpvMemoryAccessMakePointerVisibleMask | SpvMemoryAccessNonPrivatePointerMask,

    IR_PRODUCT_FIRST_SIGNED = 0x1, /* then the second, the addend and the result */
    IR_PRODUCT_SATURATES = 0x10,
};

/* For ir_if and ir_switch, and for ir_loop. */
enum {
    IR_HINT_FLATTEN = SpvSelectionControlFlattenMask,
    IR_HINT_DONT_FLATTEN = SpvSelectionControlDontFlattenMask,
    IR_HINT_UNROLL = SpvLoopControlUnrollMask,
    IR_HINT_DONT_UNROLL = SpvLoopControlDontUnrollMask,
};

/* The mask of an image instruction. The values that follow it come in this order. */
enum {
    IR_IMAGE_BIAS = SpvImageOperandsBiasMask,
    IR_IMAGE_LOD = SpvImageOperandsLodMask,
    IR_IMAGE_GRADIENT = SpvImageOperandsGradMask,
    IR_IMAGE_CONSTANT_OFFSET = SpvImageOperandsConstOffsetMask,
    IR_IMAGE_OFFSET = SpvImageOperandsOffsetMask,
    IR_IMAGE_OFFSETS = SpvImageOperandsConstOffsetsMask,
    IR_IMAGE_SAMPLE = SpvImageOperandsSampleMask,
    IR_IMAGE_MIN_LOD = SpvImageOperandsMinLodMask,
    IR_IMAGE_MAKE_AVAILABLE = SpvImageOperandsMakeTexelAvailableMask,
    IR_IMAGE_MAKE_VISIBLE = SpvImageOperandsMakeTexelVisibleMask,
    IR_IMAGE_NON_PRIVATE = SpvImageOperandsNonPrivateTexelMask,
    IR_IMAGE_VOLATILE = SpvImageOperandsVolatileTexelMask,
};

typedef enum ir_format {
#define FORMAT(name, text, spirv, feature) IR_FORMAT_##name,
#include "ir/formats.def"
#undef FORMAT
    IR_FORMAT_COUNT
} ir_format;

typedef enum ir_builtin {
#define BUILTIN(name, spirv, feature) IR_BUILTIN_##name,
#include "ir/builtins.def"
#undef BUILTIN
    IR_BUILTIN_COUNT
} ir_builtin;

typedef enum ir_mode {
#define MODE(name, spirv, operands, feature) IR_MODE_##name,
#include "ir/modes.def"
#undef MODE
    IR_MODE_COUNT
} ir_mode;

/* Those that have a value come first. */
typedef enum ir_decoration {
#define DECORATION(name, spirv, feature) IR_##name,
#include "ir/decorations.def"
#undef DECORATION
    IR_DECORATION_COUNT,
    IR_VALUED_DECORATION_COUNT = IR_FLAT
} ir_decoration;

/* As GLSL spells it; "" for IR_FORMAT_UNKNOWN. */
const char *ir_format_name(ir_format format);
/* As SPIR-V spells it. */
const char *ir_builtin_name(ir_builtin builtin);

#endif
