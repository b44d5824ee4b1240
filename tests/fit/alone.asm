// The vertex shader of the cases that have "+alone" in their names.
// Input signature:
// SV_VertexID 0 x 0 VERTID uint x
// Output signature:
// TEXCOORD 0 xy 0 NONE float xy
// SV_Position 0 xyzw 1 POS float xyzw
vs_4_0
dcl_constantbuffer cb0[2048], dynamicIndexed
dcl_input_sgv v0.x, vertex_id
dcl_output o0.xy
dcl_output_siv o1.xyzw, position
dcl_temps 1
imul null, r0.x, v0.x, l(33)
mov o0.xy, cb0[r0.x + 0].xyxx
mov o1.xyzw, cb0[r0.x + 32].xyzw
ret
