# Tests: glsl.
