#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
// flags: -S
// 0: Coherent
// 1: OpLoad .* MakePointerVisible
// 1: OpStore .* MakePointerAvailable
// 1: OpAtomicStore .* %uint_1 %uint_68 %
// 1: OpControlBarrier %uint_2 %uint_2 %uint_264
layout(binding = 0) buffer Data { coherent uint watched; uint plain; uint flag; };
shared uint common_value;
void main()
{
    common_value = watched + plain;
    controlBarrier(gl_ScopeWorkgroup, gl_ScopeWorkgroup, gl_StorageSemanticsShared, gl_SemanticsAcquireRelease);
    atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
}
