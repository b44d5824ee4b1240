/* Putting a result where the command line wants it. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command.h"
#include "tools.h"

/* The caller frees each of these two. The first adds the product's extension to a name. */
char *output_name(const command *line, const char *name, size_t length);
/* Where the product of an input goes; "-" is standard output. */
char *output_path(const command *line, const input *from);
void output_diagnostics(const command *line, const scl_result *result);

/* These complain if they fail. The first writes the product, and the dependency file if one is
 * wanted. The second takes the blob. */
bool output_write(const command *line, const scl_result *result, const input *from,
                  const char *path);
bool output_spirv(const command *line, blob module, const char *path);

#endif
