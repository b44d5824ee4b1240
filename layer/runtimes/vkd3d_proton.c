/* vkd3d-proton, for Direct3D 12. It names a module by a hash of its source: 16 hex digits, the
 * export's name in a library, and ".dxil" or ".dxbc". Its modules are fitted by name. */
#include "known.h"

enum {
    HASH_DIGITS = 16
};

bool vkd3d_proton_identify(const char *name, runtime_origin *origin)
{
    const char *extension = strrchr(name, '.');
    if (count_hex_digits(name) != HASH_DIGITS || name[HASH_DIGITS] != '.' ||
        (strcmp(extension, ".dxil") != 0 && strcmp(extension, ".dxbc") != 0))
        return false;
    origin->runtime = RUNTIME_VKD3D_PROTON;
    return true;
}
