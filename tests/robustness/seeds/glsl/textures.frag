#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_samplerless_texture_functions : require
layout(early_fragment_tests) in;
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform sampler2DArrayShadow shadows;
layout(binding = 2) uniform texture2D layers[];
layout(binding = 3) uniform sampler linear;
layout(binding = 4) uniform sampler2DMS samples;
layout(binding = 5) uniform samplerBuffer texels;
layout(binding = 6, rgba8) uniform writeonly image3D volume;
layout(binding = 7, input_attachment_index = 0) uniform subpassInput below;
layout(location = 0) in Varyings { centroid vec2 uv; flat int index; mat2 turn; } inputs;
layout(location = 5, component = 1) sample in vec3 normal;
layout(location = 0, index = 0) out vec4 color;

vec4 fetch(sampler2D source, const vec2 at) { return textureLodOffset(source, at, 1.0, ivec2(1, -1)); }

void main()
{
    vec2 uv = inputs.turn * inputs.uv;
    color = fetch(albedo, uv) + texture(sampler2D(layers[nonuniformEXT(inputs.index)], linear), uv, 0.5);
    color += textureGatherOffset(albedo, uv, ivec2(inputs.index), 2) * textureProj(albedo, normal);
    color.a *= textureGrad(shadows, vec4(uv, 1, 0.5), dFdx(uv), dFdyFine(uv));
    color += texelFetch(samples, textureSize(layers[0], 0), gl_SampleID) + texelFetch(texels, 3);
    color.xyz += interpolateAtOffset(normal, textureQueryLod(albedo, uv)) + subpassLoad(below).rgb;
    if (color.a < 0.1)
        discard;
    else if (!gl_FrontFacing)
        demote;
    imageStore(volume, ivec3(gl_FragCoord.xyz), clamp(color, 0.0, 1.0));
    gl_SampleMask[0] = gl_SampleMaskIn[0] >> 1;
    gl_FragDepth = smoothstep(0.0, 1.0, color.x);
}
