// It is written for triangles, and is given lines.
// Input signature:
// SV_Position 0 xyzw 0 POS float xyzw
// COLOR 0 xyz 1 NONE float xyz
// Output signature:
// SV_Position 0 xyzw 0 POS float xyzw
// COLOR 0 xyz 1 NONE float xyz
// INDEX 0 x 2 NONE uint x
gs_4_0
dcl_input_siv v[3][0].xyzw, position
dcl_input v[3][1].xyz
dcl_input vPrim
dcl_inputprimitive triangle
dcl_outputtopology pointlist
dcl_output_siv o0.xyzw, position
dcl_output o1.xyz
dcl_output o2.x
dcl_maxout 2
mov o0.xyzw, v[0][0].xyzw
mov o1.xyz, v[1][1].zyxz
mov o2.x, vPrim
emit
mov o0.xyzw, v[1][0].xyzw
add o1.xyz, v[0][1].xyzx, v[2][1].xyzx
iadd o2.x, vPrim, l(100)
emit
ret
