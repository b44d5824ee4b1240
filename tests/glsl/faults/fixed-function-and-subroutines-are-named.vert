#version 400 compatibility
subroutine vec4 shading(vec4 color); // SCL-2114 Vulkan has no subroutines
void main()
{
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; // SCL-2113 pass it as a uniform
    gl_Position = ftransform(); // SCL-2113 fixed-function
    gl_FrontColor = gl_LightSource[0].diffuse; // SCL-2113
}
