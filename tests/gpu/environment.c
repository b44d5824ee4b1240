/* Prepares the process: where the loader finds the layer, and what counts as a leak. */
#include <dlfcn.h>
#include <link.h>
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

void gpu_keep_drivers(void)
{
    for (const struct link_map *library = _r_debug.r_map; library; library = library->l_next)
        if (strstr(library->l_name, "/libvulkan_"))
            dlopen(library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
}

/* The newer lavapipe leaks a little C++ memory for each shader; the layer and the compiler are C.
 */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void);
const char *__lsan_default_suppressions(void)
{
    return "leak:libstdc++.so\n";
}

/* Its guess at the thread-local storage of a closed driver now and then crashes the leak check. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "intercept_tls_get_addr=0";
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
