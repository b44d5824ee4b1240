// The sum is marked, and GLSL spreads that to the product.
// glsl: precise vec4 .* \* .* \+
// back: NoContraction.*NoContraction
// back: Invariant
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_input v0.xyzw
dcl_input v1.xyzw
dcl_output_siv o0.xyzw, position
mad [precise] o0.xyzw, v0.xyzw, v1.xyzw, v0.wzyx
ret
