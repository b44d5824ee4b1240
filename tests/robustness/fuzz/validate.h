/* spirv-val, in this process. */
#ifndef TESTS_ROBUSTNESS_FUZZ_VALIDATE_H
#define TESTS_ROBUSTNESS_FUZZ_VALIDATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Gives NULL, or a complaint that lasts until the next call. With no validator it finds nothing,
 * so no run may count as passed without asking the next function. */
const char *validate_spirv(const uint32_t *words, size_t count, bool allows_scalar_layout);
/* Whether SPIRV-Tools' shared library was found when the build was configured, and loads. */
bool validator_is_present(void);

#endif
