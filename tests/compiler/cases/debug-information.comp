// flags: -S -g
// 1: OpName .*"twice"
// 1: ^ +OpSource GLSL 450
// 1: OpLine %[0-9]+ 14 
// flags: -S
// 0: OpLine|OpSource.*"|"twice"
// 1: OpMemberName .* "value"
#version 450
layout(binding = 0) buffer Data { int value; };

void main()
{
    int twice = value * 2;
    value = twice;
}
