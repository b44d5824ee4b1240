// With maintenance5 a point has the size 1 anyway, and writing it costs an export.
// flags: -S
// 1: BuiltIn PointSize
// flags: -S --feature=maintenance5
// 0: BuiltIn PointSize
vs_4_0
dcl_input v0.xyzw
dcl_output_siv o0.xyzw, position
mov o0.xyzw, v0.xyzw
ret
