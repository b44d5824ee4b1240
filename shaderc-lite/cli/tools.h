/* What the commands and libshaderc ask of SPIRV-Tools. */
#ifndef CLI_TOOLS_H
#define CLI_TOOLS_H

#include <companion.h>

enum {
    TOOL_FAULT_BYTES = 512
};

/* A module or a text. Whoever has it frees `bytes`. */
typedef struct blob {
    char *bytes;
    size_t size;
} blob;

/* Replaces the blob by the job's product. If that fails, it leaves the blob alone and says why. */
bool tool_run(companion_job job, blob *subject, char fault[TOOL_FAULT_BYTES]);
/* The same, for assembly that is to give SPIR-V 1.MINOR. */
bool tool_assemble(uint32_t minor, blob *subject, char fault[TOOL_FAULT_BYTES]);
/* A NUL follows the copy. Its bytes are NULL when memory runs out. */
blob blob_copy(const void *bytes, size_t size);

#endif
