#version 450
// flags: -S
// 1: OpDecorate %gl_Where BuiltIn PointCoord
// 0: OpDecorate %gl_Where Location
// 1: OpDecorate %color Location 3
// 1: OpMemberDecorateString %Data 1 UserSemantic "TINT"
// 1: OpDecorateId %data CounterBuffer %counter
// 1: = OpTypeStruct %float$
// 1: OpExecutionMode %[a-z0-9]* EarlyFragmentTests
#extension GL_EXT_spirv_intrinsics : require
#define NEEDS extensions = ["SPV_GOOGLE_hlsl_functionality1", "SPV_GOOGLE_decorate_string"]
#define Wrapped spirv_type(id = 30, float)
#pragma liveshader --target-env=vulkan1.2
spirv_execution_mode(9);
spirv_decorate(11, 16) in vec2 gl_Where;
spirv_decorate(30, 3) out vec4 color;
layout(binding = 0) buffer Counter { uint count; } counter;
layout(binding = 1) spirv_decorate_id(NEEDS, 5634, counter) buffer Data { float scale; spirv_decorate_string(5635, "TINT") vec4 tint; } data;
spirv_instruction(id = 80) Wrapped wrap(float x);
spirv_instruction(id = 81) float unwrap(Wrapped w, spirv_literal int index);
void main()
{
    Wrapped kept = wrap(gl_Where.x);
    color = data.tint * unwrap(kept, 0);
}
