/* The requests that keep a file in a mod, and switch a mod. */
#include "routes.h"

#include "shader_file.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_MOD_NAME = 200 /* which leaves room to put DISABLED before it */
};

/* What is wrong with it, or NULL. */
static const char *mod_name_fault(const char *name)
{
    if (!*name)
        return "cannot be empty";
    if (strlen(name) > LONGEST_MOD_NAME)
        return "can have at most 200 bytes";
    if (*name == '.')
        return "cannot start with a dot";
    if (name_is_disabled(name))
        return "cannot start with " DISABLED_PREFIX ", which would turn it off";
    for (; *name; name++)
        if (*name == '/' || *name == '\\' || iscntrl((unsigned char)*name))
            return "cannot hold a slash or a control character";
    return NULL;
}

reply answer_keep(page *server, const request *asked)
{
    const char *mod = argument(asked, "mod");
    const char *fault = mod_name_fault(mod);
    if (fault)
        return reply_refusal(HTTP_BAD_REQUEST, "a mod's name %s", fault);
    shader_file file;
    if (!shader_file_parse(argument(asked, "path"), &file) ||
        (file.place != PLACE_TOP && file.place != PLACE_MARKS))
        return reply_refusal(HTTP_FORBIDDEN, "'%s' is neither an edit nor a mark", file.path);
    struct stat status;
    if (!beneath_stat(server->folder, file.path, &status))
        return reply_file_fault("keep", file.path);
    if (!S_ISREG(status.st_mode))
        return reply_refusal(HTTP_FORBIDDEN, "cannot keep %s: it is not a plain file", file.path);

    char folder[sizeof MODS_FOLDER "/" + LONGEST_MOD_NAME];
    char path[sizeof folder + NAME_MAX + 1];
    snprintf(folder, sizeof folder, MODS_FOLDER "/%s", mod);
    snprintf(path, sizeof path, "%s/%s", folder, file.name);
    if (!beneath_make_folder(server->folder, MODS_FOLDER) ||
        !beneath_make_folder(server->folder, folder))
        return reply_file_fault("make", folder);
    if (beneath_stat(server->folder, path, &status) && strcmp(argument(asked, "replace"), "1") != 0)
        return reply_refusal(HTTP_CONFLICT, "the mod %s already has a file %s", mod, file.name);
    return beneath_move(server->folder, file.path, path) ? reply_done()
                                                         : reply_file_fault("write", path);
}

reply answer_toggle(page *server, const request *asked)
{
    /* The client would follow a link here. */
    DIR *mods = beneath_open_folder(server->folder, MODS_FOLDER);
    if (!mods)
        return reply_file_fault("open", MODS_FOLDER);
    closedir(mods);
    client_mod mod;
    client_fault fault;
    return client_toggle_mod(server->folder, argument(asked, "mod"), &mod, &fault)
               ? reply_json(client_mod_json(&mod))
               : reply_client_fault(&fault);
}
