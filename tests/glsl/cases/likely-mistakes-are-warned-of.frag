#version 450
layout(binding = 0) uniform sampler2D picture;
layout(binding = 0) uniform texture2D same_picture;
layout(binding = 0) uniform Unused { vec4 unused; };
layout(binding = 0) uniform Tint { vec4 tint; }; // warning SCL-2407 binding 0 already has a resource
layout(location = 0) out vec4 color;
float sometimes(float x) { if (x > 0.0) return 1.0; } // warning SCL-2505 can reach its end
float always(float x) { while (true) if (x++ > 0.0) return 1.0; }
void main() { color = tint * texture(picture, vec2(sometimes(tint.x), always(tint.y))); }
