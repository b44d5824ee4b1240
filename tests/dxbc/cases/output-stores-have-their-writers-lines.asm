// With -g the store to an output has the line of the instruction that wrote it, and not the ret's.
// These moves make no other code.
// flags: -g -S
// 1: OpLine %[0-9]+ 11 1$
// 1: OpLine %[0-9]+ 12 1$
// 1: OpLine %[0-9]+ 13 1$
ps_5_0
dcl_output o0.xyzw
dcl_output o1.xyzw
dcl_output oDepth
mov o1.xyzw, l(1.0, 2.0, 3.0, 4.0)
mov oDepth, l(0.5)
mov o0.xyzw, l(5.0, 6.0, 7.0, 8.0)
ret
