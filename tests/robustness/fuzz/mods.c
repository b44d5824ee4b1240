/* The fuzz target for override folders and their mods, which the layer reads above the mock driver.
 *
 * Each line is a file: its path in the folder, '|', and its text, in which '~' is a new line. Or it
 * is a link in a mod: its path, '>', and a letter that picks what it leads to. The program's four
 * shaders are GLSL, DXBC, SPIRV and DXVK. "$NAME" stands for the hash of one, "$FNV" for 3Dmigoto's
 * hash of DXBC, and a text of "=NAME" for the shader's bytes. The rule: the program keeps its
 * pipelines, and a mod reads nothing outside itself. */
#include "targets.h"

#include "base/files.h"
#include "mock_fixture.h"
#include "samples.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define SECRET "Zq7xJ"
#define LISTING "cs_5_0\ndcl_uav_raw u0\ndcl_thread_group 1, 1, 1\nstore_raw u0.x, l(0), l(1)\n"
#define RUNTIMES_MODULE                                                                        \
    "#version 450\n#pragma shader_stage(compute)\nlayout(binding = 0) buffer B { uint m[]; } " \
    "u0;\nvoid main() { u0.m[0] = 1; }\n"

enum {
    MOST_LINES = 32
};

typedef struct original {
    const char *name;
    code given;
    uint64_t hash;
} original;

/* The last has only a name and a hash. */
typedef original originals[5];

static void make_originals(originals made)
{
    imitation module =
        imitate("cs.0123456789abcdef0123456789abcdef", RUNTIMES_MODULE, strlen(RUNTIMES_MODULE));
    made[0] = (original){"GLSL", {COMPUTE(0001), strlen(COMPUTE(0001))}, 0};
    made[1] = (original){
        "DXBC", compiled("#pragma liveshader -fvk-u-shift 0 all\n" LISTING, "--assemble"), 0};
    made[2] = (original){"SPIRV", compiled(COMPUTE(0002), ""), 0};
    made[3] = (original){"DXVK", {module.words, module.count * sizeof *module.words}, 0};
    for (size_t i = 0; i < 4; i++) {
        code *given = &made[i].given;
        given->bytes = memcpy(checked(malloc(given->size)), given->bytes, given->size);
        made[i].hash = hash_of(*given);
    }
    made[4] = (original){"FNV", {"", 0}, migoto_hash(compiled(LISTING, "--assemble"))};
    imitation_free(&module);
}

static const char *expand(const originals shaders, const char *line)
{
    char *bytes = NULL;
    size_t size = 0;
    FILE *out = checked(open_memstream(&bytes, &size));
    while (*line) {
        const original *named = NULL;
        for (size_t i = 0; i < sizeof(originals) / sizeof *shaders; i++)
            if (*line == '$' && strncmp(line + 1, shaders[i].name, strlen(shaders[i].name)) == 0)
                named = &shaders[i];
        if (named)
            fprintf(out, "%016" PRIx64, named->hash);
        else
            fputc(*line == '~' ? '\n' : *line, out);
        line += 1 + (named ? strlen(named->name) : 0);
    }
    fclose(out);
    const char *kept = text(bytes).bytes;
    free(bytes);
    return kept;
}

/* Makes the folders of the line's path. NULL if that could lead out of the workspace. */
static const char *prepare_path(const char *line, size_t length)
{
    char *path = (char *)workspace_path(formatted("edits/%.*s", (int)length, line).bytes);
    if (memmem(line, length, "..", 2))
        return NULL;
    char *slash = strrchr(path, '/');
    *slash = '\0';
    bool is_made = folder_make(path);
    *slash = '/';
    return is_made ? path : NULL;
}

static void add_file(const originals shaders, const char *line, size_t length)
{
    const char *path = prepare_path(line, length);
    code content = {line + length + 1, strlen(line + length + 1)};
    for (size_t i = 0; i < sizeof(originals) / sizeof *shaders; i++)
        if (line[length + 1] == '=' && strcmp(line + length + 2, shaders[i].name) == 0)
            content = shaders[i].given;
    if (path)
        file_replace(path, content.bytes, content.size);
}

/* The user's own links, at the top or as a whole mod, are followed by design. */
static void add_link(const char *line, size_t length)
{
    const char *targets[] = {"own.h", ".", workspace_path("outside"),
                             workspace_path("outside/secret.h")};
    const char *mod = line + strlen("mods/");
    if (strncmp(line, "mods/", strlen("mods/")) != 0 || strchr("./", *mod))
        return;
    const char *rest = mod + strcspn(mod, "/>");
    const char *path = *rest == '/' && !strchr("./>", rest[1]) ? prepare_path(line, length) : NULL;
    if (path && symlink(targets[(unsigned char)line[length + 1] % COUNT_OF(targets)], path) != 0)
        return;
}

static void build_folder(const originals shaders, const char *data, size_t size)
{
    save(workspace_path("outside/secret.h"), text("#error " SECRET "\n"));
    save(file_for("outside", shaders[0].given, "comp"), text("#error " SECRET "\n"));
    const char *lines[MOST_LINES];
    size_t count = 0;
    char *copy = checked(strndup(data, size));
    for (char *rest = copy; rest && count < MOST_LINES;)
        lines[count++] = expand(shaders, strsep(&rest, "\n"));
    free(copy);
    /* The links come last, so that no file is written through one. */
    for (size_t i = 0; i < 2 * count; i++) {
        const char *line = lines[i % count];
        size_t length = strcspn(line, "|>");
        if (i < count && line[length] == '|')
            add_file(shaders, line, length);
        else if (i >= count && line[length] == '>')
            add_link(line, length);
    }
}

static VkBool32 hear(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                     VkDebugUtilsMessageTypeFlagsEXT type,
                     const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)type;
    const char **finding = user;
    if (strstr(data->pMessage, SECRET))
        *finding = "a message shows a file outside the mod";
    else if (fuzz_has_control_character(data->pMessage))
        *finding = "a control character in a message";
    else if (strcmp(data->pMessageIdName, "SCL-1004") == 0)
        *finding = "faulty IR";
    return VK_FALSE;
}

static const char *play(const originals shaders)
{
    const char *finding = NULL;
    fixture test = {.listen = hear, .listener = &finding};
    unsigned faults = mock_misuses() + mock_live_objects();
    mock_reuse_handles();
    use_overrides(false);
    fixture_open(&test);
    for (const original *each = shaders; each->given.size; each++) {
        VkPipeline pipeline;
        if (make_compute(&test.stack, test.layout, each->given, &pipeline) == VK_SUCCESS)
            fixture_keep(&test, pipeline);
        else
            finding = "the program loses a pipeline";
    }
    fixture_close(&test);
    return faults == mock_misuses() + mock_live_objects() ? finding : "the driver is misused";
}

const char *fuzz_mods(const char *data, size_t size)
{
    static originals shaders;
    /* libFuzzer learns the strings that are compared. */
    if (memmem(data, size, SECRET, strlen(SECRET)))
        return NULL;
    /* On a disk, nearly all the time would go to its files. */
    setenv("TMPDIR", "/dev/shm", true);
    workspace_open();
    if (!shaders->name)
        make_originals(shaders);
    build_folder(shaders, data, size);
    const char *finding = play(shaders);
    workspace_close();
    return finding;
}
