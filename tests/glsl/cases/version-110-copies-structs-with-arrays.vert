#version 110
// flags: --dialect=opengl -S
// has: OpEntryPoint Vertex
struct Wave { vec2 offsets[2]; };
uniform Wave given;
void main()
{
    Wave copy;
    copy = given;
    gl_Position = copy.offsets[1].xyxy;
}
