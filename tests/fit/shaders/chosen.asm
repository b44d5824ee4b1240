// DXVK 3 makes one array of textures that a switch chooses among.
// Input signature:
// SV_Position 0 xyzw 0 POS float xy
// TEXCOORD 0 xy 1 NONE float xy
// Output signature:
// SV_Target 0 xyzw 0 TARGET float xyzw
ps_5_0
dcl_globalFlags refactoringAllowed
dcl_sampler s2, mode_default
dcl_resource_texture2d (float,float,float,float) t4
dcl_resource_texture2d (float,float,float,float) t5
dcl_resource_texture2d (float,float,float,float) t6
dcl_resource_texture2d (float,float,float,float) t7
dcl_input_ps_siv linear noperspective v0.xy, position
dcl_input_ps linear v1.xy
dcl_output o0.xyzw
dcl_temps 2
ftou r0.x, v0.x
switch r0.x
case l(0)
sample_l r1.xyzw, v1.xyxx, t4.xyzw, s2, l(0.0)
break
case l(1)
sample_l r1.xyzw, v1.xyxx, t5.xyzw, s2, l(0.0)
break
case l(2)
sample_l r1.xyzw, v1.xyxx, t6.xyzw, s2, l(0.0)
break
case l(3)
sample_l r1.xyzw, v1.xyxx, t7.xyzw, s2, l(0.0)
break
default
mov r1.xyzw, l(0, 0, 0, 0)
break
endswitch
mov o0.xyzw, r1.xyzw
ret
