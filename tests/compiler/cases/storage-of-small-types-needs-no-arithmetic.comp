// flags: -S
// 1: OpCapability StorageBuffer16BitAccess
// 0: OpCapability (Float16|Int16)
// 1: SPV_KHR_16bit_storage
// 1: BufferBlock$
// flags: -S --target-env=vulkan1.1
// 0: SPV_KHR_16bit_storage|BufferBlock$
#version 450
#extension GL_EXT_shader_16bit_storage : require
layout(binding = 0) buffer Data { float16_t h; uint16_t u; };
void main()
{
    h = float16_t(float(h) + float(uint(u)));
}
