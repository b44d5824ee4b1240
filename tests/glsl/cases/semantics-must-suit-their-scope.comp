#version 450
#extension GL_KHR_memory_scope_semantics : require
layout(binding = 0) buffer Data { uint count; };
const int device = gl_ScopeDevice, data = gl_StorageSemanticsBuffer, images = gl_StorageSemanticsImage;
const int acquire = gl_SemanticsAcquire, both = gl_SemanticsAcquireRelease;
void main()
{
    atomicAdd(count, 1, gl_ScopeInvocation, 0, 0);
    atomicAdd(count, 1, gl_ScopeInvocation, data, both); // SCL-2213 gl_ScopeInvocation
    memoryBarrier(gl_ScopeInvocation, data, both); // SCL-2213 gl_ScopeInvocation
    atomicCompSwap(count, 1, 2, device, data, both, data, acquire);
    atomicCompSwap(count, 1, 2, device, data, gl_SemanticsRelease, images, 0);
    atomicCompSwap(count, 1, 2, device, 0, 0, data, acquire); // SCL-2213 when the comparison fails
    atomicCompSwap(count, 1, 2, device, data, both, images, acquire); // SCL-2213 when the comparison fails
    atomicCompSwap(count, 1, 2, device, data, both, data, acquire | gl_SemanticsMakeVisible); // SCL-2213 when the comparison fails
    atomicCompSwap(count, 1, 2, device, 0, gl_SemanticsVolatile, 0, 0); // SCL-2213 when the comparison fails
}
