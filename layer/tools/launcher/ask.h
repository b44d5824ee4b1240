/* The commands that ask a running game, or switch a mod, and print the answer. */
#ifndef LAUNCHER_ASK_H
#define LAUNCHER_ASK_H

#include <stdbool.h>

enum {
    EXIT_USAGE = 2
};

typedef struct ask_request {
    const char *folder;
    const char *value; /* of the flag */
    bool json;
} ask_request;

typedef struct ask_command {
    const char *flag; /* without its dashes */
    bool takes_value;
    int (*run)(const ask_request *request); /* returns the exit status */
} ask_command;

/* The last has no flag. */
extern const ask_command ask_commands[];

#endif
