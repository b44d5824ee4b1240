#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_bfloat16 : require
#extension GL_EXT_maximal_reconvergence : require
#extension GL_EXT_buffer_reference : require
// flags: -S -g
// 1: ^ +OpCapability CooperativeMatrixKHR$
// 1: ^ +OpExecutionMode %main MaximallyReconvergesKHR$
// 1: = OpTypeFloat 16 BFloat16KHR$
// 1: = OpConstant %\w+ 0x1.8p\+0$
// 3: = OpTypeCooperativeMatrixKHR( %\w+){5}$
// 1: = OpCooperativeMatrixLoadKHR( %\w+){4} Aligned\S* \d+$
// 1: = OpCooperativeMatrixMulAddKHR( %\w+){4}( NoneKHR)?$
// 1: ^ +OpCooperativeMatrixStoreKHR( %\w+){4}( None)?$
layout(local_size_x = 32) in;
layout(buffer_reference) buffer Weights { bfloat16_t values[]; };
layout(binding = 0) buffer Data { Weights weights; float sums[]; };
void main() [[maximally_reconverges]]
{
    coopmat<bfloat16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseA> a;
    coopMatLoad(a, weights.values, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
    coopMatStore(coopMatMulAdd(a, coopmat<bfloat16_t, gl_ScopeSubgroup, 16, 16, gl_MatrixUseB>(1.5),
                               coopmat<float, gl_ScopeSubgroup, 16, 16, gl_MatrixUseAccumulator>(0)),
                 sums, 0, 16, gl_CooperativeMatrixLayoutRowMajor);
}
