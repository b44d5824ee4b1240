/* The layer's own occlusion queries. */
#include "queries.h"

bool queries_add_block(layer_device *device, query_list *list)
{
    VkQueryPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                  .queryType = VK_QUERY_TYPE_OCCLUSION,
                                  .queryCount = QUERIES_IN_BLOCK};
    query_block *block = calloc(1, sizeof *block);
    query_block **place = block ? VECTOR_EXTEND(*list, 1) : NULL;
    if (place &&
        device->next.CreateQueryPool(device->handle, &info, NULL, &block->pool) == VK_SUCCESS) {
        block->references = 1;
        *place = block;
        return true;
    }
    list->count -= place != NULL;
    free(block);
    return false;
}

uint32_t queries_share(query_list *to, const query_list *from)
{
    uint32_t first = to->count * QUERIES_IN_BLOCK;
    if (!from->count)
        return first;
    query_block **added = VECTOR_EXTEND(*to, from->count);
    for (uint32_t i = 0; added && i < from->count; i++) {
        added[i] = from->items[i];
        added[i]->references++;
    }
    return added ? first : UINT32_MAX;
}

void queries_clear(layer_device *device, query_list *list)
{
    for (uint32_t i = 0; i < list->count; i++) {
        query_block *block = list->items[i];
        if (--block->references == 0) {
            device->next.DestroyQueryPool(device->handle, block->pool, NULL);
            free(block);
        }
    }
    list->count = 0;
}
