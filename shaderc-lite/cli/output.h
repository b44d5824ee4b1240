/* Putting a result where the command line wants it. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command.h"

/* Where the product of an input goes; "-" is standard output. The caller frees it. */
char *output_path(const command *line, const char *input);
void output_diagnostics(const command *line, const scl_result *result);
/* The product, and the dependency file if one is wanted. Complains if it fails. */
bool output_write(const command *line, const scl_result *result, const char *input,
                  const char *path);

#endif
