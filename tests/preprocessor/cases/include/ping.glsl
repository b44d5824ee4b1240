#define PING
#include "pong.glsl"
