/* SPIRV-Tools behind a C table, in a library that is opened only when it is needed. */
#ifndef COMPANION_H
#define COMPANION_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum companion_job {
    COMPANION_VALIDATE, /* for the lowest Vulkan that takes the module's version; no product */
    COMPANION_VALIDATE_SCALAR, /* the same, allowing scalar block layout */
    COMPANION_DISASSEMBLE,
    COMPANION_ASSEMBLE, /* for the version that a "; Version: 1.N" line names, else 1.0 */
    COMPANION_OPTIMIZE_SPEED,
    COMPANION_OPTIMIZE_SIZE,
} companion_job;

/* The product of a job, or the reason why it failed. A NUL follows either. The caller passes
 * `bytes` to free(); it is NULL when memory ran out. */
typedef struct companion_output {
    char *bytes;
    size_t size;
    bool too_new; /* it failed because the module is of a later SPIR-V than the library knows */
} companion_output;

/* `size` counts bytes, and SPIR-V need not be aligned. Safe from any number of threads. */
typedef bool (*companion_function)(companion_job job, const void *input, size_t size,
                                   companion_output *output);

/* Finds the library from the place of the caller's own file. NULL if it cannot be loaded. The
 * library is never closed, and opening it again is cheap. */
companion_function companion_open(void);
/* After that has failed: "FILE is not installed", or "FILE cannot be loaded: " and the loader's own
 * reason. */
void companion_why_not(char *text, size_t size);
/* Stores the folder of the caller's own file, in PATH_MAX bytes. */
bool companion_own_folder(char *folder);

#ifdef __cplusplus
}
#endif

#endif
