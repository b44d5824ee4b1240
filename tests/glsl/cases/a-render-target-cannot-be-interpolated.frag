#version 450
#extension GL_EXT_shader_framebuffer_fetch : require
void main() { gl_FragColor = interpolateAtCentroid(gl_LastFragData[0]); } // SCL-2213 cannot be interpolated
