/* The part of --doctor that says what this install can do under each runtime. */
#include "runtime_report.h"

#include "base/decompile_protocol.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool has_part(const install *parts, const char *name)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", parts->library_folder, name);
    return access(path, R_OK) == 0;
}

void report_runtimes(const install *parts)
{
    const bool has_glsl = has_part(parts, DECOMPILE_PROGRAM);
    const char *glsl = has_glsl ? " and GLSL" : "";
    printf("runtime  DXVK 2 and 3, Direct3D 10 and 11: --dxvk, and mods of the game's own shaders, "
           "dumped as DXBC%s\n",
           glsl);
    printf("runtime  DXVK's Direct3D 8 and 9, and vkd3d-proton: mods of the runtime's shaders, "
           "dumped as SPIR-V%s\n",
           glsl);
    printf("runtime  Wine's own Direct3D with WINE_D3D_CONFIG=renderer=vulkan, and native games: "
           "mods of each module, dumped as SPIR-V%s\n",
           glsl);
    printf("runtime  libvkd3d on Linux: %s\n",
           has_part(parts, "liveshader/" VKD3D_ADAPTER)
               ? "--vkd3d, and mods of the game's own shaders"
               : "mods of each module; --vkd3d needs a build with vkd3d's headers");
    puts("runtime  OpenGL, and Wine's own Direct3D by default: nothing, since they do not use "
         "Vulkan");
    if (!has_glsl)
        puts("note     liveshader-decompile is missing, so dumps have no GLSL: build with "
             "SPIRV-Cross");
    if (!has_part(parts, "liveshader/" PAGE_PROGRAM))
        puts("note     " PAGE_PROGRAM
             " is missing, so there is no --page: build with libmicrohttpd and CodeMirror 5");
    const char *wined3d = getenv("PROTON_USE_WINED3D");
    if (wined3d && *wined3d && *wined3d != '0')
        puts("note     PROTON_USE_WINED3D is set, so Proton will not use DXVK");
}
