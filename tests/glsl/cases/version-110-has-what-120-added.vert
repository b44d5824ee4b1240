// flags: -S
// 1: OpTranspose
// 1: OpConvertSToF
uniform mat4 model;
uniform int scale;
attribute vec3 normal;
const float weights[2] = float[2](1, 2);
void main() { gl_Position = vec4(transpose(mat3(model)) * normal * scale, weights[min(scale, 1)]); }
