// A null descriptor has a width of 0, and then resinfo must count no level. This is not run, since the
// runner binds no null descriptors.
// flags: -S
// 1: UMin %[0-9]+ %uint_1$
cs_5_0
dcl_uav_typed_texture2d (uint,uint,uint,uint) u0
dcl_temps 1
dcl_thread_group 1, 1, 1
resinfo_uint r0.xyzw, l(0), u0.xyzw
store_uav_typed u0.xyzw, l(0, 0, 0, 0), r0.wwww
ret
