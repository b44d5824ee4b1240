// What no driver here can show is at least declared rightly.
// flags: -S
// 1: OpExecutionMode .* EarlyFragmentTests
// 1: OpExecutionMode .* StencilRefReplacingEXT
// 1: BuiltIn FullyCoveredEXT
// 1: OpDecorate %v1 NoPerspective
// 1: OpDecorate %v1 Centroid
// 1: OpDecorate %v2 Sample
// 1: OpKill
// flags: -S --feature=shaderDemoteToHelperInvocation
// 1: OpDemoteToHelperInvocation
// 0: OpKill
ps_5_0
dcl_globalFlags forceEarlyDepthStencil
dcl_input_ps linear noperspective centroid v1.x
dcl_input_ps linear sample v2.x
dcl_input vInnerCoverage
dcl_output oStencilRef
discard_z v1.x
iadd oStencilRef, vInnerCoverage, v2.x
ret
