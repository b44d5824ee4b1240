// Lines with two different factors, and no phase for the control points.
// Patch Constant signature:
// SV_TessFactor 0 x 0 LINEDEN float x
// SV_TessFactor 1 x 1 LINEDET float x
// Input signature:
// POSITION 0 xyz 0 NONE float xyz
// Output signature:
// POSITION 0 xyz 0 NONE float xyz
hs_5_0
hs_decls
dcl_input_control_point_count 2
dcl_output_control_point_count 2
dcl_tessellator_domain domain_isoline
dcl_tessellator_partitioning partitioning_integer
dcl_tessellator_output_primitive output_line
hs_fork_phase
dcl_output_siv o0.x, finalLineDensityTessFactor
dcl_output_siv o1.x, finalLineDetailTessFactor
mov o0.x, l(2.0)
mov o1.x, l(5.0)
ret
