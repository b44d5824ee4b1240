// Denormal modes are asked for only where the device has them.
// flags: -S
// 0: Denorm
// flags: -S --feature=shaderDenormFlushToZeroFloat32 --feature=shaderDenormPreserveFloat64
// 1: OpExecutionMode .* DenormFlushToZero 32
// 1: OpExecutionMode .* DenormPreserve 64
// flags: -S --feature=shaderSignedZeroInfNanPreserveFloat32
// 1: OpExecutionMode .* SignedZeroInfNanPreserve 32
cs_5_0
dcl_uav_raw u0
dcl_temps 1
dcl_thread_group 1, 1, 1
ld_raw r0.xyzw, l(0), u0.xyzw
dadd r0.xy, r0.xyxy, r0.zwzw
store_raw u0.xy, l(0), r0.xyxx
ret
