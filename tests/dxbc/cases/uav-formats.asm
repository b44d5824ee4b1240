// A typed UAV has a format only where atomics or the device need one.
// flags: -S
// 1: OpTypeImage %uint 2D .* R32ui
// 2: OpTypeImage %float .* Unknown
// 1: Coherent
// flags: -S --no-feature=shaderStorageImageReadWithoutFormat
// 1: OpTypeImage %float 1D .* R32f
// 1: OpTypeImage %float 3D .* Unknown
cs_5_0
dcl_uav_typed_texture2d (uint,uint,uint,uint) u0
dcl_uav_typed_texture1d_glc (float,float,float,float) u1
dcl_uav_typed_texture3d (float,float,float,float) u2
dcl_temps 1
dcl_thread_group 1, 1, 1
atomic_iadd u0, l(0, 0, 0, 0), l(1)
ld_uav_typed r0.x, l(0, 0, 0, 0), u1.xyzw
store_uav_typed u2.xyzw, l(0, 0, 0, 0), r0.xxxx
ret
