// v1 is half written, as integers; v2 not at all; and of two distances only the first.
// flags: --previous-outputs=v0.xyzw:position@0,v1.xy:uint@1,v3.x:clip@0,v4.x:float@4 --print-ir
// 1: input \*u32x2 = variable "v1" .*flat
// 1: input \*\[1 f32\] = variable
// 2: input .* = variable
// flags: --previous-outputs= --print-ir
// 0: input .* = variable
ps_5_0
dcl_input_ps linear v1.xyzw
dcl_input_ps linear v2.xyzw
dcl_input_ps_siv linear v3.xy, clip_distance
dcl_output o0.xyzw
mad o0.xyzw, v1.xyzw, v3.xyxy, v2.xyzw
ret
