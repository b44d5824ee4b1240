// The group waits before the first branch and before the first load after it. Inside a loop that
// threads leave at different times, and after some have returned, accesses are only kept in order.
// flags: --shared-memory-barriers -S
// 2: Op[C]ontrolBarrier
// 4: Op[M]emoryBarrier
// flags: -S
// 0: Barrier
cs_5_0
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 1
dcl_tgsm_raw g0, 128
dcl_thread_group 32, 1, 1
store_raw g0.x, l(0), l(1)
mov r0.xy, l(0, 0, 0, 0)
loop
  breakc_nz r0.y
  ld_raw r0.x, l(0), g0.xxxx
  store_raw g0.x, l(4), r0.x
  ult r0.y, vThreadID.x, r0.x
endloop
ld_raw r0.x, l(4), g0.xxxx
retc_z vThreadID.x
store_raw g0.x, l(8), r0.x
ld_raw r0.x, l(8), g0.xxxx
store_raw u0.x, l(0), r0.x
ret
