#ifndef GUARD
#define GUARD
#include "guarded.glsl"
guarded
#endif
