// With -g each copy of a fork phase points at the lines that it came from, and so do its stores.
// flags: -g -S
// 4: OpLine %[0-9]+ 22 1$
// 3: = Op[F]Mul
// 2: OpLine %[0-9]+ 27 1$
// 1: Op[C]ontrolBarrier
hs_5_0
dcl_input_control_point_count 3
dcl_output_control_point_count 3
dcl_tessellator_domain domain_tri
hs_fork_phase
dcl_hs_fork_phase_instance_count 3
dcl_input vForkInstanceID
dcl_input vicp[3][0].x
dcl_output_siv o0.x, finalTriUeq0EdgeTessFactor
dcl_output_siv o1.x, finalTriVeq0EdgeTessFactor
dcl_output_siv o2.x, finalTriWeq0EdgeTessFactor
dcl_temps 1
dcl_indexrange o0.x 3
mov r0.x, vForkInstanceID.x
rsq r0.y, vicp[r0.x + 0][0].x
mul o[r0.x + 0].x, r0.y, l(2.0)
ret
hs_fork_phase
dcl_input vicp[3][0].x
dcl_output_siv o3.x, finalTriInsideTessFactor
add o3.x, vicp[0][0].x, l(1.0)
ret
