// decompile:
// has: gl_in\[.*\]\.gl_ClipDistance\[1\]
// has: float gl_ClipDistance\[2\];
// flags: -S --feature=shaderDenormFlushToZeroFloat32
// has: (?s)SpacingEqual.*VertexOrderCw
// has: Invariant
//
// Input signature:
// SV_Position 0 xyzw 0 POS float xyzw
// SV_ClipDistance 0 xy 1 CLIPDST float xy
//
// Output signature:
// SV_Position 0 xyzw 0 POS float xyzw
// SV_ClipDistance 0 xy 1 CLIPDST float xy
//
hs_5_0
hs_decls
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_triangle_cw
hs_fork_phase
dcl_output_siv o0.x, finalTriInsideTessFactor
mov o0.x, l(2.000000)
ret
