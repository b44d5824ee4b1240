#version 450
// The shader that the whole command is timed on.
layout(binding = 0) uniform sampler2D albedo;
layout(binding = 1) uniform Light { vec3 direction; float ambient; } light;
layout(location = 0) in vec2 uv;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec4 color;

void main()
{
    float diffuse = max(dot(normalize(normal), light.direction), light.ambient);
    color = vec4(texture(albedo, uv).rgb * diffuse, 1.0);
}
