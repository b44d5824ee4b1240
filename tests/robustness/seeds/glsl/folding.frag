#version 450
#extension GL_KHR_memory_scope_semantics : require
#extension GL_EXT_descriptor_heap : require
#extension GL_EXT_nonuniform_qualifier : require
#pragma use_vulkan_memory_model
layout(descriptor_heap) uniform texture2D pictures[];
layout(descriptor_heap) uniform sampler filters[];
layout(descriptor_heap) buffer Flags { volatile uint flag; } flags[];
layout(location = 0) flat in int index;
layout(location = 0) out vec4 color;
const mat3 back = inverse(mat3(1, 2, 3, 0, 1, 4, 5, 6, 0)) * determinant(mat2(2));
const uint bits = packUnorm4x8(vec4(0.5)) ^ packSnorm2x16(vec2(-1, 2)) ^ bitfieldReverse(7u);
const vec3 bent = refract(normalize(vec3(1)), vec3(0, 1, 0), ldexp(0.5, 1)) + unpackSnorm4x8(bits).xyz;

void main()
{
    color = texture(sampler2D(pictures[nonuniformEXT(index)], filters[0]), (back * bent).xy);
    if (!gl_HelperInvocation)
        flags[index].flag += bits;
}
