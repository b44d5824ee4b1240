// decompile:
// flags: -S --feature=shaderDenormFlushToZeroFloat32
// has: OpAtomicSMin
// has: OpAtomicUMax
// has: Coherent
cs_5_0
dcl_uav_raw_glc u0
dcl_thread_group 1, 1, 1
atomic_imin u0, l(0), l(-6)
atomic_umax u0, l(4), l(-6)
ret
