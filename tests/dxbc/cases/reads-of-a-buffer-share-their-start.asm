// === A start that is made in the first block serves the whole function
// flags: -S
// 1: OpAccessChain \S+ %cb0\S* %uint_0$
// 4: OpAccessChain
// flags: -S -O0
// 3: OpAccessChain \S+ %cb0\S* %uint_0 %uint_\d$
ps_5_0
dcl_constantbuffer cb0[3], immediateIndexed
dcl_output o0.xyzw
if_nz cb0[0].x
  mov o0.xyzw, cb0[1].xyzw
else
  mov o0.xyzw, cb0[2].xyzw
endif
ret
// === One that is made in a branch serves that block alone
// flags: -S
// 2: OpAccessChain \S+ %u0\S* %uint_0$
// 6: OpAccessChain
cs_5_0
dcl_uav_structured u0, 8
dcl_input vThreadID.x
dcl_thread_group 1, 1, 1
if_nz vThreadID.x
  store_structured u0.xy, l(1), l(0), l(1, 2, 0, 0)
endif
store_structured u0.xy, l(0), l(0), l(3, 4, 0, 0)
ret
// === Each function has its own
// flags: -S
// 2: OpAccessChain \S+ %cb0\S* %uint_0$
ps_5_0
dcl_constantbuffer cb0[2], immediateIndexed
dcl_output o0.xyzw
mov o0.xy, cb0[0].xyxx
call l0
ret
label l0
mov o0.zw, cb0[1].zzzw
ret
