/* Vulkan's names for the device's limits. */
#include "base/device_limits.h"

#include <string.h>

const char *device_limit_name(device_limit limit)
{
    static const char names[DEVICE_LIMIT_COUNT][48] = {
#define DEVICE_LIMIT(name, vulkan) {vulkan},
#include "base/device_limits.def"
#undef DEVICE_LIMIT
    };
    return names[limit];
}

bool device_limits_set(device_limits *limits, const char *name, int64_t value)
{
    int64_t least = strncmp(name, "min", 3) == 0 ? INT32_MIN : 0;
    for (device_limit each = 0; each < DEVICE_LIMIT_COUNT; each++) {
        if (strcmp(name, device_limit_name(each)) != 0 || value < least || value > UINT32_MAX)
            continue;
        limits->known |= UINT64_C(1) << each;
        limits->values[each] = value;
        return true;
    }
    return false;
}
