/* Runs a fuzz target without libFuzzer, on files and on seeded mutations of them; or writes the
 * files out as libFuzzer's first corpus. */
#include "mutate.h"
#include "samples.h"
#include "targets.h"
#include "validate.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    ROOM_TO_GROW = 2048,
    MOST_CHANGES = 3,
    HANG_SECONDS = 60,
    EXIT_SKIPPED = 77,
};

typedef struct progress {
    size_t next;
    size_t findings;
    size_t modules;
} progress;

static void write_file(const char *folder, size_t number, const char *data, size_t size)
{
    char path[1024];
    snprintf(path, sizeof path, "%s/input-%zu", folder, number);
    FILE *file = checked(fopen(path, "wb"));
    fwrite(data, 1, size, file);
    fclose(file);
}

/* A seed of the target "fit" gives its runtime's module. */
static void compile_sample(sample *each)
{
    const char *end = strstr(each->code, STAGE_SEPARATOR);
    imitation module = end ? fuzz_imitate(each->code, (size_t)(end - each->code))
                           : imitate("no runtime's", each->code, each->size);
    if (module.count) {
        free(each->code);
        each->code = (char *)module.words;
        each->size = module.count * sizeof *module.words;
        module.words = NULL;
    }
    imitation_free(&module);
}

static void give_form(input_form form, sample *each)
{
    if (form == FORM_CONTAINER)
        sample_assemble(each);
    else if (form == FORM_MODULE)
        compile_sample(each);
}

static bool suits(const fuzz_target *target, const sample *each)
{
    scl_language language = scl_detect_language(each->code, each->size);
    if (strcmp(target->name, "glsl") == 0)
        return language == SCL_LANGUAGE_GLSL;
    if (strcmp(target->name, "link") == 0)
        return strstr(each->code, STAGE_SEPARATOR) != NULL;
    if (strcmp(target->name, "assembler") == 0)
        return language == SCL_LANGUAGE_DXBC_LISTING;
    return target->form == FORM_TEXT ||
           language == (target->form == FORM_MODULE ? SCL_LANGUAGE_SPIRV : SCL_LANGUAGE_DXBC);
}

/* The first round leaves each sample as it is. */
static mutant make_mutant(const fuzz_target *target, const sample_list *samples, size_t number)
{
    const sample *original = &samples->items[number % samples->count];
    size_t round = number / samples->count;
    size_t capacity = original->size + ROOM_TO_GROW;
    mutant subject = {checked(malloc(capacity)), original->size, capacity, number};
    memcpy(subject.data, original->code, original->size);
    for (size_t change = 0; round && change <= round % MOST_CHANGES; change++) {
        const sample *donor =
            change == 1 ? &samples->items[(number + round) % samples->count] : original;
        mutate(&subject, target->form, donor->code, donor->size);
    }
    /* With no room to spare, the sanitizer sees a read past the end. */
    subject.data = checked(realloc(subject.data, subject.size ? subject.size : 1));
    return subject;
}

static void report(const fuzz_target *target, const sample_list *samples, size_t number,
                   const char *finding)
{
    if (number >= samples->count) {
        mutant subject = make_mutant(target, samples, number);
        write_file(".", number, subject.data, subject.size);
        free(subject.data);
        printf("input-%zu, made from ", number);
    }
    printf("%s: %s\n", samples->items[number % samples->count].name, finding);
    fflush(stdout);
}

static _Noreturn void try_mutants(const fuzz_target *target, const sample_list *samples,
                                  size_t count, progress *made)
{
    size_t earlier_modules = made->modules;
    for (; made->next < count; made->next++) {
        alarm(HANG_SECONDS);
        mutant subject = make_mutant(target, samples, made->next);
        size_t wanted_modules = fuzz_module_count() + target->seed_modules;
        const char *finding = target->run(subject.data, subject.size);
        if (!finding && made->next < samples->count && fuzz_module_count() < wanted_modules)
            finding = "this seed does not compile";
        free(subject.data);
        if (finding)
            report(target, samples, made->next, finding);
        made->findings += finding != NULL;
        made->modules = earlier_modules + fuzz_module_count();
    }
    exit(0);
}

/* A child does the work, so that a crash names its input and the run goes on. Returns the
 * exit status. */
static int replay(const fuzz_target *target, const sample_list *samples, size_t count)
{
    progress *made = allocate_shared(sizeof *made);
    for (; made->next < count; made->next++) {
        pid_t child = fork();
        if (child == 0)
            try_mutants(target, samples, count, made);
        int status = 1;
        waitpid(child, &status, 0);
        if (status != 0 && made->next < count)
            report(target, samples, made->next,
                   WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a sanitizer stopped it");
        made->findings += status != 0;
    }
    printf("%zu inputs, %zu findings; %zu modules were made%s\n", count, made->findings,
           made->modules,
           validator_is_present() ? " and validated" : ", but there is no validator");
    if (made->findings)
        return EXIT_FAILURE;
    return made->modules && !validator_is_present() ? EXIT_SKIPPED : EXIT_SUCCESS;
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
    if (strcmp(target->name, "link") == 0)
        samples_join_stages(&samples);
    for (size_t i = 0; i < samples.count; i++)
        give_form(target->form, &samples.items[i]);
    int status = EXIT_SUCCESS;
    if (argv[2][0] == '/') {
        for (size_t i = 0; i < samples.count; i++)
            if (suits(target, &samples.items[i]))
                write_file(argv[2], i, samples.items[i].code, samples.items[i].size);
    } else {
        status = replay(target, &samples, samples.count * (1 + strtoul(argv[2], NULL, 10)));
    }
    samples_free(&samples);
    return status;
}
