// Only on a device with 16 input locations does v16 move, to the first that is not read.
// flags: -S
// 1: %v16 [L]ocation 16$
// flags: --limit=maxGeometryInputComponents=64 -S
// 1: %v0 [L]ocation 0$
// 1: %v16 [L]ocation 1$
// 0: %v1 [L]ocation
// flags: --exchange-outputs=16:1 -S
// 1: %o1 [L]ocation 16$
gs_5_0
dcl_input v[1][0].xyzw
dcl_input v[1][1].xyzw
dcl_input v[1][16].xyzw
dcl_inputprimitive point
dcl_outputtopology pointlist
dcl_output o1.xyzw
dcl_maxout 1
add o1.xyzw, v[0][0].xyzw, v[0][16].xyzw
emit
ret
