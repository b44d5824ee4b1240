#version 450
#extension GL_EXT_spirv_intrinsics : require
#extension GL_EXT_control_flow_attributes : require
spirv_storage_class(5) uvec3 id; // SCL-2115 GL_EXT_spirv_intrinsics
layout(descriptor_stride = 64) buffer Heap { uint n; }; // SCL-2115 GL_EXT_descriptor_heap
void main()
{
    n = gl_CooperativeMatrixLayoutRowBlockedInterleavedARM; // SCL-2115 GL_ARM_cooperative_matrix_layouts
    [[unrol]] for (int i = 0; i < 2; i++) {} // warning SCL-2504 'unrol' is unknown
}
