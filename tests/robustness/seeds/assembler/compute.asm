cs_5_0
dcl_globalFlags refactoringAllowed | enableDoublePrecisionFloatOps
dcl_immediateConstantBuffer { { 0.100000, 2, 3, 4}, { 5, 6, 7, 8} }
dcl_constantbuffer cb0[4], dynamicIndexed
dcl_resource_structured t0, 16
dcl_resource_raw t1
dcl_uav_raw u0
dcl_uav_structured_opc u1, 8
dcl_uav_typed_texture2d (uint,uint,uint,uint) u2
dcl_input vThreadID.xy
dcl_input vThreadIDInGroupFlattened
dcl_temps 3
dcl_indexableTemp x0[4], 4
dcl_indexableTemp x1[4], 4
dcl_tgsm_structured g0, 4, 64
dcl_thread_group 8, 8, 1
ld_structured r0.xyzw, vThreadID.x, l(0), t0.xyzw
ld_raw r1.xy, r0.x, t1.xyxx
add r2.xyzw, l(0.100000, 16777216.000000, 0.000000, 1.000000), l(0.700000, 1.000000, 0.000000, 3.000000)
loop
  uge r1.z, r1.x, l(4)
  breakc_nz r1.z
  mad_sat x0[r1.x + 0].xy, -|r0.xyxx|, cb0[r1.x + 0].zwzz, icb[r1.y + 0].xyxx
  iadd r1.x, r1.x, l(1)
  switch r1.y
    case l(0)
    case l(1)
    udiv r0.x, r0.y, r0.z, r1.x
    break
    default
    continuec_z r0.w
    mov x1[r1.y + 1].z, r0.x
    break
  endswitch
endloop
store_structured g0.x, vThreadIDInGroupFlattened.x, l(0), x0[r1.y + 0].y
sync_g_t
imm_atomic_iadd r0.x, g0, l(0, 0, 0, 0), x1[2].z
imm_atomic_alloc r0.y, u1
store_structured u1.xy, r0.y, l(0), r2.xyxx
atomic_umax u2, vThreadID.xyxx, r0.x
ftod r1.xyzw, r2.xyxy
dadd r1.xy, r1.xyxy, r1.zwzw
callc_nz r0.x, l0
store_raw u0.xyzw, l(0), r1.xyzw
ret
label l0
ibfe r1.z, l(4), r0.x, r0.y
ftoi r1.w, r0.z
ret
