#version 450
#extension GL_EXT_spirv_intrinsics : require
// flags: -S
// 1: OpUDot %uint .* PackedVectorFormat4x8Bit
// 1: OpExtInst %float .* FAbs
// 1: OpExecutionMode .* SignedZeroInfNanPreserve 32
// 0: ExpectAssume
spirv_execution_mode(extensions = ["SPV_KHR_float_controls"], capabilities = [4466], 4461, 32);
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6019, 6018], id = 4451)
uint dot_bytes(uint a, uint b, spirv_literal uint format);
spirv_instruction(set = "GLSL.std.450", id = 4) float magnitude(float x);
spirv_instruction(extensions = ["SPV_KHR_expect_assume"], capabilities = [5629], id = 5630) void unused(bool x);
layout(binding = 0) buffer Data { uint bytes; float number; };
void main()
{
    bytes = dot_bytes(bytes, bytes, 0);
    number = magnitude(number);
}
