// A geometry shader may write 1,024 components: 113 vertices of eight and a point size.
// flags: --feature=shaderTessellationAndGeometryPointSize -S
// 1: BuiltIn [P]ointSize
// 1: [O]utputVertices 113
gs_5_0
dcl_input v[1][0].xyzw
dcl_inputprimitive point
dcl_outputtopology pointlist
dcl_output_siv o0.xyzw, position
dcl_output o1.xyzw
dcl_maxout 113
mov o0.xyzw, v[0][0].xyzw
mov o1.xyzw, v[0][0].xyzw
emit
ret
