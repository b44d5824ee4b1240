#version 450
// flags: -S
// 2: OpKill
// flags: -S --target-env=vulkan1.3 --no-feature=shaderDemoteToHelperInvocation
// 2: OpKill
// flags: -S --target-env=vulkan1.3
// 0: OpKill
// 2: OpDemoteToHelperInvocation
// 1: OpLoad %bool
layout(location = 0) in float x;
void main()
{
    for (int i = 0; i < 4; i++)
        if (x < i)
            discard;
    while (x > 9.0)
        discard;
}
