// === a vertex shader
#version 460
#pragma shader_stage(vertex)
void main() { gl_Position = vec4(1); }
// flags: -S --no-feature=maintenance5
// has: BuiltIn PointSize
// flags: -S --feature=maintenance5
// 0: PointSize
// flags: -S -O0
// 0: PointSize

// === a geometry shader of points
#version 460
#pragma shader_stage(geometry)
layout(points) in; layout(points, max_vertices = 2) out; void main() { EmitVertex(); }
// flags: -S --no-feature=maintenance5 --feature=shaderTessellationAndGeometryPointSize
// has: BuiltIn PointSize
// flags: -S --no-feature=maintenance5 --no-feature=shaderTessellationAndGeometryPointSize
// 0: PointSize

// === tessellation into points
#version 460
#pragma shader_stage(tesseval)
layout(quads, point_mode) in; void main() { }
// flags: -S --no-feature=maintenance5 --feature=shaderTessellationAndGeometryPointSize
// has: BuiltIn PointSize

// === tessellation into triangles
#version 460
#pragma shader_stage(tesseval)
layout(quads) in; void main() { }
// flags: -S --no-feature=maintenance5 --feature=shaderTessellationAndGeometryPointSize
// 0: PointSize
