/* The variables that make the loader, Steam's container and DXVK work with the layer. */
#include "environment.h"

#include "base/files.h"
#include "dxvk_dump.h"

#include <fnmatch.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void add_to_list(pool *memory, const char *variable, const char *item, const char *unset)
{
    const char *list = getenv(variable);
    if (!list || !*list)
        list = unset;
    if (list_contains(list, item))
        return;
    const char *longer = pool_printf(memory, "%s%s%s", item, *list ? ":" : "", list);
    if (longer)
        setenv(variable, longer, true);
}

bool environment_load_layer(pool *memory, const install *parts)
{
    if (strchr(parts->data_folder, ':')) {
        fprintf(stderr, "liveshader: the loader cannot search %s, since its name has a colon\n",
                parts->data_folder);
        return false;
    }
    add_to_list(memory, "XDG_DATA_DIRS", parts->data_folder, "/usr/local/share:/usr/share");
    setenv("ENABLE_LIVESHADER", "1", true);

    /* The loader searches these folders before the user's data folder, where Steam keeps Fossilize,
     * which must not get DXBC. `own` holds our manifests alone, for an install in that very folder.
     * Of two manifests for one layer an old loader takes the later, so both move up. */
    const char *own = pool_printf(memory, "%s/liveshader", parts->data_folder);
    const char *manifests = own ? pool_printf(memory, "%s/vulkan/implicit_layer.d", own) : NULL;
    if (!manifests)
        return false;
    add_to_list(memory, "XDG_CONFIG_DIRS", parts->data_folder, "/etc/xdg");
    add_to_list(memory, "XDG_CONFIG_DIRS", own, "");
    /* The first replaces that search, and the second goes before it. */
    static const char *const paths[] = {"VK_IMPLICIT_LAYER_PATH", "VK_ADD_IMPLICIT_LAYER_PATH"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        if (getenv(paths[i]))
            add_to_list(memory, paths[i], manifests, "");
    return true;
}

static bool filter_names_layer(pool *memory, const char *variable)
{
    const char *filter = getenv(variable);
    for (char *rest = filter ? pool_printf(memory, "%s", filter) : NULL; rest;) {
        const char *pattern = strsep(&rest, ",");
        if (strcasecmp(pattern, "~all~") == 0 || strcasecmp(pattern, "~implicit~") == 0 ||
            fnmatch(pattern, LAYER_NAME, FNM_CASEFOLD) == 0)
            return true;
    }
    return false;
}

/* The variable that keeps the layer off, or NULL. */
static const char *find_veto(pool *memory)
{
    if (getenv("DISABLE_LIVESHADER"))
        return "DISABLE_LIVESHADER";
    bool is_filtered = filter_names_layer(memory, "VK_LOADER_LAYERS_DISABLE") &&
                       !filter_names_layer(memory, "VK_LOADER_LAYERS_ALLOW") &&
                       !filter_names_layer(memory, "VK_LOADER_LAYERS_ENABLE");
    return is_filtered ? "VK_LOADER_LAYERS_DISABLE" : NULL;
}

/* Steam's container has a /usr of its own, and finds the layer in the host's by itself. */
static void share_with_steam(pool *memory, const char *variable, const char *folder)
{
    if (!folder || *folder != '/' || strncmp(folder, "/usr/", strlen("/usr/")) == 0)
        return;
    if (!strchr(folder, ':'))
        add_to_list(memory, variable, folder, "");
    else if (getenv("SteamAppId"))
        fprintf(stderr,
                "liveshader: Steam's container may not see %s, since its name has a colon\n",
                folder);
}

/* The layer says it, in the game. */
static void ignore_complaint(void *user, const char *complaint)
{
    (void)user, (void)complaint;
}

bool environment_serve_game(pool *memory, const install *parts)
{
    const char *veto = find_veto(memory);
    if (veto) {
        fprintf(stderr, "liveshader: %s is set, so the layer stays off\n", veto);
        return true;
    }
    settings values = {.complain = ignore_complaint};
    if (!settings_load(&values, memory, NULL) ||
        (dxvk_dump_is_needed(&values) && !dxvk_dump_set_up(memory)))
        return false;
    /* Only a folder that exists can be shared. If it cannot be made, the layer says so. */
    if (values.on[SETTING_DUMP_DIR] && *values.text[SETTING_DUMP_DIR] == '/')
        folder_make(values.text[SETTING_DUMP_DIR]);
    const char *written[] = {getenv(DXVK_DUMP_VARIABLE), values.text[SETTING_DUMP_DIR],
                             values.text[SETTING_OVERRIDE_DIR]};
    for (size_t i = 0; i < COUNT_OF(written); i++)
        share_with_steam(memory, "PRESSURE_VESSEL_FILESYSTEMS_RW", written[i]);
    share_with_steam(memory, "PRESSURE_VESSEL_FILESYSTEMS_RO", parts->library_folder);
    return !memory->ran_out;
}
