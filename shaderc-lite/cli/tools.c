/* What the commands and libshaderc ask of SPIRV-Tools. */
#include "tools.h"

#include "newer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

blob blob_copy(const void *bytes, size_t size)
{
    char *copy = malloc(size + 1);
    if (!copy)
        return (blob){0};
    memcpy(copy, bytes, size);
    copy[size] = '\0';
    return (blob){copy, size};
}

bool tool_run(companion_job job, blob *subject, char fault[TOOL_FAULT_BYTES])
{
    companion_function run = companion_open();
    if (!run) {
        companion_why_not(fault, TOOL_FAULT_BYTES);
        return false;
    }
    companion_output made = {0};
    bool ran = run(job, subject->bytes, subject->size, &made);
    blob text = !ran && job == COMPANION_DISASSEMBLE ? disassemble_newer(run, *subject) : (blob){0};
    if (text.bytes) {
        free(made.bytes);
        made = (companion_output){.bytes = text.bytes, .size = text.size};
    } else if (!ran) {
        snprintf(fault, TOOL_FAULT_BYTES, "SPIRV-Tools %s: %s",
                 made.too_new ? "is older than what the module uses" : "failed",
                 made.bytes ? made.bytes : "out of memory");
        free(made.bytes);
        return false;
    }
    free(subject->bytes);
    *subject = (blob){made.bytes, made.size};
    return true;
}

/* The companion takes the first version that a comment names, so the text's own wins. */
bool tool_assemble(uint32_t minor, blob *subject, char fault[TOOL_FAULT_BYTES])
{
    enum {
        ROOM = 32
    };
    char *longer = realloc(subject->bytes, subject->size + ROOM);
    if (!longer) {
        snprintf(fault, TOOL_FAULT_BYTES, "out of memory");
        return false;
    }
    subject->bytes = longer;
    subject->size += (size_t)snprintf(longer + subject->size, ROOM, "\n; Version: 1.%u\n", minor);
    return tool_run(COMPANION_ASSEMBLE, subject, fault);
}
