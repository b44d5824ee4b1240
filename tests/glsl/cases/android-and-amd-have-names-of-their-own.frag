#version 310 es
#extension GL_ANDROID_extension_pack_es31a : require
#extension GL_NV_image_formats : require
#extension GL_AMD_shader_stencil_export : require
// flags: -S
// 1: BuiltIn FragStencilRefEXT
// 1: OpTypeImage %float Buffer
// 1: OpTypeImage .* Rg16f
layout(binding = 0) uniform highp samplerBuffer values;
layout(binding = 1, rg16f) readonly uniform highp image2D picture;
void main()
{
    gl_FragStencilRefAMD = int(texelFetch(values, gl_SampleID).x + imageLoad(picture, ivec2(0)).x);
}
