/* Makes a program that records its commands once record them anew, by calling its swapchain out of
 * date. Some programs end at that, so it is the last resort. */
#ifndef LAYER_LIVE_REFRESH_H
#define LAYER_LIVE_REFRESH_H

#include "live.h"

/* Notes that a command buffer is submitted, and asks for a refresh if an edit cannot show without.
 */
void refresh_note_submission(live *state, VkCommandBuffer commands);
/* Does nothing if the setting forbids it. */
void refresh_request(live *state);
/* Whether this acquire is the one to fail. */
bool refresh_take(live *state);

#endif
