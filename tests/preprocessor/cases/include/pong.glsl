#include "ping.glsl"
