/* OpenGL's fixed-function state, which a shader reads as loose uniforms. */
#ifndef TESTS_RUNNER_FIXED_STATE_H
#define TESTS_RUNNER_FIXED_STATE_H

#include "commands.h"

void set_initial_fixed_state(struct test *test);
void set_orthographic(struct test *test, struct words *words, unsigned variant);
void set_frustum(struct test *test, struct words *words, unsigned variant);
void set_clip_plane(struct test *test, struct words *words, unsigned variant);

#endif
