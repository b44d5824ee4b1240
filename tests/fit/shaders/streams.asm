// Two streams, whose registers mean different things. DXVK 2 draws both, so the second is out of sight.
// Input signature:
// COLOR 0 xyzw 0 NONE float xyzw
// Output signature:
// m0:SV_Position 0 xyzw 0 POS float xyzw
// m0:COLOR 0 xy 1 NONE float xy
// m1:WEIGHT 0 xyz 0 NONE float xyz
// m1:SIZE 0 w 0 NONE float w
gs_5_0
dcl_input v[1][0].xyzw
dcl_inputprimitive point
dcl_stream m0
dcl_outputtopology pointlist
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
dcl_stream m1
dcl_outputtopology pointlist
dcl_output o0.xyz
dcl_output o0.w
dcl_maxout 2
mov o0.xyzw, v[0][0].xyzw
mov o1.xy, v[0][0].wzww
emit_stream m0
add o0.xyzw, v[0][0].yzwx, l(1.0, 2.0, -3.0, 4.0)
emit_stream m1
ret
