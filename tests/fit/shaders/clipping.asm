// Built-ins that share a register with other outputs, and with each other.
// Input signature:
// POSITION 0 xyzw 0 NONE float xyzw
// BLENDINDICES 0 xyz 1 NONE uint xy
// SV_VertexID 0 x 2 VERTID uint x
// SV_InstanceID 0 x 3 INSTID uint x
// Output signature:
// TEXCOORD 0 xy 0 NONE float xy
// TEXCOORD 1 z 0 NONE float z
// SV_Position 0 xyzw 1 POS float xyzw
// SV_ClipDistance 0 xy 2 CLIPDST float xy
// SV_CullDistance 0 z 2 CULLDST float z
// INDEX 0 xyzw 3 NONE uint xyzw
vs_4_0
dcl_input v0.xyzw
dcl_input v1.xy
dcl_input_sgv v2.x, vertex_id
dcl_input_sgv v3.x, instance_id
dcl_output o0.xy
dcl_output o0.z
dcl_output_siv o1.xyzw, position
dcl_output_siv o2.xy, clip_distance
dcl_output_siv o2.z, cull_distance
dcl_output o3.xyzw
mov o0.xy, v0.wzww
mov o0.z, v0.x
mad o1.xyz, v0.xyzx, l(1.5, 1.5, 0.5, 0), l(-0.75, -0.75, 0, 0)
mov o1.w, l(1.0)
add o2.xy, v0.xyxx, l(-0.25, -0.125, 0, 0)
mov o2.z, v0.z
mov o3.xy, v1.xyxx
mov o3.z, v2.x
mov o3.w, v3.x
ret
