// A row whose semantic is NAME or NO is neither fxc's heading nor its remark that there are no rows.
// flags: -S
// 1: %NAME0 = OpVariable %_ptr_Input_uint
// 1: %NO0 = OpVariable %_ptr_Input_int
//
// Input signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// NAME                     0   x           0     NONE    uint
// NO                       0   x           1     NONE     int
//
// Output signature:
//
// Name                 Index   Mask Register SysValue  Format   Used
// -------------------- ----- ------ -------- -------- ------- ------
// no Output
vs_5_0
ret
