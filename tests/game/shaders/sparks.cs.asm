// Paints a 32 by 32 texture, and appends eight sparks to a structured buffer with a counter.
// They never overlap, so their order in the buffer does not show.
//
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_constantbuffer CB0[1], immediateIndexed
dcl_resource_raw t4
dcl_uav_structured_opc u0, 16
dcl_uav_typed_texture2d (float,float,float,float) u1
dcl_input vThreadID.xy
dcl_temps 3
dcl_thread_group 8, 8, 1
utof r0.xy, vThreadID.xyxx
mul r1.xy, r0.xyxx, l(0.031250, 0.031250, 0.000000, 0.000000)
xor r1.z, vThreadID.x, vThreadID.y
ubfe r1.z, l(1), l(3), r1.z
utof r1.z, r1.z
mov r1.w, l(1.000000)
store_uav_typed u1.xyzw, vThreadID.xyyy, r1.xyzw
and r0.z, vThreadID.x, l(3)
or r0.z, r0.z, vThreadID.y
if_z r0.z
  ld_raw_indexable(raw_buffer)(mixed,mixed,mixed,mixed) r2.xyzw, l(0), t4.xyzw
  mad r1.xy, r0.xxxx, r2.zwzz, r2.xyxx
  mov r1.z, l(0.050000)
  mov r1.w, cb0[0].w
  imm_atomic_alloc r0.w, u0
  store_structured u0.xyzw, r0.w, l(0), r1.xyzw
endif
ret
