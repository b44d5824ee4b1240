// === What comes from a resource or a vertex needs no correction
// flags: -S --native-conversions
// 2: OpConvertFTo
// 1: PackHalf2x16
// 0: NMax|OpFOrdGreater|OpIsNan
// flags: -S --native-conversions --no-native-conversions
// 2: NMax
// 3: OpFOrdGreater
vs_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_resource_raw t0
dcl_input v0.xy
dcl_output o0.xyz
dcl_temps 1
mul r0.x, cb0[0].x, l(255.0)
ftou o0.x, r0.x
movc r0.x, cb0[0].y, v0.x, -v0.y
ftoi o0.y, r0.x
ld_raw r0.x, l(0), t0.xxxx
if_nz cb0[0].z
  ushr r0.x, r0.x, l(8)
endif
f32tof16 o0.z, r0.x
ret
// === What the driver could work out itself keeps it
// flags: -S --native-conversions
// 7: OpFOrdGreaterThanEqual
ps_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_uav_raw u2
dcl_input_ps constant v0.x
dcl_output o0.xyzw
dcl_output o1.xyz
dcl_temps 2
// A constant that is selected, or that one branch gives.
movc r0.x, cb0[0].x, cb0[0].y, l(1e30)
ftou o0.x, r0.x
mov r0.x, l(1e20)
if_nz cb0[0].z
  mov r0.x, cb0[0].y
endif
ftou o0.y, r0.x
// The stage before, a store and an integer.
ftou o0.z, v0.x
store_raw u2.x, l(0), l(1e30)
ld_raw r0.x, l(0), u2.xxxx
ftou o0.w, r0.x
utof r0.x, cb0[0].w
ftoi o1.x, r0.x
// A range that it knows, and a loop that it may unroll.
mov_sat r0.x, cb0[0].y
mul r0.x, r0.x, l(1e10)
ftou o1.y, r0.x
mov r0.x, l(1e9)
loop
  ftou r1.x, r0.x
  breakc_z r1.x
  mul r0.x, r0.x, l(10.0)
endloop
mov o1.z, r1.x
ret
