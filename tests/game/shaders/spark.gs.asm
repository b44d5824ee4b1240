// Makes a diamond of each point.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SPARK                    0   xyzw        0     NONE   float   xyzw
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_Position              0   xyzw        0      POS   float   xyzw
// TEXCOORD                 0   xy          1     NONE   float   xy
//
gs_5_0
dcl_globalFlags refactoringAllowed
dcl_input v[1][0].xyzw
dcl_inputprimitive point
dcl_stream m0
dcl_outputtopology trianglestrip
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
dcl_maxout 4
mad o0.xy, v[0][0].wwww, l(-0.003125, 0.000000, 0.000000, 0.000000), v[0][0].xyxx
mov o0.z, v[0][0].z
mov o0.w, l(1.000000)
mov o1.xy, l(-1.000000, 0.000000, 0, 0)
emit_stream m0
mad o0.xy, v[0][0].wwww, l(0.000000, 0.005000, 0.000000, 0.000000), v[0][0].xyxx
mov o0.z, v[0][0].z
mov o0.w, l(1.000000)
mov o1.xy, l(0.000000, 1.000000, 0, 0)
emit_stream m0
mad o0.xy, v[0][0].wwww, l(0.000000, -0.005000, 0.000000, 0.000000), v[0][0].xyxx
mov o0.z, v[0][0].z
mov o0.w, l(1.000000)
mov o1.xy, l(0.000000, -1.000000, 0, 0)
emit_stream m0
mad o0.xy, v[0][0].wwww, l(0.003125, 0.000000, 0.000000, 0.000000), v[0][0].xyxx
mov o0.z, v[0][0].z
mov o0.w, l(1.000000)
mov o1.xy, l(1.000000, 0.000000, 0, 0)
emit_stream m0
ret
