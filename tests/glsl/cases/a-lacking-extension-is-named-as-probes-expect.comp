#version 450
#extension GL_NV_no_such_thing : require // SCL-2022 extension not supported: GL_NV_no_such_thing
#extension GL_ARB_texture_float : require
#extension GL_ARB_texture_buffer_object : enable
void main() {}
