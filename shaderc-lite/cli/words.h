/* Last changes to a module that we made, and its words as C. Each leaves the blob's bytes NULL when
 * memory runs out. */
#ifndef CLI_WORDS_H
#define CLI_WORDS_H

#include "command.h"
#include "tools.h"

/* `entry_point` may be NULL. */
void words_rename(blob *module, const char *entry_point, bool strips_names);
/* With an `array_name`, the format does not count. */
void words_print(blob *module, word_format format, const char *array_name);

#endif
