/* All that a watched device keeps in order to tell what it draws, and where.
 *
 * The program's threads note draws in recordings, and submit those into frames. The layer's thread
 * answers clients from the frames. No thread takes one of the locks here while it holds another,
 * but for the catalogue's, under which nothing else is done. */
#ifndef LAYER_LIVE_FIND_FINDER_H
#define LAYER_LIVE_FIND_FINDER_H

#include "catalogue.h"
#include "live/live.h"
#include "protocol.h"
#include "shader_set.h"
#include "survey.h"

#define MILLISECOND UINT64_C(1000000) /* in nanoseconds */

typedef struct errand_list {
    pthread_mutex_t lock;
    struct errand *_Atomic first;
} errand_list;

typedef struct occlusion_state {
    /* The program has the device copy results, or has secondary buffers or generated commands add
     * to a query. Our queries cannot count for those. */
    atomic_bool is_off_limits;
    atomic_bool has_debts;
    pthread_mutex_t lock;
    table debts;
} occlusion_state;

/* The results of the queries of one submission. */
typedef struct frame_counts {
    struct errand *copy;
    uint32_t first_query;
} frame_counts;

typedef struct frame {
    run_list runs;
    VECTOR(frame_counts) counts;
    uint32_t query_count;
    bool replays; /* draws that had run before */
    uint64_t began;
} frame;

/* Under the finder's lock. */
typedef struct frame_history {
    frame current;
    frame last;
    uint64_t presented;  /* how many */
    uint64_t present_at; /* in nanoseconds; 0 for never */
    uint64_t draw_at;
} frame_history;

typedef struct pick_state {
    atomic_uint serial;         /* 0 while there is none */
    atomic_bool left_probes;    /* in commands that the program may submit again and again */
    atomic_bool buffers_repeat; /* within one submission */

    /* Under the finder's lock. */
    uint32_t last_serial;
    uint32_t x;
    uint32_t y;
    survey targets; /* of the frame before */
} pick_state;

typedef struct taken_picture {
    wire_outcome outcome;
    wire_picture description;
    struct errand *copy; /* for the taker to drop */
} taken_picture;

/* Under the finder's lock. */
typedef struct picture_state {
    VkSwapchainKHR swapchain; /* of several, the one whose presents end frames */
    small_extent size;
    bool is_protected;
    bool is_wanted;
    taken_picture taken;
} picture_state;

typedef struct server {
    pthread_t thread;
    bool is_running;
    int bell;
    int folder; /* these two are -1 while it does not listen */
    int listener;
    char name[40];
} server;

typedef struct finder {
    pick_state pick;
    catalogue objects;
    shader_set_store shader_sets;
    errand_list errands;
    occlusion_state occlusion;
    server server;
    const char *program;
    atomic_uint submissions;
    atomic_bool is_stopping;

    pthread_mutex_t lock;
    pthread_cond_t presented;
    frame_history frames;
    picture_state picture;
} finder;

/* NULL unless the device watches. */
static inline finder *finder_of(const layer_device *device)
{
    return device->live->finder;
}

#endif
