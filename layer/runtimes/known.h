/* What each runtime's file offers. `identify` is given the module's first OpString, and the origin
 * with its stage; it fills in the rest but for the name. */
#ifndef LAYER_RUNTIMES_KNOWN_H
#define LAYER_RUNTIMES_KNOWN_H

#include "draft.h"

#include <string.h>

bool dxvk_identify(const spirv_module *in, const char *name, runtime_origin *origin);
void dxvk_fit(draft *work);

bool vkd3d_proton_identify(const char *name, runtime_origin *origin);

static inline size_t count_hex_digits(const char *text)
{
    return strspn(text, "0123456789abcdef");
}

#endif
