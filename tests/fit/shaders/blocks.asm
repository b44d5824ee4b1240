// Moves words between structures of 44 bytes. Its mod sees them as matrices and arrays.
cs_5_0
dcl_resource_structured t1, 44
dcl_uav_structured u1, 44
dcl_input vThreadID.x
dcl_temps 2
dcl_thread_group 4, 1, 1
iadd r1.x, vThreadID.x, l(10)
ld_structured r0.xyzw, vThreadID.x, l(0), t1.xzyw
store_structured u1.xyzw, r1.x, l(0), r0.xyzw
ld_structured r0.xyzw, vThreadID.x, l(16), t1.xyzw
store_structured u1.xyzw, r1.x, l(16), r0.xyzw
ld_structured r0.xy, vThreadID.x, l(32), t1.yxxx
bufinfo r0.z, t1.xxxx
store_structured u1.xyz, r1.x, l(32), r0.xyzx
atomic_imin u1, l(0, 40, 0, 0), l(-5)
ret
