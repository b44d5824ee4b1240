// The set is the space, and each class of register has its own run of bindings. Flags move them.
// flags: -S
// 1: OpDecorate %t3_space1 DescriptorSet 1
// 1: OpDecorate %t3_space1 Binding 3$
// 1: OpDecorate %s2 Binding 130
// 1: OpDecorate %cb1(_0)? Binding 257
// 1: OpDecorate %u4(_0)? Binding 388
// 1: OpDecorate %u4_counter(_0)? Binding 516
// 1: OpTypeRuntimeArray %[0-9]+$
// flags: -S -fvk-t-shift 20 1 -fvk-t-shift 40 0 -fvk-s-shift 10 all --counter-shift 30 0
// 1: OpDecorate %t3_space1 Binding 23
// 1: OpDecorate %s2 Binding 12$
// 1: OpDecorate %u4_counter(_0)? Binding 34
// flags: -S -fvk-t-shift 20 1 -fvk-t-shift 40 all -fvk-s-shift 10 all -fvk-s-shift 60 0
// 1: OpDecorate %t3_space1 Binding 43
// 1: OpDecorate %s2 Binding 62
// flags: -S -fvk-bind-register s2 0 5 0 -fvk-bind-register s2 0 6 0 -fvk-bind-register t2 0 7 0
// 1: OpDecorate %s2 Binding 6$
// flags: -S --stage-binding-stride=1000
// 1: OpDecorate %s2 Binding 4130
// flags: -S --bind-buffer u4 0 7 2 -fvk-bind-register u4 0 8 2 --bind-buffer t3 1 9 0 --bind-counter u4 0 6 2
// 1: OpDecorate %u4(_0)? Binding 7
// 1: OpDecorate %u4(_0)? DescriptorSet 2
// 1: OpDecorate %u4_counter(_0)? Binding 6
// 1: OpDecorate %t3_space1 Binding 3$
// flags: --disassemble
// 1: ^dcl_resource_texture2d \(float,float,float,float\) T0\[3:\*\], space=1$
// 1: ^sample o0.xyzw, v0.xyxx, T0\[r0.x \+ 3\].xyzw \{nonuniform\}, S0\[2\]$
ps_5_1
dcl_constantbuffer CB0[1:2][1], immediateIndexed, space=0
dcl_sampler S0[2:2], mode_default, space=0
dcl_resource_texture2d (float,float,float,float) T0[3:*], space=1
dcl_uav_structured U0[4:4], 4, space=0
dcl_input_ps linear v0.xy
dcl_output o0.xyzw
dcl_temps 1
imm_atomic_alloc r0.x, U0[4]
sample o0.xyzw, v0.xyxx, T0[r0.x + 3].xyzw {nonuniform}, S0[2]
ret
