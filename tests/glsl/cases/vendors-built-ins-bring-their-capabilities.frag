#version 450
// flags: -S
// 1: OpCapability FragmentFullyCoveredEXT
// 1: OpCapability ShaderSMBuiltinsNV
// 1: OpCapability CoreBuiltinsARM
// 1: BuiltIn BaryCoord(KHR|NV)
// 1: OpGroupNonUniformUMax .* PartitionedInclusiveScan(NV|EXT)
#extension GL_NV_conservative_raster_underestimation : require
#extension GL_NV_fragment_shader_barycentric : require
#extension GL_NV_shader_sm_builtins : require
#extension GL_NV_shader_subgroup_partitioned : require
#extension GL_ARM_shader_core_builtins : require
layout(location = 0) pervertexNV in float corners[];
layout(location = 0) out vec4 color;
void main()
{
    uint most = subgroupPartitionedInclusiveMaxNV(gl_SMIDNV, subgroupPartitionNV(gl_CoreIDARM));
    color = vec4(gl_FragFullyCoveredNV, most, gl_BaryCoordNV.x, corners[2]);
}
