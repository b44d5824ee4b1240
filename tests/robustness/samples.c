/* Shaders for tests to try: whole files, and the shader sections of .shader_test files. */
#include "samples.h"

#include "whole_file.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void *checked(void *allocated)
{
    if (!allocated) {
        perror("test");
        exit(2);
    }
    return allocated;
}

void *allocate_shared(size_t size)
{
    void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    return checked(memory == MAP_FAILED ? NULL : memory); /* NOLINT(performance-no-int-to-ptr) */
}

scl_options *options_from(const char *flags, const scl_allocator *allocator)
{
    scl_options *options = checked(scl_options_create(allocator));
    const char *fault = scl_options_parse(options, flags);
    if (fault) {
        fprintf(stderr, "%s\n", fault);
        exit(2);
    }
    return options;
}

static void add_sample(sample_list *list, const char *name, const char *stage, const char *code,
                       size_t size)
{
    sample added = {.name = checked(strdup(name))};
    FILE *out = checked(open_memstream(&added.code, &added.size));
    if (stage && scl_detect_language(code, size) == SCL_LANGUAGE_GLSL)
        fprintf(out, "#pragma shader_stage(%s)\n", stage);
    fwrite(code, 1, size, out);
    fclose(out);
    list->items = checked(realloc(list->items, (list->count + 1) * sizeof(sample)));
    list->items[list->count++] = added;
}

static const char *stage_of_section(const char *heading)
{
    static const char *const stages[][2] = {
        {"[vertex shader", "vert"},   {"[tessellation control", "tesc"},
        {"[geometry shader", "geom"}, {"[tessellation evaluation", "tese"},
        {"[fragment shader", "frag"}, {"[compute shader", "comp"},
    };
    for (size_t i = 0; i < COUNT_OF(stages); i++)
        if (strncmp(heading, stages[i][0], strlen(stages[i][0])) == 0)
            return stages[i][1];
    return NULL;
}

static void add_sections(sample_list *list, const char *path, const char *text)
{
    for (const char *at = strstr(text, "\n["); at; at = strstr(at + 1, "\n[")) {
        const char *stage = stage_of_section(at + 1);
        const char *start = strchr(at + 1, '\n');
        const char *end = start ? strstr(start, "\n[") : NULL;
        if (stage && end && end - start > 1)
            add_sample(list, path, stage, start + 1, (size_t)(end - start));
    }
}

static const char *stage_of_extension(const char *extension)
{
    for (scl_stage stage = SCL_STAGE_VERTEX; stage <= SCL_STAGE_CALLABLE; stage++)
        if (strcmp(extension, scl_stage_extension(stage)) == 0)
            return extension;
    return NULL;
}

static void add_file(sample_list *list, const char *path)
{
    size_t size;
    char *text = checked(read_whole_file(path, &size));
    const char *extension = strrchr(path, '.') ? strrchr(path, '.') + 1 : "";
    if (strcmp(extension, "shader_test") == 0)
        add_sections(list, path, text);
    else
        add_sample(list, path, stage_of_extension(extension), text, size);
    free(text);
}

static int compare_names(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

void samples_add(sample_list *list, const char *path)
{
    struct dirent **entries = NULL;
    int count = scandir(path, &entries, NULL, compare_names);
    if (count < 0)
        add_file(list, path);
    for (int i = 0; i < count; i++) {
        char *inner = NULL;
        if (entries[i]->d_name[0] != '.' &&
            asprintf(&inner, "%s/%s", path, entries[i]->d_name) > 0) {
            samples_add(list, inner);
            free(inner);
        }
        free(entries[i]);
    }
    free(entries);
}

void samples_join_stages(sample_list *list)
{
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        sample next = list->items[i];
        if (kept == 0 || strcmp(next.name, list->items[kept - 1].name) != 0) {
            list->items[kept++] = next;
            continue;
        }
        sample *program = &list->items[kept - 1];
        char *earlier = program->code;
        FILE *out = checked(open_memstream(&program->code, &program->size));
        fprintf(out, "%s" STAGE_SEPARATOR "%s", earlier, next.code);
        fclose(out);
        free(earlier);
        free(next.code);
        free(next.name);
    }
    list->count = kept;
}

static void write_part(FILE *out, const char *part, unsigned number, unsigned count)
{
    static const char marks[] = "@`$~";
    const unsigned values[] = {number, number - 1, count, count + 1};
    while (*(part += fwrite(part, 1, strcspn(part, marks), out)))
        fprintf(out, "%u", values[strchr(marks, *part++) - marks]);
}

sample sample_generate(const char *const parts[PART_COUNT], unsigned count)
{
    sample made = {0};
    FILE *out = checked(open_memstream(&made.code, &made.size));
    for (size_t part = 0; part < PART_COUNT && parts[part]; part++)
        for (unsigned number = 1; number <= (part % 2 ? count : 1); number++)
            write_part(out, parts[part], number, count);
    fclose(out);
    return made;
}

bool sample_assemble(sample *listing)
{
    if (scl_detect_language(listing->code, listing->size) != SCL_LANGUAGE_DXBC_LISTING)
        return false;
    scl_options *options = options_from("--assemble", NULL);
    scl_result *result = scl_compile(listing->code, listing->size, listing->name, options);
    size_t size = 0;
    const char *container = scl_result_output(result, &size);
    bool is_sound = container && scl_result_status(result) == SCL_STATUS_SUCCESS;
    if (is_sound) {
        listing->code = memcpy(checked(realloc(listing->code, size + 1)), container, size + 1);
        listing->size = size;
    }
    scl_result_free(result);
    scl_options_free(options);
    return is_sound;
}

sample_list samples_of_project(void)
{
    sample_list list = {0};
    samples_add(&list, TESTS_DIR "/robustness/seeds/glsl");
    samples_add(&list, TESTS_DIR "/robustness/seeds/assembler");
    samples_add(&list, TESTS_DIR "/shaders");
    for (size_t i = 0, count = list.count; i < count; i++) {
        sample each = list.items[i];
        if (scl_detect_language(each.code, each.size) == SCL_LANGUAGE_DXBC_LISTING) {
            add_sample(&list, each.name, NULL, each.code, each.size);
            sample_assemble(&list.items[list.count - 1]);
        }
    }
    return list;
}

void samples_free(sample_list *list)
{
    for (size_t i = 0; i < list->count; i++) {
        free(list->items[i].name);
        free(list->items[i].code);
    }
    free(list->items);
    *list = (sample_list){0};
}

static uint64_t digest_and_free(scl_result *result)
{
    uint64_t digest = scl_result_status(result);
    size_t count = 0;
    const uint32_t *words = scl_result_spirv(result, &count);
    if (words)
        digest = XXH3_64bits_withSeed(words, count * sizeof *words, digest);
    const char *output = scl_result_output(result, &count);
    if (output)
        digest = XXH3_64bits_withSeed(output, count, digest);
    const scl_diagnostic *diagnostic = NULL;
    for (size_t i = 0; (diagnostic = scl_result_diagnostic(result, i)); i++)
        digest = XXH3_64bits_withSeed(diagnostic->text, strlen(diagnostic->text), digest);
    scl_result_free(result);
    return digest;
}

uint64_t sample_digest(const sample *input, const scl_options *options)
{
    return digest_and_free(scl_compile(input->code, input->size, "sample", options));
}
