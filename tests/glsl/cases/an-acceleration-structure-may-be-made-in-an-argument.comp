#version 460
// flags: -S
// 1: OpConvertUToAccelerationStructureKHR
// 2: OpRayQueryInitializeKHR
#extension GL_EXT_ray_query : require
layout(binding = 0) buffer Data { uvec2 address; uint hits; };
layout(binding = 1) uniform accelerationStructureEXT bound;
bool blocked(accelerationStructureEXT scene)
{
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 255, vec3(0), 0.0, vec3(1), 9.0);
    return rayQueryProceedEXT(query);
}
uint count(accelerationStructureEXT scene) { return uint(blocked(scene)); }
void main() { hits = count(accelerationStructureEXT(address)) + count(bound); }
