// One point for each instance, from the buffer that the compute pass filled.
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SV_InstanceID            0   x           0   INSTID    uint   x
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// SPARK                    0   xyzw        0     NONE   float   xyzw
//
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_resource_structured t5, 16
dcl_input_sgv v0.x, instance_id
dcl_output o0.xyzw
ld_structured_indexable(structured_buffer, stride=16)(mixed,mixed,mixed,mixed) o0.xyzw, v0.x, l(0), t5.xyzw
ret
