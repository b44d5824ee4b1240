#version 450
// flags: -S
// 1: OpMemberDecorate %Data 0 Location 2
// 1: OpMemberDecorate %Data 1 Location 7
// 1: OpMemberDecorate %Data 2 Location 10
// 1: OpMemberDecorate %Data 2 Flat
// 0: OpDecorate %data Location
// 1: OpDecorate %gl_Position Invariant
// 1: OpTypeArray %float %uint_3
layout(location = 2) out Data { vec2 first; layout(location = 7) mat3 axes; flat int last; } data;
invariant gl_Position;
void main()
{
    data.last = 1;
    gl_Position = vec4(0);
    gl_ClipDistance[2] = 1.0;
}
