/* Translates a program with the overrides that suit it, and falls back where one does not. */
#ifndef LAYER_LIVE_EDIT_H
#define LAYER_LIVE_EDIT_H

#include "overrides.h"
#include "program.h"

/* NULL stands for the original in each of these. */
typedef struct stage_choice {
    const override *wanted;   /* what the folder holds */
    const override *fallback; /* what to use if that fails */
    const override *chosen;   /* the outcome */
} stage_choice;

/* Does as program_translate, but as a trial. `choices` has one element for each stage. */
VkResult edit_translate(program *whole, stage_choice *choices);

#endif
