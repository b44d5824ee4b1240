// === with no version it is 1.10, which is too old for Vulkan
__VERSION__ GL_core_profile VULKAN
// flags: -E
// prints: 110 GL_core_profile VULKAN

// === a flag gives the default version
__VERSION__ GL_ES
// flags: -E -std=310es
// prints: 310 1

// === desktop macros
/* first */ # version 450 compatibility
__VERSION__ GL_core_profile GL_compatibility_profile GL_ES VULKAN GL_FRAGMENT_SHADER
// flags: -E
// prints: # version 450 compatibility 450 1 1 GL_ES 100 1

// === OpenGL has no macro for Vulkan
#version 450
VULKAN
// flags: -E --dialect=opengl
// prints: #version 450 VULKAN

// === version 100 is ES
#version 100
GL_ES GL_FRAGMENT_PRECISION_HIGH
// flags: -E
// prints: #version 100 1 1

// === a version must exist
#version 200
// refused: -E
// places: 1:10 SCL-2020

// === ES versions need their profile
#version 300
// refused: -E
// places: 1:10 SCL-2020

// === old versions have no profile
#version 140 core
// refused: -E
// places: 1:10 SCL-2020

// === the version comes first
#define A
#version 450
// refused: -E
// places: 2:1 SCL-2021

// === but for pragmas
#pragma shader_stage(vertex)
#version 450
GL_VERTEX_SHADER
// flags: -E
// prints: #pragma shader_stage(vertex) #version 450 1

// === a shader has one stage
#pragma shader_stage(vertex)
#pragma shader_stage(compute)
#pragma shader_stage(pixel)
// refused: -E
// places: 2:22 SCL-2023, 1:1 note, 3:22 SCL-2023

// === a pragma cannot name a folder
#pragma liveshader -I /usr
// refused: -E
// places: 1:20 SCL-1020

// === an extension has a macro where it can be used
#version 450
GL_EXT_multiview GL_OES_standard_derivatives GL_XYZ_unknown
// flags: -E
// prints: #version 450 1 GL_OES_standard_derivatives GL_XYZ_unknown

// === an unknown extension is a warning, unless it is required
#extension GL_XYZ_unknown : enable
// flags: -E
// places: 1:12 SCL-2022
// prints: #extension GL_XYZ_unknown : enable

// === a required extension must be known
#extension GL_XYZ_unknown : require
// refused: -E
// places: 1:12 SCL-2022

// === an extension's directive is not expanded
#define ON enable
#extension GL_ARB_gpu_shader5 : ON
#extension all : enable
// refused: -E
// places: 2:33 SCL-2011, 3:12 SCL-2011

// === OpenGL's extensions come first, and fit the version
#version 300 es
#extension GL_ARB_gpu_shader5 : require
int a;
#extension GL_OES_sample_variables : enable
// refused: -E --dialect=opengl
// places: 2:12 SCL-2022, 4:1 SCL-2021

// === OpenGL has places for its own pragmas
#pragma debug(on)
#version 110
void main() {
#pragma optimize(off)
#pragma unknown
}
#pragma optimize(on)
// refused: -E --dialect=opengl
// places: 2:1 SCL-2021, 4:1 SCL-2021
