// decompile:
// has: precise vec4 .* \+
// flags: -S --feature=shaderDenormFlushToZeroFloat32
// has: (?s)NoContraction.*NoContraction
// has: Invariant
// The sum is marked, and GLSL spreads that to the product.
vs_5_0
dcl_globalFlags refactoringAllowed
dcl_input v0.xyzw
dcl_input v1.xyzw
dcl_output_siv o0.xyzw, position
mad [precise] o0.xyzw, v0.xyzw, v1.xyzw, v0.wzyx
ret
