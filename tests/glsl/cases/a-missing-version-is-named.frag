layout(location = 0) out vec4 color; // SCL-2110 'layout' needs #version 140
void main() { color = vec4(1); }     // note the shader has no #version line
