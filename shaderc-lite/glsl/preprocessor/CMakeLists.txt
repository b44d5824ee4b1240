# The GLSL preprocessor.
