#version 450
layout(location = 0) in vec4 early[];
layout(location = 1) in vec4 single; // SCL-2303 must be an array
int before() { return early.length(); } // SCL-2304 before the stage's layout
layout(lines) in;
layout(triangles) in; // SCL-2404 contradicts
layout(location = 2) in vec4 wrong[3]; // SCL-2304 ask for 2
out gl_PerVertex { vec4 gl_Position; };
void main()
{
    gl_Position = early[2]; // SCL-2209
    gl_PointSize = 1.0; // SCL-2201 left out
}
