/* The benchmark's command line. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    void (*report)(const corpus *all);
    const char *help;
} sections[] = {
    {"speed", report_speed, "time and output size against the peers"},
    {"instructions", report_instructions, "machine instructions against the peers"},
    {"process", report_process, "the whole command against glslc"},
    {"scaling", report_scaling, "time for ten times the input"},
    {"threads", report_threads, "two threads against one"},
    {"memory", report_memory, "peak memory for large inputs"},
    {"pipelines", report_pipelines, "the driver's time on our SPIR-V against the peer's"},
};

static int usage(FILE *out, int status)
{
    fputs("usage: bench [--each] [--SECTION]... FOLDER|FILE...\n"
          "  --each        also print a line for each shader\n"
          "With no section, all are run:\n",
          out);
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        fprintf(out, "  --%-12s  %s\n", sections[i].name, sections[i].help);
    return status;
}

static unsigned section_bit(const char *flag)
{
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        if (strncmp(flag, "--", 2) == 0 && strcmp(flag + 2, sections[i].name) == 0)
            return 1U << i;
    return 0;
}

int main(int argc, char **argv)
{
    static corpus all;
    unsigned chosen = 0;
    setvbuf(stdout, NULL, _IOLBF, 0);
    setenv("VKD3D_SHADER_DEBUG", "none", 0);
    for (int i = 1; i < argc; i++) {
        if (argv[i][0] != '-')
            corpus_add(&all, argv[i]);
        else if (strcmp(argv[i], "--each") == 0)
            all.lists_each = true;
        else if (strcmp(argv[i], "--help") == 0)
            return usage(stdout, 0);
        else if (section_bit(argv[i]))
            chosen |= section_bit(argv[i]);
        else
            return usage(stderr, 2);
    }
    corpus_probe(&all);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (chosen == 0 || (chosen >> i & 1)) {
            printf("\n== %s: %s\n", sections[i].name, sections[i].help);
            sections[i].report(&all);
        }
    }
    return 0;
}
