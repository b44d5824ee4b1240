/* Shows the loader where the layer was built. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/gpu.h"

void gpu_use_layer(void)
{
    const char *others = getenv("XDG_DATA_DIRS");
    if (!others || !*others)
        others = "/usr/local/share:/usr/share";
    size_t size = sizeof LIVESHADER_DATA_DIR + 1 + strlen(others);
    char *folders = gpu_allocate(size, 1);
    snprintf(folders, size, "%s:%s", LIVESHADER_DATA_DIR, others);
    setenv("XDG_DATA_DIRS", folders, 1);
    setenv("ENABLE_LIVESHADER", "1", 1);
    setenv("NODEVICE_SELECT", "1", 0); /* Mesa's layer would look for a display */
    free(folders);
}
