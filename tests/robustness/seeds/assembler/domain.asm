ds_5_0
dcl_input_control_point_count 4
dcl_tessellator_domain domain_quad
dcl_input vDomain.xy
dcl_input vicp[4][0].xyzw
dcl_input_siv vpc0.x, finalQuadUeq0EdgeTessFactor
dcl_input vpc6.xyz
dcl_output_siv o0.xyzw, position
dcl_temps 1
mad r0.xyzw, vDomain.xxxx, vicp[1][0].xyzw, vicp[0][0].xyzw
mad o0.xyzw, vpc6.xyzx, vpc0.xxxx, r0.xyzw
ret
