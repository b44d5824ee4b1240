/* The layer's own occlusion queries, which come in blocks that command buffers share. */
#ifndef LAYER_LIVE_FIND_QUERIES_H
#define LAYER_LIVE_FIND_QUERIES_H

#include "state/device.h"
#include "vector.h"

#include <stdatomic.h>

enum {
    QUERIES_IN_BLOCK = 512
};

typedef struct query_block {
    VkQueryPool pool;
    uint32_t used;
    atomic_uint references;
} query_block;

/* A query's number counts through the blocks of a list. */
typedef VECTOR(query_block *) query_list;

/* These make and destroy pools, so only the program's threads call them. */
bool queries_add_block(layer_device *device, query_list *list);
/* Returns the number that the first query of `from` has in `to`; UINT32_MAX without memory. */
uint32_t queries_share(query_list *to, const query_list *from);
void queries_clear(layer_device *device, query_list *list);

#endif
