#version 450
void main() { int i = nonuniformEXT(1); } // SCL-2110 needs #extension GL_EXT_nonuniform_qualifier
