#version 450
#extension GL_KHR_cooperative_matrix : require
#extension GL_EXT_bfloat16 : require
#define MATRIX(rows, columns, use) coopmat<float, gl_ScopeSubgroup, rows, columns, gl_MatrixUse##use>
layout(binding = 0) readonly buffer Data { float values[]; };
shared MATRIX(8, 8, A) everyones; // SCL-2303 cannot be a coopmat<float, 8x8, A>
coopmat<bool, gl_ScopeSubgroup, 8, 8, 0> truths; // SCL-2303 cannot hold a bool
coopmat<float, gl_ScopeSubgroup, 8, 8, 3> unused; // SCL-2303 use cannot be 3
void main()
{
    MATRIX(8, 4, A) a;
    MATRIX(8, 8, B) b;
    MATRIX(8, 8, Accumulator) c;
    float local[64];
    coopMatMulAdd(a, b, c); // SCL-2213 MxK, KxN and MxN
    coopMatMulAdd(b, a, c); // SCL-2213 in that order
    coopMatLoad(a, local, 0, 8, 0); // SCL-2213 in a buffer or in shared memory
    coopMatStore(a, values, 0, 8, 0); // SCL-2205 readonly
    c = c + b; // SCL-2203 cannot take
    c == c; // SCL-2203 cannot take
    c = MATRIX(8, 8, Accumulator)(a); // SCL-2214 cannot be made from
    bfloat16_t(1) + bf16vec2(2); // SCL-2203 cannot take a bfloat16_t and a bf16vec2
}
