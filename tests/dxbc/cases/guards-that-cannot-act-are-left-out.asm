// === Indices that stay inside, by the size of the group and by the branch that they are in
// flags: -S
// 0: UMin|SClamp
// 1: OpSelectionMerge
// flags: -S -O0
// has: UMin
cs_5_0
dcl_constantbuffer cb0[64], dynamicIndexed
dcl_input vThreadIDInGroupFlattened
dcl_temps 2
dcl_tgsm_structured g0, 4, 64
dcl_thread_group 64, 1, 1
mov r0.x, vThreadIDInGroupFlattened.x
store_structured g0.x, r0.x, l(0), cb0[r0.x + 0].x
ult r0.y, r0.x, l(32)
if_nz r0.y
  iadd r0.z, r0.x, l(32)
  ld_structured r1.x, r0.z, l(0), g0.xxxx
else
  iadd r0.z, r0.x, l(-32)
  ld_structured r1.x, r0.z, l(0), g0.xxxx
endif
ushr r0.x, r0.x, l(4)
imad r0.x, r0.x, l(16), l(15)
store_structured g0.x, r0.x, l(0), r1.x
ret
// === The rows of a matrix share one clamp, and an aligned address needs none
// flags: -S
// 1: SClamp
// 0: UMin
cs_5_0
dcl_constantbuffer cb0[64], dynamicIndexed
dcl_uav_raw u0
dcl_temps 2
dcl_thread_group 1, 1, 1
mov r0.x, cb0[0].x
iadd r0.y, r0.x, l(2)
iadd r1.xyzw, cb0[r0.x + 4].xyzw, cb0[r0.x + 5].xyzw
iadd r1.xyzw, r1.xyzw, cb0[r0.y + 4].xyzw
ishl r0.x, r0.x, l(4)
store_raw u0.xyzw, r0.x, r1.xyzw
ret
// === A pixel's position and a saturated colour fit an integer
// flags: -S
// 2: OpConvertFTo
// 0: NMax|OpSelect|OpIsNan
ps_5_0
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 1
ftoi o0.xy, v0.xyxx
mov_sat r0.xy, v1.xyxx
mad r0.xy, r0.xyxx, l(255.0, 255.0, 0, 0), l(0.5, 0.5, 0, 0)
ftou o0.zw, r0.xxxy
ret
// === A thread's place in its block bounds its id, and Direct3D's limit bounds a dispatch
// flags: -S
// 0: UMin
cs_5_0
dcl_uav_structured u0, 16
dcl_input vThreadIDInGroupFlattened
dcl_input vThreadID.x
dcl_temps 2
dcl_tgsm_structured g0, 4, 64
dcl_thread_group 64, 1, 1
and r0.xy, vThreadIDInGroupFlattened.xxxx, l(15, 48, 0, 0)
iadd r0.y, -r0.y, vThreadIDInGroupFlattened.x
ult r0.xy, r0.xyxx, l(8, 4, 0, 0)
iadd r0.zw, vThreadIDInGroupFlattened.xxxx, l(0, 0, 8, 12)
if_nz r0.x
  ld_structured r1.x, r0.z, l(0), g0.xxxx
endif
if_nz r0.y
  ld_structured r1.y, r0.w, l(0), g0.xxxx
endif
store_structured u0.xy, vThreadID.x, l(0), r1.xyxx
ret
// === No array's safety rests on that limit, and a wide structure can still wrap
// flags: -S
// 2: UMin
cs_5_0
dcl_uav_structured u0, 2048
dcl_input vThreadGroupID.x
dcl_input vThreadID.x
dcl_temps 1
dcl_tgsm_structured g0, 4, 256
dcl_thread_group 64, 1, 1
ushr r0.x, vThreadGroupID.x, l(8)
ld_structured r0.x, r0.x, l(0), g0.xxxx
store_structured u0.x, vThreadID.x, l(0), r0.x
ret
