#version 450
#pragma shader_stage(compute)
layout(local_size_x = 1) in;
layout(binding = 384) buffer Result { uint number; };
void main() { number = 6; }
