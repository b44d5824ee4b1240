/* Checks that replaced stages still fit the stages beside them, and the program that feeds them. */
#ifndef LAYER_LIVE_JOINTS_H
#define LAYER_LIVE_JOINTS_H

#include "translate/program.h"

/* One stage, with and without its replacement. An interface is NULL where it cannot be told. */
typedef struct edited_stage {
    scl_stage stage;
    const char *name; /* of the replacement, or NULL for none */
    const shader_interface *now;
    const shader_interface *before;
} edited_stage;

typedef struct joints_request {
    const edited_stage *stages;
    uint32_t stage_count;
    const program_context *context;
    /* It is a library, whose joint with the other library can be checked when they are linked. */
    bool may_widen;
} joints_request;

/* Finds what does not fit, unless the originals have the same fault. Returns whether the stages ask
 * more of another library than the originals did, or give it less. */
bool joints_check(const joints_request *request, findings *found);

/* The inputs or the outputs of a stage, with and without its replacement. */
typedef struct joint_side {
    bool is_known;
    bool knows_before;
    scl_stage stage;
    varyings now;
    varyings before;
} joint_side;

typedef struct joint_gap {
    char sentence[256];
    bool blames_reader;
} joint_gap;

joint_side joint_side_of(const edited_stage *stage, bool is_input);
/* Finds something that is read and not written, and was not so before. */
bool joint_find_gap(const joint_side *given, const joint_side *read, joint_gap *gap);

#endif
