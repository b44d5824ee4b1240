/* Runs a fuzz target without libFuzzer, on files and on seeded mutations of them; or writes the
 * files out as libFuzzer's first corpus. */
#include "mutate.h"
#include "samples.h"
#include "targets.h"
#include "validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    ROOM_TO_GROW = 2048,
    MOST_CHANGES = 3,
};

static void write_file(const char *folder, size_t number, const char *data, size_t size)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/input-%zu", folder, number);
    FILE *file = checked(fopen(path, "wb"));
    fwrite(data, 1, size, file);
    fclose(file);
}

static bool suits(const fuzz_target *target, sample *each)
{
    if (target->takes_containers)
        sample_assemble(each);
    scl_language language = scl_detect_language(each->code, each->size);
    if (strcmp(target->name, "glsl") == 0)
        return language == SCL_LANGUAGE_GLSL;
    if (strcmp(target->name, "assembler") == 0)
        return language == SCL_LANGUAGE_DXBC_LISTING;
    return !target->takes_containers || language == SCL_LANGUAGE_DXBC;
}

/* The first round leaves each sample as it is. */
static bool try_mutant(const fuzz_target *target, const sample_list *samples, size_t number)
{
    const sample *original = &samples->items[number % samples->count];
    size_t round = number / samples->count;
    size_t capacity = original->size + ROOM_TO_GROW;
    mutant subject = {checked(malloc(capacity)), original->size, capacity, number};
    memcpy(subject.data, original->code, original->size);
    for (size_t change = 0; round && change <= round % MOST_CHANGES; change++) {
        const sample *donor = change == 1 ? &samples->items[round % samples->count] : original;
        mutate(&subject, target->takes_containers, donor->code, donor->size);
    }
    /* With no room to spare, the sanitizer sees a read past the end. */
    subject.data = checked(realloc(subject.data, subject.size ? subject.size : 1));
    const char *finding = target->run(subject.data, subject.size);
    if (finding && round) {
        write_file(".", number, subject.data, subject.size);
        printf("input-%zu, made from ", number);
    }
    if (finding)
        printf("%s: %s\n", original->name, finding);
    free(subject.data);
    return !finding;
}

int main(int argc, char **argv)
{
    const fuzz_target *target = argc > 3 ? fuzz_find_target(argv[1]) : NULL;
    if (!target) {
        fputs("usage: fuzz-replay TARGET MUTATIONS-OF-EACH FILE|FOLDER...\n"
              "       fuzz-replay TARGET /CORPUS/FOLDER FILE|FOLDER...\n",
              stderr);
        return 2;
    }
    sample_list samples = {0};
    for (int i = 3; i < argc; i++)
        samples_add(&samples, argv[i]);
    size_t faults = 0;
    if (argv[2][0] == '/') {
        for (size_t i = 0; i < samples.count; i++)
            if (suits(target, &samples.items[i]))
                write_file(argv[2], i, samples.items[i].code, samples.items[i].size);
    } else {
        for (size_t i = 0; target->takes_containers && i < samples.count; i++)
            sample_assemble(&samples.items[i]);
        size_t count = samples.count * (1 + strtoul(argv[2], NULL, 10));
        for (size_t number = 0; number < count; number++)
            faults += !try_mutant(target, &samples, number);
        printf("%zu inputs, %zu findings; %zu modules were made%s\n", count, faults,
               fuzz_module_count(),
               validator_is_present() ? " and validated" : ", but there is no validator");
    }
    samples_free(&samples);
    return faults != 0;
}
