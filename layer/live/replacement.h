/* Turns one stage's request into that of what replaces it. */
#ifndef LAYER_LIVE_REPLACEMENT_H
#define LAYER_LIVE_REPLACEMENT_H

#include "live.h"
#include "override_file.h"
#include "translate/program.h"

typedef struct replacement_request {
    live *state;
    const reporter *to;
    const shader_use *use;
    const stage_request *original;
    const translation *before; /* of the original; its interface is NULL if it is faulty */
    override *chosen;          /* NULL for our own translation of the game's bytecode */
    bool ignores_limits;       /* the original passes one of the device's too */
    /* The stage before, if it is in sight and has no override that may add to its outputs. */
    const shader_interface *supplier;
} replacement_request;

/* Fills `replaced`, in the findings' pool. False after a finding, or when memory runs out. */
bool replacement_make(const replacement_request *request, const suspect *about,
                      stage_request *replaced);

#endif
