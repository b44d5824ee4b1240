#version 450
#extension GL_KHR_memory_scope_semantics : require
// needs: vulkanMemoryModel
layout(vertices = 3) out;
void main() { memoryBarrier(gl_ScopeWorkgroup, gl_StorageSemanticsBuffer, gl_SemanticsAcquireRelease); }
