/* Hands shader files to a driver's compiler, through the layer and under the validation layer. A
 * file passes if the driver builds it, and is skipped if the layer refuses it for this device. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "build.h"
#include "gpu/workers.h"
#include "whole_file.h"

/* The feature or the limit that the message names, or else its id. */
static void name_refusal(const struct gpu_message *message, char reason[REASON_BYTES])
{
    const char *feature = strstr(message->text, "needs the feature ");
    const char *end = strstr(message->text, ") [SCL-4012]");
    const char *limit = end;
    while (limit && limit > message->text && limit[-1] != '(')
        limit--;
    if (feature) {
        feature += strlen("needs the feature ");
        snprintf(reason, REASON_BYTES, "needs %.*s", (int)strcspn(feature, ","), feature);
    } else if (limit) {
        snprintf(reason, REASON_BYTES, "passes %.*s", (int)(end - limit), limit);
    } else {
        snprintf(reason, REASON_BYTES, "gets %s", message->id);
    }
}

static enum outcome build(struct gpu *gpu, const char *path, const struct shader *shader,
                          char reason[REASON_BYTES])
{
    const char *extension = extension_for(shader->stage);
    if (extension && !gpu_has(gpu, extension)) {
        snprintf(reason, REASON_BYTES, "needs %s", extension);
        return OUTCOME_SKIP;
    }
    gpu_forget_messages(gpu);
    gpu->validation_errors = 0;
    VkResult result = build_shader(gpu, shader);
    if (gpu->validation_errors) {
        fprintf(stderr, "%s: the validation layer found an error\n", path);
        return OUTCOME_FAIL;
    }
    if (result == VK_SUCCESS)
        return OUTCOME_PASS;
    for (uint32_t i = 0; i < gpu->message_count; i++) {
        if (gpu->messages[i].severity == VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT) {
            fprintf(stderr, "%s: %s\n", path, gpu->messages[i].text);
            name_refusal(&gpu->messages[i], reason);
            return OUTCOME_SKIP;
        }
    }
    fprintf(stderr, "%s: the driver gave VkResult %d, and the layer said nothing\n", path, result);
    return OUTCOME_FAIL;
}

static enum outcome test_file(void *state, const char *path, char reason[REASON_BYTES])
{
    struct gpu *gpu = state;
    struct gpu_settings settings = {.quiet = true, .choose_features = choose_program_features};
    struct shader shader = {0};
    if (!gpu->device && !gpu_open(gpu, settings))
        return OUTCOME_FAIL;
    char *code = read_whole_file(path, &shader.size);
    scl_options *options = code ? scl_options_create(NULL) : NULL;
    if (!options) {
        perror(path);
        free(code);
        return OUTCOME_FAIL;
    }
    scl_options_set_reflection(options, true);
    scl_result *alone = scl_compile(code, shader.size, path, options);
    shader.code = code;
    shader.stage = scl_result_stage(alone);
    shader.reflection = scl_result_reflection(alone);
    enum outcome outcome = OUTCOME_SKIP;
    if (shader.reflection)
        outcome = build(gpu, path, &shader, reason);
    else
        snprintf(reason, REASON_BYTES, "compiles for no device");
    scl_result_free(alone);
    scl_options_free(options);
    free(code);
    return outcome;
}

static bool finish(void *state)
{
    struct gpu *gpu = state;
    gpu->validation_errors = 0;
    gpu_close(gpu);
    return gpu->validation_errors == 0;
}

int main(int argc, char **argv)
{
    struct gpu gpu = {0};
    struct job job = {.worker_count = 1, .state = &gpu, .test = test_file, .finish = finish};
    for (int option; (option = getopt(argc, argv, "j:")) != -1;)
        job.worker_count = option == 'j' ? strtol(optarg, NULL, 10) : 0;
    job.files = argv + optind;
    job.file_count = argc - optind;
    if (job.file_count == 0 || job.worker_count <= 0 || job.worker_count > MAX_WORKERS) {
        fputs("usage: build-shaders [-j WORKERS] FILE...\n", stderr);
        return 2;
    }
    gpu_use_layer();
    return run_in_workers(&job) ? EXIT_SUCCESS : EXIT_FAILURE;
}
