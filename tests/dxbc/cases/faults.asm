// === a reversed range of resources
ps_5_1
dcl_resource_texture2d (float,float,float,float) T0[5:2], space=0 // SCL-3301 starts at register 5 and ends at 2
dcl_temps 1
ld r0.x, r0.xxxx, T0[3].xyzw

// === reversed ranges of the other classes
ps_5_1
dcl_sampler S0[1:0], mode_default, space=0 // SCL-3301 S0 is reversed
dcl_constantbuffer CB0[9:8][1], immediateIndexed, space=0 // SCL-3301 CB0 is reversed
dcl_uav_raw U0[2:1], space=0 // SCL-3301 U0 is reversed

// === an operand has its number of indices
ps_5_0
dcl_temps 1
mov r0[1].x, l(0) // SCL-3201 too many indices: here 'r' takes 1, but it has 2
mov r0.x, cb0.x // SCL-3201 too few

// === a control point phase has its own registers
hs_5_0
dcl_tessellator_domain domain_tri
hs_control_point_phase
dcl_output o0.x
mov o0[1][2].x, l(0) // SCL-3201 too many
mov o0.x, vocp[0][0].x // SCL-3206 cannot read 'vocp'

// === registers must be declared
ps_5_0
dcl_temps 1
mov r1.x, l(0) // warning SCL-3202 r1 is not declared; dcl_temps gives 1 register
mov r0.x, r1.x
mov r0.x, v3.x // SCL-3202 v3 is not
mov o0.x, l(0) // SCL-3202 o0 is not
mov r0.x, cb2[0].x // SCL-3202 cb2 is not
mov r0.x, x1[r7.x + 0].x // SCL-3202 x1 is not
mov r0.x, icb[0].x // SCL-3202 icb is not
mov oDepth, l(0) // SCL-3202 oDepth is not
sample r0.x, r0.xxxx, t0.xyzw, s1 // SCL-3202 t0 is not // SCL-3202 s1 is not
ld_indexable(texture2d)(float,float,float,float) r0.x, l(0), t1.xyzw // warning SCL-3202 t1 is not declared, and is taken for a texture2d
ld_raw_indexable(raw_buffer)(mixed,mixed,mixed,mixed) r0.x, l(0), t1.xxxx // SCL-3207 does not apply to t1
ld_structured_indexable(structured_buffer, stride=3)(mixed,mixed,mixed,mixed) r0.x, l(0), l(0), t2.xxxx // SCL-3202 t2 is not

// === each hull phase declares its own temporaries
hs_5_0
dcl_tessellator_domain domain_tri
hs_fork_phase
dcl_temps 1
mov r0.x, l(0)
hs_fork_phase
mov r0.x, l(0) // warning SCL-3202 r0 is not
hs_control_point_phase // SCL-3206 in this order

// === a label needs a phase
hs_5_0
hs_decls
ret
label l0 // SCL-3206 inside a phase

// === jumps and cases have their places
ps_5_0
break // SCL-3401 outside any loop
switch l(0)
  case l(0)
  continue // SCL-3401 outside any loop
  case l(0) // SCL-3404 already has a case 0
  default
  default // SCL-3404 already has its default
endswitch

// === an instruction runs past the end
ps_5_0
nop
tokens 0x05000036, 0x00100012 // SCL-3101 this mov runs past the end

// === an instruction has no length
ps_5_0
tokens 0x00000036, 0x0100003e // SCL-3101 has no length

// === unknown opcodes and register files
ps_5_0
tokens 0x010003ff // SCL-3102 opcode 1023
tokens 0x02000036, 0x00100012 // SCL-3103 this mov
tokens 0x03000036, 0x000ff000, 0x0000d000 // SCL-3104 unknown register file

// === an endif with no if
ps_5_0
loop
  endif // SCL-3402 belongs to no if

// === an if with no endif
ps_5_0
if_z l(0) // SCL-3403 has no endif
ret

// === operands must be of the right kind
vs_5_0
dcl_input v0.x
dcl_resource_texturecube (uint,uint,uint,uint) t0
dcl_sampler s0, mode_comparison
dcl_temps 1
mov v0.x, l(0) // SCL-3203 a register that can be written
mov r0.x, t0.x // SCL-3203 a value that can be read
ld r0.x, r0.xxxx, s0.xyzw // SCL-3203 ld needs a t register
mov r[r0.x + 0].x, l(0) // SCL-3204 cannot come from another register
ld r0.x, r0.xxxx, t0.xyzw // SCL-3207 texturecube
sample_c_lz r0.x, r0.xxxx, t0.xxxx, s0, l(0) // SCL-3207 of integers
discard_z r0.x // SCL-3206 a vertex shader cannot have discard
mov r0.x, vThreadID.x // SCL-3206 has no 'vThreadID'
dmov r0.yz, r0.xyzw // SCL-3208 .xy, .zw or .xyzw

// === a register lies inside its range
ps_5_1
dcl_resource_raw T0[2:4], space=0
dcl_temps 1
ld_raw r0.x, l(0), T0[5].xxxx // warning SCL-3209 ends at 4

// === a pixel shader has eight outputs
ps_5_0
dcl_output o8.x // SCL-3205 the last is o7

// === declarations must be sound
cs_5_0
dcl_uav_raw u0
dcl_uav_raw u0 // SCL-3302 u0 is declared twice
dcl_uav_structured u1, 6 // SCL-3303 multiple of four
dcl_thread_group 0, 1, 1 // SCL-3303 from 1 to 1024

// === a compute shader needs its group's size
cs_5_0 // SCL-3304 dcl_thread_group

// === a geometry shader takes no patches
gs_5_0
dcl_inputprimitive patch16 // SCL-3305 16 control points

// === a call needs its label
vs_5_0
call l1 // SCL-3202 no label l1

// === calls do not go round
vs_5_0
ret
label l0
call l1
ret
label l1
call l0 // SCL-3405 leads back

// === two resources do not share a binding
ps_5_1
dcl_resource_raw T0[128:128], space=0
dcl_sampler S0[0:0], mode_default, space=0 // SCL-3501 t128, space0 and s0, space0 both land on set 0, binding 128; part them with -fvk-s-shift
dcl_sampler S1[4294967290:4294967290], mode_default, space=0 // SCL-3502 does not fit

// === push constants do not overlap
#pragma liveshader --push-constants b0 0 0 16 --push-constants b1 0 8 16
ps_5_0
dcl_constantbuffer cb0[1], immediateIndexed
dcl_constantbuffer cb1[1], immediateIndexed // SCL-3501 share bytes

// === stream output stays inside its element
#pragma liveshader --stream-output 0 A 0 1 2 0
// Output signature:
// A 0 xy 0 NONE float xy
vs_5_0
dcl_output o0.xy // SCL-3503 which has 2

// === a hull phase has few instances
hs_5_0
hs_fork_phase
dcl_hs_fork_phase_instance_count 4000000000 // SCL-1002 instances

// === the assembler names each fault of syntax
// Input signature:
// A 0 xy 0 NONE real xy // SCL-3601 a format
vs_5_0
frobnicate r0.x // SCL-3602 'frobnicate' is not an instruction
mov r0.x l(0) // SCL-3601 expected ','
 ret // SCL-3601 an instruction, not the character U+00A0
mov r0.x, l(−1) // SCL-3601 not the character U+2212
mov r0.x, l(0), l(1) // SCL-3601 the end of the line
mov r0.k, l(0) // SCL-3601 components
mov r0.x, l(4294967296) // SCL-3601 a smaller number
ld_aoffimmi(8,0,0) r0.x, r0.x, t0.x // SCL-3601 from -8 to 7
