#version 450
// flags: -S -Werror
// 2: OpName %_[_0-9]* ""
// 1: OpName %gl_LocalInvocationIndex
// 1: OpSpecConstantOp %uint CompositeExtract %gl_WorkGroupSize 0
// 1: OpVariable %_ptr_Function_.* Function
// 1: OpSource GLSL 450$
// 1: OpDecorate %_[_0-9]* NonReadable
#extension GL_EXT_buffer_reference_uvec2 : require
layout(local_size_x_id = 0) in;
layout(buffer_reference) buffer Counter { int count; };
layout(push_constant) uniform Push { uvec2 address; };
layout(binding = 0) writeonly buffer Data { float values[]; };
void main()
{
    atomicAdd(Counter(address).count, int(gl_WorkGroupSize.x));
    values[gl_LocalInvocationIndex] *= 2.0;
}
