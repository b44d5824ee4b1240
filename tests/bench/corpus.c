/* Finds the shaders in folders, and which translators accept them. */
#include "bench.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    PROBE_SECONDS = 60,
    LATEST_VULKAN_MINOR = 3,
};

const char *language_name(scl_language language)
{
    return language == SCL_LANGUAGE_DXBC ? "DXBC" : "GLSL";
}

const char *peer_name(scl_language language)
{
    return language == SCL_LANGUAGE_DXBC ? "vkd3d-shader" : "libshaderc";
}

bool is_comparable(const shader *each, scl_language language)
{
    return each->language == language && each->is_accepted[OURS] && each->is_accepted[PEER];
}

static void add_file(corpus *all, const char *folder, const char *path, size_t size)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return;
    }
    char *code = reallocate(NULL, size + 1);
    size = fread(code, 1, size, file);
    fclose(file);
    scl_language language =
        size >= 4 && memcmp(code, "DXBC", 4) == 0 ? SCL_LANGUAGE_DXBC : SCL_LANGUAGE_GLSL;
    if (language == SCL_LANGUAGE_GLSL && stage_of_path(path) == SCL_STAGE_UNKNOWN) {
        free(code);
        return;
    }
    all->shaders = reallocate(all->shaders, (all->count + 1) * sizeof(shader));
    all->shaders[all->count++] = (shader){
        .path = strdup(path), .folder = folder, .code = code, .size = size, .language = language};
}

static void add_tree(corpus *all, const char *folder, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0) {
        perror(path);
        if (path == folder)
            exit(2);
        return;
    }
    if (S_ISREG(status.st_mode))
        add_file(all, folder, path, (size_t)status.st_size);
    struct dirent **entries = NULL;
    int count = S_ISDIR(status.st_mode) ? scandir(path, &entries, NULL, alphasort) : 0;
    for (int i = 0; i < count; i++) {
        char *inner = NULL;
        if (entries[i]->d_name[0] != '.' &&
            asprintf(&inner, "%s/%s", path, entries[i]->d_name) > 0) {
            add_tree(all, folder, inner);
            free(inner);
        }
        free(entries[i]);
    }
    free(entries);
}

void corpus_add(corpus *all, const char *path)
{
    add_tree(all, path, path);
}

static void probe(shader *each, translator which)
{
    alarm(PROBE_SECONDS);
    each->is_accepted[which] = translate(which, each, NULL) != 0;
    while (!each->is_accepted[which] && which == PEER && each->language == SCL_LANGUAGE_GLSL &&
           each->peer_vulkan_minor < LATEST_VULKAN_MINOR) {
        each->peer_vulkan_minor++;
        each->is_accepted[which] = translate(which, each, NULL) != 0;
    }
}

/* A peer aborts on some shaders, so a child tries them, and another takes over where it died. */
static void probe_in_children(corpus *all)
{
    size_t *next = allocate_shared(sizeof *next);
    for (; *next < all->count * TRANSLATOR_COUNT; ++*next) {
        pid_t child = fork();
        if (child == 0) {
            close(STDERR_FILENO);
            for (; *next < all->count * TRANSLATOR_COUNT; ++*next)
                probe(&all->shaders[*next / TRANSLATOR_COUNT], *next % TRANSLATOR_COUNT);
            _exit(0);
        }
        waitpid(child, NULL, 0);
        if (*next < all->count * TRANSLATOR_COUNT && *next % TRANSLATOR_COUNT == OURS)
            printf("we crash or hang on %s\n", all->shaders[*next / TRANSLATOR_COUNT].path);
    }
}

static void report_acceptance(const corpus *all, scl_language language)
{
    size_t total = 0;
    size_t accepted[TRANSLATOR_COUNT] = {0};
    for (const shader *each = all->shaders; each < all->shaders + all->count; each++) {
        if (each->language != language)
            continue;
        total++;
        accepted[OURS] += each->is_accepted[OURS];
        accepted[PEER] += each->is_accepted[PEER];
        if (all->lists_each && each->is_accepted[PEER] && !each->is_accepted[OURS])
            printf("only the peer translates %s\n", each->path);
    }
    if (total)
        printf("%s: %zu shaders; we translate %zu and %s %zu. Those that both do are compared.\n",
               language_name(language), total, accepted[OURS], peer_name(language), accepted[PEER]);
}

void corpus_probe(corpus *all)
{
    if (all->count == 0) {
        puts("No shaders were found, so only generated ones are measured.");
        return;
    }
    shader *shared = allocate_shared(all->count * sizeof(shader));
    memcpy(shared, all->shaders, all->count * sizeof(shader));
    free(all->shaders);
    all->shaders = shared;
    probe_in_children(all);
    report_acceptance(all, SCL_LANGUAGE_DXBC);
    report_acceptance(all, SCL_LANGUAGE_GLSL);
}
