/* What the launcher's command line asks for. */
#ifndef LAUNCHER_REQUEST_H
#define LAUNCHER_REQUEST_H

#include "ask.h"
#include "install.h"
#include "state/settings.h"

enum {
    GO_ON = -1 /* in place of an exit status */
};

typedef struct request {
    pool memory;
    install parts;
    char **words; /* those not yet read */
    const char *values[SETTING_COUNT];
    const char *edit_folder;
    bool validation_layer;
    bool vkd3d;
    bool shaderc;
    bool doctor;
    bool page;
    const ask_command *command;
    ask_request question;
} request;

/* Reads the flags from `words`, and leaves the command there. Returns GO_ON, or the exit status
 * after help or a fault has been printed. */
int request_read(request *asked);

#endif
