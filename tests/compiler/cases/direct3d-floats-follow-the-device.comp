// flags: -S --feature=shaderDenormFlushToZeroFloat32 --feature=shaderDenormPreserveFloat64
// 1: OpExecutionMode .* DenormFlushToZero 32
// 1: OpExecutionMode .* DenormPreserve 64
// 0: SignedZeroInfNanPreserve
#version 450
#pragma liveshader --direct3d-floats
layout(local_size_x = 1) in;
layout(binding = 0) buffer numbers { double wide; float narrow; };
void main()
{
    wide *= narrow;
}
