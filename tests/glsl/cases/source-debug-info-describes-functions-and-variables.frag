#version 450
#pragma liveshader --source-debug-info
// flags: -S
// 2: ^ +%[0-9]+ = OpExtInst .* DebugFunctionDefinition %
// 1: ^ +%[0-9]+ = OpExtInst .* DebugEntryPoint %
// 3: ^ +%[0-9]+ = OpExtInst .* DebugDeclare %
// 4: ^ +%[0-9]+ = OpExtInst .* DebugGlobalVariable %
// 3: ^ +%[0-9]+ = OpExtInst .* DebugTypeMember %
// 1: ^ +%[0-9]+ = OpExtInst .* DebugLine %[0-9]* %uint_20 %uint_20
struct Light { mat3 axes; float weights[2]; };
layout(binding = 0) uniform Scene { Light light; };
layout(binding = 1) uniform sampler2D picture;
layout(location = 0) in vec3 normal;
layout(location = 0) out vec4 color;
float shade(vec3 direction) { return (light.axes * direction).z; }
void main()
{
    float sum = 0.0;
    for (int i = 0; i < 2 && shade(normal) > 0.0; i++)
        sum += light.weights[i];
    color = texture(picture, normal.xy) * sum;
}
