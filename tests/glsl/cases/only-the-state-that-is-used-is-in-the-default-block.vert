#version 120
// flags: -S
// 3: OpMemberName %gl_DefaultUniformBlock
// 1: OpMemberName %gl_DefaultUniformBlock [0-9] "gl_ModelViewProjectionMatrix"
// 1: OpMemberDecorate %gl_LightSourceParameters 11 Offset 112
void main()
{
    gl_Position = ftransform() + gl_ModelViewProjectionMatrix[0];
    gl_FrontColor = gl_LightSource[1].diffuse * gl_Fog.scale;
}
