/* The command lines of glslc and glslang, and what the two share. */
#ifndef STANDINS_STANDINS_H
#define STANDINS_STANDINS_H

#include "cli/syntax.h"
#include "reasons.h"

extern const command_syntax glslc_syntax;
extern const command_syntax glslang_syntax;

/* A macro with no value is empty, not 1. */
flag_action define_macro;
flag_action force_version;
flag_action force_stage;
void read_limits(reader *r, const char *text, bool skips_unknown);
void read_limits_file(reader *r, const char *path, bool skips_unknown);
/* Passes on the targets and the limits. */
void settle_stand_in(reader *r);
/* Without its dot; "" if the name has none. */
const char *extension_of(const char *path);

#endif
