# The GLSL front end.
