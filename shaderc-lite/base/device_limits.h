/* The limits of the device that a shader is compiled for, as far as the options give them. */
#ifndef BASE_DEVICE_LIMITS_H
#define BASE_DEVICE_LIMITS_H

#include <stdbool.h>
#include <stdint.h>

typedef enum device_limit {
#define DEVICE_LIMIT(name, vulkan) DEVICE_##name,
#include "base/device_limits.def"
#undef DEVICE_LIMIT
    DEVICE_LIMIT_COUNT
} device_limit;

typedef struct device_limits {
    uint64_t known; /* a bit for each */
    int64_t values[DEVICE_LIMIT_COUNT];
} device_limits;

/* The layer gives this for SPIR-V too, so its table lists it. */
enum {
    DIAG_DEVICE_LIMIT = 4012
};

_Static_assert(DEVICE_LIMIT_COUNT <= 64, "`known` has a bit for each limit");

/* Vulkan's name for it. */
const char *device_limit_name(device_limit limit);
/* False for a name that no shader can depend on, or a value that no 32-bit member can hold. */
bool device_limits_set(device_limits *limits, const char *name, int64_t value);

static inline int64_t device_limit_or(const device_limits *limits, device_limit limit,
                                      int64_t unknown)
{
    return limits->known >> limit & 1 ? limits->values[limit] : unknown;
}

#endif
