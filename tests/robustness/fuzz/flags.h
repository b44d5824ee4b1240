/* The fuzz target for the command lines of shaderc-lite and the stand-ins. */
#ifndef TESTS_ROBUSTNESS_FUZZ_FLAGS_H
#define TESTS_ROBUSTNESS_FUZZ_FLAGS_H

#include <stddef.h>

/* The first line is a command, whose words are parted by spaces. The rest is every file it names.
 */
const char *fuzz_flags(const char *data, size_t size);

#endif
