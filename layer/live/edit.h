/* Translates a program with the overrides that suit it, and falls back where one does not. */
#ifndef LAYER_LIVE_EDIT_H
#define LAYER_LIVE_EDIT_H

#include "joints.h"
#include "live.h"
#include "override_file.h"

/* What takes a stage's place. All zero is the original. */
typedef struct choice {
    override *file;
    bool is_retranslation; /* of the game's own bytecode */
} choice;

static inline bool choice_is_original(choice made)
{
    return !made.file && !made.is_retranslation;
}

typedef struct edit_stage {
    shader_use use;
    const shader_interface *outline; /* for SPIR-V whose code was not kept, or NULL */
    override *wanted;                /* what the folder holds */
    override *running;               /* what a pipeline that is being rebuilt has now */
} edit_stage;

typedef struct edit_request {
    live *state;
    reporter to; /* hears of faulty overrides; with no listeners, nothing is noted either */
    program_request originals;
    const edit_stage *stages;
    bool may_widen;      /* see joints_request */
    bool needs_joints;   /* the outcome must describe the stages, even if none is replaced */
    bool originals_only; /* the driver has refused the replacements */
} edit_request;

typedef struct edit_outcome {
    program_request request; /* with the replacements' code */
    program_outcome program; /* its findings are the originals', and have not been reported */
    choice *choices;
    edited_stage *joints; /* NULL if they were not needed */
    bool is_wide;
    program_outcome before;
} edit_outcome;

edit_outcome edit_translate(const edit_request *request);
void edit_release(edit_outcome *outcome);

#endif
