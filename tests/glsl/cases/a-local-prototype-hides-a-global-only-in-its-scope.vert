#version 450
// flags: -S
// 1: OpStore %gl_PointSize %float_5
const float size = 5.0;
void declare() { float size(); }
void main() { gl_PointSize = size; }
