/* What a module may need of the device, and sets of such needs. */
#ifndef BASE_FEATURE_H
#define BASE_FEATURE_H

#include <stdbool.h>
#include <stdint.h>

typedef enum feature {
    FEATURE_NONE,
#define FEATURE(name, device, capability, extension, core, least) FEATURE_##name,
#include "base/features.def"
#undef FEATURE
    FEATURE_COUNT
} feature;

typedef struct feature_set {
    uint64_t bits[(FEATURE_COUNT + 63) / 64];
} feature_set;

static inline bool feature_set_has(const feature_set *set, feature member)
{
    return set->bits[member / 64] >> (member % 64) & 1;
}

static inline void feature_set_put(feature_set *set, feature member, bool included)
{
    uint64_t bit = UINT64_C(1) << (member % 64);
    set->bits[member / 64] = (set->bits[member / 64] & ~bit) | (included ? bit : 0);
}

/* Vulkan's name for it, or "". */
const char *feature_device_name(feature member);

#endif
