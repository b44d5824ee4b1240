/* Keeps what the files of the override folder say. */
#ifndef LAYER_LIVE_OVERRIDES_H
#define LAYER_LIVE_OVERRIDES_H

#include "layer.h"

typedef enum override_form {
    OVERRIDE_CODE,
    OVERRIDE_PAINT,
    OVERRIDE_SKIP,
    OVERRIDE_BROKEN, /* and already reported */
} override_form;

/* One saved state of one file. It never changes, and lives as long as the device. */
typedef struct override {
    override_form form;
    uint64_t serial; /* from 1; a later save has a higher one */
    const char *path;
    const shader *code;
    uint32_t color; /* 0xRRGGBB, for paint */
} override;

/* NULL when memory runs out. */
struct overrides *overrides_create(void);
void overrides_destroy(struct overrides *state);

/* Reads what has changed, and returns whether anything has. One thread at a time may scan. */
bool overrides_scan(layer_device *device, const reporter *to);

/* NULL if there is no file for that shader. `last_good`, unless NULL, gets the latest state that a
 * pipeline was built from, or NULL. */
const override *overrides_find(layer_device *device, const shader *original,
                               const override **last_good);
void overrides_mark_good(layer_device *device, const shader *original, const override *good);

#endif
