/* What libFuzzer calls. FUZZ_TARGET in the environment names the target.
 *
 * A finding ends the run, unless FUZZ_FINDINGS names a folder: then the shortest input of each kind
 * is kept there, and the run goes on. */
#include "mutate.h"
#include "samples.h"
#include "targets.h"
#include "validate.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t capacity);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t capacity, unsigned seed);

static const fuzz_target *target(void)
{
    static const fuzz_target *chosen;
    const char *name = chosen ? NULL : getenv("FUZZ_TARGET");
    if (name)
        chosen = fuzz_find_target(name);
    if (!chosen) {
        fputs("FUZZ_TARGET must name a target\n", stderr);
        _Exit(2);
    }
    return chosen;
}

/* The file is named by the finding's words, without the ids and names that vary within a kind. */
static void keep_input(const char *folder, const char *finding, const uint8_t *data, size_t size)
{
    char kind[120];
    size_t length = 0;
    bool is_quoted = false;
    for (; *finding && *finding != '\n' && length + 1 < sizeof kind; finding++) {
        is_quoted ^= *finding == '\'';
        if (!is_quoted && isalpha((unsigned char)*finding))
            kind[length++] = *finding;
        else if (length && kind[length - 1] != '-')
            kind[length++] = '-';
    }
    char path[1024];
    snprintf(path, sizeof path, "%s/%.*s", folder, (int)length, kind);
    struct stat status;
    if (stat(path, &status) == 0 && (size_t)status.st_size <= size)
        return;
    FILE *file = checked(fopen(path, "wb"));
    fwrite(data, 1, size, file);
    fclose(file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *finding = target()->run((const char *)data, size);
    if (fuzz_module_count() && !validator_is_present()) {
        fputs("There is no validator: run scripts/install-deps new-driver\n", stderr);
        _Exit(2);
    }
    const char *folder = finding ? getenv("FUZZ_FINDINGS") : NULL;
    if (folder) {
        keep_input(folder, finding, data, size);
    } else if (finding) {
        fprintf(stderr, "%s\n", finding);
        abort();
    }
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t capacity, unsigned seed)
{
    if (seed % 5 == 0 || size == 0)
        return LLVMFuzzerMutate(data, size, capacity);
    mutant subject = {(char *)data, size, capacity, seed};
    mutate(&subject, target()->form, subject.data, size);
    return subject.size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t capacity, unsigned seed)
{
    size = size < capacity ? size : capacity;
    mutant subject = {memmove(out, data, size), size, capacity, seed};
    mutate(&subject, target()->form, (const char *)donor, donor_size);
    return subject.size;
}
