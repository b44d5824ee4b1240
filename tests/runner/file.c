/* Reads a .shader_test file into its sections, and its requirements. */
#include "file.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "words.h"

enum {
    DEFAULT_SIZE = 250,
    MAX_SIZE = 16384,
};

static const struct {
    const char *heading;
    scl_stage stage;
    bool is_listing;
} shader_headings[] = {
    {"vertex shader", SCL_STAGE_VERTEX, false},
    {"vertex shader passthrough", SCL_STAGE_VERTEX, false},
    {"tessellation control shader", SCL_STAGE_TESS_CONTROL, false},
    {"tessellation evaluation shader", SCL_STAGE_TESS_EVALUATION, false},
    {"geometry shader", SCL_STAGE_GEOMETRY, false},
    {"fragment shader", SCL_STAGE_FRAGMENT, false},
    {"compute shader", SCL_STAGE_COMPUTE, false},
    {"task shader", SCL_STAGE_TASK, false},
    {"mesh shader", SCL_STAGE_MESH, false},
    {"vertex shader dxbc", SCL_STAGE_VERTEX, true},
    {"hull shader dxbc", SCL_STAGE_TESS_CONTROL, true},
    {"domain shader dxbc", SCL_STAGE_TESS_EVALUATION, true},
    {"geometry shader dxbc", SCL_STAGE_GEOMETRY, true},
    {"pixel shader dxbc", SCL_STAGE_FRAGMENT, true},
    {"compute shader dxbc", SCL_STAGE_COMPUTE, true},
};

static char *read_whole_file(struct test *test)
{
    struct stat status;
    if (stat(test->path, &status) != 0)
        fail(test, "%s", strerror(errno));
    size_t size = (size_t)status.st_size;
    char *text = allocate(test, size + 1, 1);
    FILE *file = fopen(test->path, "rb");
    bool whole = file && fread(text, 1, size, file) == size;
    int error = errno;
    if (file)
        fclose(file);
    if (!whole)
        fail(test, "%s", strerror(error));
    return text;
}

static void read_requirements(struct test *test)
{
    struct section section = test->requirements;
    for (struct words words; next_line(test, &section, &words);) {
        if (accept(&words, "SIZE")) {
            test->size.width = take_below(&words, MAX_SIZE);
            test->size.height = take_below(&words, MAX_SIZE);
        } else if (accept(&words, "GLSL")) {
            test->glsl_es = accept(&words, "ES");
            take_word(&words);
            test->glsl_version = (unsigned)lroundf(100 * take_float(&words));
        } else if (accept(&words, "GL") && !test->glsl_version) {
            test->glsl_es = accept(&words, "ES");
            test->glsl_version = test->glsl_es ? 100 : 110;
        }
    }
}

static struct section *open_shader(struct test *test, const char *heading, const char *flags)
{
    for (size_t i = 0; i < COUNT_OF(shader_headings); i++) {
        if (strcmp(heading, shader_headings[i].heading) != 0)
            continue;
        struct shader *shader = &test->shaders[shader_headings[i].stage];
        if (shader->source.text) {
            unsigned line = test->line;
            read_requirements(test);
            test->line = line;
            (test->glsl_version ? skip : fail)(test, "Vulkan takes one shader for each stage");
        }
        shader->is_listing = shader_headings[i].is_listing;
        shader->is_passthrough = strstr(heading, "passthrough");
        shader->flags = flags + strspn(flags, " \t\r");
        return &shader->source;
    }
    if (strstr(heading, " program") || strstr(heading, " spirv"))
        skip(test, "[%s] is neither GLSL nor DXBC", heading);
    fail(test, "unknown section [%s]", heading);
}

/* `line` follows the opening bracket. */
static struct section *open_section(struct test *test, char *line)
{
    char *bracket = strchr(line, ']');
    if (!bracket)
        fail(test, "the heading has no ']'");
    *bracket = '\0';
    if (strcmp(line, "require") == 0)
        return &test->requirements;
    if (strcmp(line, "options") == 0)
        return &test->options;
    if (strcmp(line, "vertex data") == 0)
        return &test->vertex_data;
    if (strcmp(line, "test") == 0)
        return &test->commands;
    return open_shader(test, line, bracket + 1);
}

static void split_sections(struct test *test, char *text)
{
    for (test->line = 1; *text; test->line++) {
        char *end = text + strcspn(text, "\n");
        char *next = end + (*end == '\n');
        /* A GLSL attribute may start a line too. */
        if (text[0] == '[' && text[1] != '[') {
            *text = *end = '\0';
            struct section *section = open_section(test, text + 1);
            if (section->text)
                fail(test, "a second [%s]", text + 1);
            *section = (struct section){next, test->line + 1};
        }
        text = next;
    }
}

void read_test_file(struct test *test)
{
    test->size = (VkExtent2D){DEFAULT_SIZE, DEFAULT_SIZE};
    split_sections(test, read_whole_file(test));
    read_requirements(test);
}

static bool is_vulkan_name(const char *name)
{
    for (size_t i = 0; gpu_feature_name(i); i++)
        if (strcmp(gpu_feature_name(i), name) == 0)
            return true;
    return strncmp(name, "VK_", 3) == 0;
}

/* OpenGL's extensions and limits are the compiler's business: it refuses what it lacks. */
void check_device_requirements(struct test *test)
{
    struct section section = test->requirements;
    for (struct words words; next_line(test, &section, &words);) {
        const char *name = take_word(&words);
        if (name[0] == '!')
            skip(test, "needs the absence of %s", name + 1);
        if (is_vulkan_name(name) && !gpu_has(test->gpu, name))
            skip(test, "needs %s", name);
        if (!is_vulkan_name(name) && !test->glsl_version && strcmp(name, "SIZE") != 0)
            fail(test, "unknown requirement '%s'", name);
    }
}
