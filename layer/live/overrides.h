/* Says which file of the override folder replaces a shader, and loads a file when it is needed. */
#ifndef LAYER_LIVE_OVERRIDES_H
#define LAYER_LIVE_OVERRIDES_H

#include "live.h"
#include "override_file.h"

/* NULL when memory runs out. */
struct overrides *overrides_create(live *owner);
void overrides_destroy(struct overrides *state);

/* Lists the folder again, and returns whether anything that matters has changed. `watching`, unless
 * NULL, is told of each folder. One thread at a time may scan, or use the listing. */
bool overrides_scan(struct overrides *state, const reporter *to, const folder_request *watching);
/* NULL until a scan has succeeded. */
listing *overrides_listing(struct overrides *state);

/* The rest take a NULL state too. */

/* Whether no shader can ever be overridden. */
bool overrides_are_none(struct overrides *state);
/* Whether any file has one of the shader's hashes. */
bool overrides_name(struct overrides *state, const known_shader *known);
/* NULL if there is none. */
override *overrides_find(struct overrides *state, const shader_use *use, const reporter *to);
/* The last code that suited that use, or NULL. It is forgotten when no file is left. */
override *overrides_last_good(struct overrides *state, const shader_use *use);
void overrides_mark_good(struct overrides *state, const shader_use *use, override *good);
/* What a mod has recorded of the source that a runtime names so; zeros for nothing. */
source_hashes overrides_recorded_source(struct overrides *state, const char *runtime_name);

#endif
