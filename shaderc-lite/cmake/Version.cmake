# The compiler and the layer are released together.
set(LIVESHADER_RELEASE 0.1.0)
