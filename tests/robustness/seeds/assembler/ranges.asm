vs_5_1
dcl_globalFlags refactoringAllowed
dcl_constantbuffer CB0[1:2][4], immediateIndexed, space=1
dcl_sampler S0[0:0], mode_default, space=0
dcl_resource_texture2d (float,float,float,float) T0[3:*], space=2
dcl_input v0.xyzw
dcl_input v1.xyzw
dcl_input_sgv v2.x, vertex_id
dcl_output_siv o0.xyzw, position
dcl_output o1.xy
dcl_output o1.zw
dcl_output_siv o2.xy, clip_distance
dcl_temps 2
dcl_indexrange v0.xyzw 2
and r0.x, v2.x, l(1)
sample_l r1.xyzw, v[r0.x + 0].xyxx, T0[r0.x + 3].xyzw, S0[0], l(0.000000)
dp4 o0.x, r1.xyzw, CB0[2][1].xyzw
mov o0.yzw, v0.yyzw
mov o1.xyzw, r1.wzyx
mul o2.xy, v1.xyxx, CB0[r0.x + 1][0].xyxx
ret
