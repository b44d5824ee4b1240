/* A fit in the making: what any module says of itself, before a runtime's file says what it means.
 */
#ifndef LAYER_RUNTIMES_DRAFT_H
#define LAYER_RUNTIMES_DRAFT_H

#include "base/spirv_module.h"
#include "runtimes.h"

enum {
    DRAFT_SPARE_RESOURCES = 256, /* for those that have no variable of their own */
    DRAFT_MOST_VALUES = 1024,
    DRAFT_MOST_VARYINGS = 512,
};

typedef struct draft_varying {
    uint32_t id;
    scl_fit_slot *carries; /* at first, what is at its own place */
} draft_varying;

typedef struct draft {
    pool *memory;
    const fit_request *request;
    spirv_module module;
    uint32_t entry;
    scl_fit *fit;
    /* The fit's arrays, to write to. */
    scl_fit_resource *resources;
    scl_fit_value *values;
    scl_fit_varying *varyings;
    draft_varying *origins; /* one for each varying */
    fit_outcome outcome;
} draft;

/* Reads the entry point, its modes, and its inputs and outputs. Like all here that return a
 * boolean, it gives false after a refusal. */
bool draft_begin(draft *work, pool *memory, const fit_request *request);
/* The first reason stands. */
bool draft_refuse(draft *work, const char *format, ...) __attribute__((format(printf, 2, 3)));
fit_outcome draft_finish(draft *work);

/* Walks the variables that a pipeline supplies, push constants too, starting from 0. */
uint32_t draft_next_resource(const draft *work, uint32_t at);
/* The definition of what a variable holds. */
uint32_t draft_contents(const draft *work, uint32_t variable);
/* Its kind, shape and binding. `count` is its array's length: 1 if it has none, 0 if unbounded. */
scl_fit_resource draft_describe(const draft *work, uint32_t variable, uint32_t *count);
bool draft_add_resource(draft *work, const scl_fit_resource *resource);
/* Copies the name. */
bool draft_add_value(draft *work, scl_fit_value value);

/* Walks the OpMemberNames of the struct that `type` defines, starting from 0. */
uint32_t draft_next_member_name(const draft *work, uint32_t type, uint32_t at);
uint32_t draft_member_offset(const draft *work, uint32_t type, uint32_t member);
/* The index of the varying with that id, or UINT32_MAX. */
uint32_t draft_find_varying(const draft *work, uint32_t id);

/* False for a vertex attribute and a render target. */
static inline bool draft_meets_stage(const draft *work, const scl_fit_varying *varying)
{
    return work->fit->stage !=
           (varying->flags & SCL_FIT_OUTPUT ? SCL_STAGE_FRAGMENT : SCL_STAGE_VERTEX);
}

static inline uint32_t varying_numbers(const scl_fit_varying *varying)
{
    return varying->component_count * (varying->length ? varying->length : 1);
}

/* Adds every resource, specialisation constant and block member under its name in the module. */
void draft_by_name(draft *work);

#endif
