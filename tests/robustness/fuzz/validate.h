/* spirv-val, in this process. */
#ifndef TESTS_ROBUSTNESS_FUZZ_VALIDATE_H
#define TESTS_ROBUSTNESS_FUZZ_VALIDATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Gives NULL, or a complaint that lasts until the next call. */
const char *validate_spirv(const uint32_t *words, size_t count, bool allows_scalar_layout);
/* False unless SPIRV-Tools' shared library is on the library path. Debian 12 has only an old static
 * one, which refuses some good modules. */
bool validator_is_present(void);

#endif
