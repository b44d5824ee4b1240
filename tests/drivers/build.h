/* Has the driver compile one stage by itself, so that no linking shrinks it. */
#ifndef TESTS_DRIVERS_BUILD_H
#define TESTS_DRIVERS_BUILD_H

#include <shaderc-lite/scl.h>

#include "device.h"

struct shader {
    const void *code; /* as the layer gets it */
    size_t size;
    scl_stage stage;
    const scl_reflection *reflection;
};

/* The extension that this stage is built with; NULL if it needs none. */
const char *extension_for(scl_stage stage);
/* Makes a layout that suits the shader, builds, and destroys both. */
VkResult build_shader(struct gpu *gpu, const struct shader *shader);

#endif
