/* The program's own occlusion queries during a pick.
 *
 * Only one occlusion query can run at a time. So the layer takes the program's over: it runs empty,
 * the layer's queries count its samples, and those are added when the program reads the result. */
#ifndef LAYER_LIVE_FIND_OCCLUSION_H
#define LAYER_LIVE_FIND_OCCLUSION_H

#include "errand.h"
#include "recording.h"

/* False without memory: a query that the layer does not know could come to hold one of its own. */
bool occlusion_add_pool(layer_device *device, VkQueryPool queries);
void occlusion_see_copy(const recording *own, VkQueryPool queries);

/* True if the query was taken over, and must not be begun below. */
bool occlusion_begin(recording *own, VkQueryPool queries, uint32_t index,
                     VkQueryControlFlags flags);
/* Called before the query is ended below. */
void occlusion_end(recording *own, VkQueryPool queries);
/* Whether a query runs only because it began before the pick did. */
bool occlusion_would_take_over(const recording *own);

/* `counts` copies the submission's queries, in which the buffer's start at `first_query`. It is
 * NULL if there are none. */
void occlusion_submit(layer_device *device, const query_use_list *uses, errand *counts,
                      uint32_t first_query);

typedef struct query_results {
    VkQueryPool pool;
    uint32_t first;
    uint32_t count;
    void *data;
    VkDeviceSize stride;
    VkQueryResultFlags flags;
} query_results;

/* Corrects what vkGetQueryPoolResults wrote. */
void occlusion_correct(layer_device *device, const query_results *results);
/* With no pool, forgets all. */
void occlusion_forget(layer_device *device, VkQueryPool queries);

#endif
