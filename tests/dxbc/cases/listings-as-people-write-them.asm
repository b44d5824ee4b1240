// Semicolons, a line that Microsoft's disassembler adds, and a precision on either side of a bar.
// flags: --disassemble
// 2: ^add r0.y \{min16f\}, -\|r0.x \{min16f\}\|, r0.x \{min16f\}$
// 1: ^mov o0.zw, r0.xyzw$
// 1: ^mov o0.xy, r0.zwww$
// 1: ^ret
// 0: undecipherable
ps_5_0
undecipherable custom data
dcl_globalFlags refactoringAllowed | enableMinimumPrecision
dcl_output o0.xyzw;
dcl_temps 1
add r0.y {min16f}, -|r0.x {min16f}|, r0.x {min16f}
add r0.y {min16f}, -|r0.x| {min16f}, r0.x {min16f} ; // a remark
mov o0.zw, r0.zw
mov o0.xy, r0.zw;
ret;
