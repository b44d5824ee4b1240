outer
#include "inner/inner.glsl"
