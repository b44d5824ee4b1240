// decompile:
// has: saturate\(
// has: nmax\(.*0\.7\)
// flags: -S --feature=shaderDenormFlushToZeroFloat32
// has: NClamp
// has: NMax
// has: DenormFlushToZero 32
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
ld_raw r0.xy, l(0), u0.xyxx
sqrt r0.xy, r0.xyxx
mov_sat r0.x, r0.x
max r0.y, r0.y, l(0.700000)
store_raw u0.xy, l(8), r0.xyxx
ret
