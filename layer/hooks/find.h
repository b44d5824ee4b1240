/* What the hooks that note a watched program's commands share. */
#ifndef LAYER_HOOKS_FIND_H
#define LAYER_HOOKS_FIND_H

#include "hooks.h"
#include "live/commands.h"
#include "live/find/recording.h"

/* Takes the brackets off a list of parameters or arguments. */
#define UNPACK(...) __VA_ARGS__

/* NULL if there was no memory for it. */
static inline recording *recording_in(const command_buffer *own)
{
    return own ? own->finding : NULL;
}

static inline recording *recording_of(const layer_device *device, VkCommandBuffer commands)
{
    return recording_in(command_buffer_of(device, commands));
}

#endif
