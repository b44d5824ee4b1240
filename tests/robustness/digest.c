/* Prints a hash of what each test shader compiles to. Every build must print the same. */
#include "samples.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(void)
{
    sample_list samples = samples_of_project();
    for (const sample *each = samples.items; each < samples.items + samples.count; each++)
        printf("%016" PRIx64 " %s\n", sample_digest(each, NULL),
               each->name + strlen(TESTS_DIR "/"));
    samples_free(&samples);
    return 0;
}
