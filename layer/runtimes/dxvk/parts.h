/* What the files that read DXVK's modules share. Version 2 and version 3 have different compilers,
 * but both name each variable after its register. */
#ifndef LAYER_RUNTIMES_DXVK_PARTS_H
#define LAYER_RUNTIMES_DXVK_PARTS_H

#include "runtimes/container.h"
#include "runtimes/known.h"
#include "runtimes/trace.h"

static inline bool is_version_2(const draft *work)
{
    return work->request->origin->runtime == RUNTIME_DXVK_2;
}

static inline byte_span source_of(const draft *work)
{
    const fit_request *request = work->request;
    return request->source ? container_open(request->source, request->source_size) : (byte_span){0};
}

/* What a store does to an input or output. */
typedef struct varying_store {
    uint32_t index; /* of the varying, or UINT32_MAX */
    uint32_t first; /* of its numbers */
    uint32_t count;
    uint32_t value;
} varying_store;

/* resources.c */
const char *dxvk_read_numbered(const char *name, const char *prefix, uint32_t *number);
void dxvk_read_resources(draft *work);
void dxvk_read_constants_and_modes(draft *work);

/* varyings.c */
bool dxvk_has_packed_patch(const draft *work);
bool dxvk_require_source(draft *work, const char *what);
varying_store dxvk_read_store(const draft *work, uint32_t at);
void dxvk_read_version_2_varyings(draft *work);
void dxvk_read_version_3_varyings(draft *work);

/* patches.c */
void dxvk_read_swizzles(draft *work);
bool dxvk_has_swizzle(const draft *work);
void dxvk_read_version_2_levels(draft *work);
void dxvk_refuse_workarounds(draft *work);

#endif
