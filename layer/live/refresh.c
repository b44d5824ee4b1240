/* Makes a program that records its commands once record them anew. */
#include "refresh.h"

#include "commands.h"

#include <stdio.h>

/* Once is enough for each save, when all that the commands hold has been rebuilt. */
void refresh_note_submission(live *state, VkCommandBuffer commands)
{
    if (!live_setting(state, SETTING_REFRESH) ||
        !commands_submit(state, command_buffer_of(state->device, commands)) ||
        !atomic_load(&state->settled))
        return;
    uint32_t saves = atomic_load(&state->saves);
    if (atomic_exchange(&state->refreshed_save, saves) != saves)
        refresh_request(state);
}

void refresh_request(live *state)
{
    if (live_setting(state, SETTING_REFRESH))
        atomic_store(&state->refresh_is_due, true);
}

bool refresh_take(live *state)
{
    if (!atomic_load(&state->refresh_is_due) || !atomic_exchange(&state->refresh_is_due, false))
        return false;
    if (!atomic_exchange(&state->refresh_is_explained, true))
        fputs("liveshader: the program repeats commands that it recorded earlier, so it is told "
              "that its swapchain is out of date. If that ends it, run it with --refresh=0 "
              "(LIVESHADER_REFRESH=0).\n",
              stderr);
    return true;
}
