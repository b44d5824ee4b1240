// Patch constants take the locations after the last control-point register.
// flags: -S
// 1: OpDecorate %o2 Location 2
// 1: OpDecorate %vpc1 Location 4
// 1: OpDecorate %vpc1 Component 2
// 1: OpDecorate %vpc1 Patch
// 1: OpExecutionMode .* SpacingFractionalEven
// 1: OpExecutionMode .* VertexOrderCcw
hs_5_0
dcl_input_control_point_count 3
dcl_output_control_point_count 1
dcl_tessellator_domain domain_quad
dcl_tessellator_partitioning partitioning_fractional_even
dcl_tessellator_output_primitive output_triangle_ccw
hs_control_point_phase
dcl_output o2.xy
mov o2.xy, l(1.0, 2.0, 0, 0)
ret
hs_join_phase
dcl_output o1.zw
mov o1.zw, l(0, 0, 3.0, 4.0)
ret
