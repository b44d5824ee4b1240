// Counters, which may be addresses, and buffers, which may change their kind either way.
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_structured u0, 12
dcl_uav_structured u2, 16
dcl_uav_typed_buffer (uint,uint,uint,uint) u3
dcl_uav_raw u5
dcl_temps 2
dcl_thread_group 1, 1, 1
imm_atomic_alloc r0.x, u0
imm_atomic_consume r0.y, u2
imm_atomic_iadd r0.z, u3, l(7), r0.x
ld_uav_typed r1.xyzw, l(7, 7, 7, 7), u3.xyzw
store_uav_typed u3.xyzw, l(9, 9, 9, 9), r0.yyyy
bufinfo r0.w, u3.xxxx
store_structured u2.xyzw, r0.y, l(0), r0.xyzw
store_structured u0.xyz, r0.x, l(0), r1.xxxx
imm_atomic_cmp_exch r1.x, u0, l(3, 4, 0, 0), l(0), l(77)
atomic_umax u0, l(2, 8, 0, 0), l(0x7f000000)
bufinfo r1.y, u0.xxxx
store_raw u5.xy, l(8), r1.xyxx
ret
