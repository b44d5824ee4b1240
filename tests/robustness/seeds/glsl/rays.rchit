#version 460
#extension GL_EXT_ray_tracing : require
#extension GL_EXT_ray_query : require
layout(binding = 0) uniform accelerationStructureEXT scene;
layout(location = 0) rayPayloadInEXT vec4 result;
layout(location = 1) rayPayloadEXT bool shadowed;
layout(location = 2) callableDataEXT vec3 light;
layout(shaderRecordEXT) buffer Record { float reach; };
hitAttributeEXT vec2 weights;

void main()
{
    vec3 origin = gl_ObjectToWorldEXT * vec4(weights, gl_HitTEXT, 1);
    executeCallableEXT(0, 2);
    traceRayEXT(scene, gl_RayFlagsOpaqueEXT, 255, 0, 0, 1, origin, 0.01, light, reach, 1);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, scene, 0, 255, origin, 0.0, gl_WorldRayDirectionEXT, reach);
    while (rayQueryProceedEXT(query))
        rayQueryConfirmIntersectionEXT(query);
    result = vec4(shadowed ? 0.0 : rayQueryGetIntersectionTEXT(query, true));
}
