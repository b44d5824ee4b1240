// Raises mountains: a 1024 by 1024 height map that tiles, from nine octaves of ridged value noise.
// Each octave is weighted by the one before, so that valleys stay smooth and ridges grow rough.
cs_5_0
dcl_globalFlags refactoringAllowed
dcl_uav_raw u0
dcl_input vThreadID.x
dcl_temps 5
dcl_thread_group 64, 1, 1
// r0.xy: the place, in cells of this octave; r0.z: cells across, less one; r0.w: the octave
ubfe r0.xy, l(10, 10, 0, 0), l(0, 10, 0, 0), vThreadID.xxxx
utof r0.xy, r0.xyxx
mul r0.xy, r0.xyxx, l(0.0078125, 0.0078125, 0.0, 0.0)
mov r0.zw, l(0, 0, 7, 0)
// r1.x: the height; r1.y: the amplitude; r1.z: the weight
mov r1.xyz, l(0.0, 0.6, 1.0, 0.0)
loop
  uge r1.w, r0.w, l(9)
  breakc_nz r1.w
  // Hash the four corners of the cell.
  ftou r2.xy, r0.xyxx
  iadd r3.xyzw, r2.yyyy, l(0, 0, 1, 1)
  iadd r2.xyzw, r2.xxxx, l(0, 1, 0, 1)
  and r2.xyzw, r2.xyzw, r0.zzzz
  and r3.xyzw, r3.xyzw, r0.zzzz
  imad r2.xyzw, r3.xyzw, l(8191, 8191, 8191, 8191), r2.xyzw
  imad r2.xyzw, r0.wwww, l(1000003, 1000003, 1000003, 1000003), r2.xyzw
  imul null, r2.xyzw, r2.xyzw, l(0x2c1b3c6d, 0x2c1b3c6d, 0x2c1b3c6d, 0x2c1b3c6d)
  ushr r3.xyzw, r2.xyzw, l(15, 15, 15, 15)
  xor r2.xyzw, r2.xyzw, r3.xyzw
  imul null, r2.xyzw, r2.xyzw, l(0x297a2d39, 0x297a2d39, 0x297a2d39, 0x297a2d39)
  ushr r2.xyzw, r2.xyzw, l(16, 16, 16, 16)
  utof r2.xyzw, r2.xyzw
  // Blend them smoothly.
  frc r3.xy, r0.xyxx
  mad r4.xy, r3.xyxx, l(-2.0, -2.0, 0.0, 0.0), l(3.0, 3.0, 0.0, 0.0)
  mul r3.xy, r3.xyxx, r3.xyxx
  mul r3.xy, r3.xyxx, r4.xyxx
  add r2.zw, r2.zzzw, -r2.xxxy
  mad r2.xy, r2.zwzz, r3.yyyy, r2.xyxx
  add r2.y, r2.y, -r2.x
  mad r2.x, r2.y, r3.x, r2.x
  // Fold the noise into a ridge.
  mad r2.x, r2.x, l(0.00003051758), l(-1.0)
  add r2.x, l(1.0), -|r2.x|
  mul r2.x, r2.x, r2.x
  mul r2.x, r2.x, r1.z
  mad r1.x, r2.x, r1.y, r1.x
  mad_sat r1.z, r2.x, l(1.6), l(0.15)
  mul r1.y, r1.y, l(0.5)
  mad r0.xy, r0.xyxx, l(2.0, 2.0, 0.0, 0.0), l(0.37, 0.61, 0.0, 0.0)
  imad r0.z, r0.z, l(2), l(1)
  iadd r0.w, r0.w, l(1)
endloop
ishl r0.x, vThreadID.x, l(2)
store_raw u0.x, r0.x, r1.x
ret
