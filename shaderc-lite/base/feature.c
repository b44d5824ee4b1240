/* Vulkan's names for the features. */
#include "base/feature.h"

const char *feature_device_name(feature member)
{
    static const char names[FEATURE_COUNT][48] = {
#define FEATURE(name, device, capability, extension, core, least) [FEATURE_##name] = {device},
#include "base/features.def"
#undef FEATURE
    };
    return names[member];
}
