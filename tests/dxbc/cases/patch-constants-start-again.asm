// With no location left after the control points, patch constants are numbered apart.
// flags: -S
// 1: %vpc4 [L]ocation 0$
// 1: %vpc13 [L]ocation 1$
hs_5_0
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
hs_control_point_phase
dcl_output o31.xyzw
mov o31.xyzw, l(1.0, 1.0, 1.0, 1.0)
ret
hs_fork_phase
dcl_output_siv o0.x, finalTriInsideTessFactor
dcl_output o4.xyzw
dcl_output o13.xyzw
mov o4.xyzw, l(1.0, 1.0, 1.0, 1.0)
mov o13.xyzw, l(1.0, 1.0, 1.0, 1.0)
ret
