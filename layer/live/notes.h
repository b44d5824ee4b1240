/* What the layer notes in a watched folder: how each override fared, for an editor to show, and
 * the names that let a mod be played with no dump from the runtime. */
#ifndef LAYER_LIVE_NOTES_H
#define LAYER_LIVE_NOTES_H

#include "live.h"
#include "override_file.h"

/* Each outcome is written once for each change of the folder. */
void note_status(const live *state, override *tried, bool applied, const findings *found);
/* Removes the status of each hash that has no file. */
void notes_tidy(const live *state, listing *listed);
void note_source(const live *state, override *used, const known_shader *known,
                 const shader *bytecode);

#endif
