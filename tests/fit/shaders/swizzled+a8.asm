// Where Vulkan has no A8 format, alpha goes to red.
// Input signature:
// COLOR 0 xyzw 0 NONE float xyzw
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
ps_4_0
dcl_input_ps linear v0.xyzw
dcl_output o0.xyzw
mul o0.xyzw, v0.xyzw, l(0.125, 0.25, 0.5, 1.0)
ret
