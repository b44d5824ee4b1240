// flags: -S
// 2: OpCapability WorkgroupMemoryExplicitLayout(8|16)BitAccess
#version 450
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
shared B { uint8_t a; float16_t h; };
void main() { a = uint8_t(1); h = 1.0hf; }
