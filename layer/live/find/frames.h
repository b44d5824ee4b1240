/* Gathers what is submitted into frames. */
#ifndef LAYER_LIVE_FIND_FRAMES_H
#define LAYER_LIVE_FIND_FRAMES_H

#include "errand.h"
#include "recording.h"

typedef struct submission {
    errand *counts;
    bool is_reset;
} submission;

/* These go around the program's vkQueueSubmit. Any of the recordings may be NULL. */
submission frames_submit(layer_device *device, VkQueue queue, recording *const *recordings,
                         uint32_t count);
void frames_submitted(submission begun, VkResult result);

/* Each is false if the deadline, in nanoseconds, or the device's life ends first. The first needs
 * the finder's lock, and also gives up on a program that pauses. */
bool frames_wait_for_present(finder *all, uint64_t deadline);
bool frames_wait_for_errand(const finder *all, errand *sent, uint64_t deadline);

/* The rest need the finder's lock. */
void frames_present(frame_history *history);
/* With no recent present, this is the recent submissions. False without memory. */
bool frames_copy_last(const frame_history *history, frame *copy);
void frame_release(frame *own);

#endif
