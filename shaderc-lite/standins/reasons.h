/* Why a stand-in refuses something, and what it starts from. */
#ifndef STANDINS_REASONS_H
#define STANDINS_REASONS_H

#define NO_HLSL "this is shaderc-lite, which compiles GLSL but not HLSL"
#define NO_OPENGL "this is shaderc-lite, which makes SPIR-V for Vulkan but not for OpenGL"
#define NO_HLSL_OFFSETS "this is shaderc-lite, which lays blocks out only by GLSL's rules"
#define NO_SUCH_THING "this is shaderc-lite, which has nothing like it"

/* glslang chooses no binding or location unless it is asked to. */
#define STRICT_FLAGS "-fno-auto-bind-uniforms -fno-auto-map-locations"

#endif
