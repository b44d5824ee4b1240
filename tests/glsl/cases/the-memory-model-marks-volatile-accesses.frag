#version 450
#extension GL_KHR_memory_scope_semantics : require
#pragma use_vulkan_memory_model
// flags: -S --target-env=vulkan1.3
// 0: OpDecorate .* Volatile
// 1: OpLoad %bool .* Volatile$
// 1: OpLoad %uint .* Volatile\|MakePointerVisible
// 1: OpStore .* Volatile\|MakePointerAvailable
// 1: OpImageRead .*VolatileTexel
// 1: OpLoad %uint [^ ]* MakePointerVisible
layout(binding = 0) buffer Data { volatile uint flag; coherent uint watched; };
layout(binding = 1, r32ui) uniform volatile uimage2D picture;
void main()
{
    if (!gl_HelperInvocation)
        flag += watched + imageLoad(picture, ivec2(0)).x;
}
