/* Turning the launcher's flags into the variables that do what they ask. */
#include "apply.h"

#include "base/files.h"
#include "environment.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void imply(request *asked, setting which, const char *value)
{
    if (!asked->values[which])
        asked->values[which] = value;
}

static bool set_up_editing(request *asked)
{
    const char *folder = asked->edit_folder;
    if (!folder_make(folder)) {
        fprintf(stderr, "liveshader: cannot make %s: %s\n", folder, strerror(errno));
        return false;
    }
    imply(asked, SETTING_OVERRIDE_DIR, folder);
    imply(asked, SETTING_DUMP_DIR, pool_printf(&asked->memory, "%s/dump", folder));
    imply(asked, SETTING_WATCH, "1");
    imply(asked, SETTING_LOG, "info");
    imply(asked, SETTING_ECHO, "1");
    /* A wrong index in an edit must not end the game. */
    imply(asked, SETTING_ROBUST, "1");
    if (asked->page)
        return true;
    fprintf(stderr,
            "liveshader: shaders appear in %s, listed in index.tsv.\n"
            "liveshader: copy one to %s and edit it there; an empty HASH.paint or HASH.skip shows "
            "what a fragment shader draws.\n",
            asked->values[SETTING_DUMP_DIR], asked->values[SETTING_OVERRIDE_DIR]);
    return true;
}

/* `part` is a folder of the install's libraries. */
static bool preload(request *asked, const char *part, const char *name, const char *advice)
{
    const char *folder = pool_printf(&asked->memory, "%s/%s", asked->parts.library_folder, part);
    const char *path = folder ? pool_printf(&asked->memory, "%s/%s", folder, name) : NULL;
    if (!path || access(path, R_OK) != 0) {
        fprintf(stderr, "liveshader: %s is missing; %s\n", path ? path : name, advice);
        return false;
    }
    /* A space parts the names in LD_PRELOAD, but not the folders in LD_LIBRARY_PATH. */
    if (strchr(path, ' ')) {
        add_to_list(&asked->memory, "LD_LIBRARY_PATH", folder, "");
        path = name;
    }
    add_to_list(&asked->memory, "LD_PRELOAD", path, "");
    return true;
}

static bool set_up_vkd3d(request *asked)
{
    return preload(asked, "liveshader", VKD3D_ADAPTER, "install vkd3d's headers and build again");
}

/* A search path would lose to a library's own RPATH, so they are loaded first. */
static bool set_up_shaderc(request *asked)
{
    const char *folder =
        pool_printf(&asked->memory, "%s/shaderc-lite", asked->parts.library_folder);
    if (folder)
        add_to_list(&asked->memory, "PATH", folder, "/usr/local/bin:/usr/bin:/bin");
    return preload(asked, "shaderc-lite", "libshaderc_shared.so.1", "install liveshader again") &&
           preload(asked, "shaderc-lite", "libshaderc.so.1", "install liveshader again");
}

bool request_apply(request *asked)
{
    if (!environment_load_layer(&asked->memory, &asked->parts))
        return false;
    if ((asked->edit_folder && !set_up_editing(asked)) || (asked->vkd3d && !set_up_vkd3d(asked)) ||
        (asked->shaderc && !set_up_shaderc(asked)))
        return false;
    /* The loader puts the layers of this variable below all implicit ones. */
    if (asked->validation_layer) {
        add_to_list(&asked->memory, "VK_INSTANCE_LAYERS", VALIDATION_LAYER, "");
        imply(asked, SETTING_VALIDATE, "1");
    }
    for (setting each = 0; each < SETTING_COUNT; each++) {
        if (asked->values[each]) {
            unsetenv(setting_rows[each].full_variable);
            setenv(setting_rows[each].variable, asked->values[each], true);
        }
    }
    return !asked->memory.ran_out;
}
