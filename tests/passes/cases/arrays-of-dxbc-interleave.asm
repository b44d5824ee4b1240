// flags: --print-ir
// golden: ir
// 1: \] = local
// 1: \[16 .32x4\] = local
cs_5_0
dcl_uav_raw u0
dcl_input vThreadID.xy
dcl_temps 1
dcl_indexableTemp x0[16], 4
dcl_indexableTemp x1[16], 4
dcl_indexableTemp x2[16], 4
dcl_indexableTemp x3[16], 4
dcl_thread_group 1, 1, 1
mov r0.xy, vThreadID.xyxx
mov x0[r0.x + 0].x, l(1)
mov x1[r0.x + 0].x, l(2)
mov x2[r0.x + 0].z, l(3)
mov x3[r0.x + 0].w, l(4)
mov r0.x, x0[r0.y + 0].x
mov r0.z, x1[r0.y + 0].x
mov r0.w, x2[r0.y + 0].z
mov r0.y, x3[r0.y + 0].w
store_raw u0.xyzw, l(0), r0.xyzw
ret
