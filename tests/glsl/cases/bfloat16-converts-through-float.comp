#version 450
// flags: --print-ir
// 3: bf16 = f_convert
// 1: bf16 = dot
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
layout(binding = 0) buffer Data { bf16vec2 pair; bfloat16_t one; float16_t small; int whole; float wide; uint bits; };
// 1.01171875 lies halfway between two, and goes to the even one.
const int rounds_to_even[bfloat16BitsToUintEXT(bfloat16_t(1.01171875)) == 0x3f82 && bfloat16_t(1e30) > 9e29 ? 1 : -1] = {0};
void main()
{
    wide = dot(pair, bf16vec2(small, whole)) * 2.0;
    one = bfloat16_t(wide);
}
