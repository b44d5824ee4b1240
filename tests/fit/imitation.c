/* Modules that look like a runtime's, for tests that have no runtime. */
#include "imitation.h"

#include "base/spirv_module.h"

#include <stdlib.h>
#include <string.h>

enum {
    BOUND_WORD = 3
};

static void *copy_of(const void *bytes, size_t size)
{
    return size ? memcpy(malloc(size), bytes, size) : NULL;
}

static scl_result *compile(const char *text, size_t size, const char *flags)
{
    scl_options *options = scl_options_create(NULL);
    scl_options_parse(options, flags);
    scl_result *result = scl_compile(text, size, "module", options);
    scl_options_free(options);
    return result;
}

static bool precedes_strings(SpvOp opcode)
{
    return opcode == SpvOpCapability ||
           (opcode >= SpvOpExtension && opcode <= SpvOpExecutionMode) ||
           opcode == SpvOpExecutionModeId;
}

static void insert_name(imitation *module, const uint32_t *words, size_t count, const char *name)
{
    const spirv_module in = spirv_open(words, count * sizeof *words);
    uint32_t at = 0;
    while (precedes_strings(spirv_opcode(&in, at = spirv_next(&in, at))))
        continue;
    size_t length = 3 + strlen(name) / 4;
    module->count = count + length;
    module->words = calloc(module->count, sizeof *words);
    memcpy(module->words, words, at * sizeof *words);
    module->words[at] = (uint32_t)length << SpvWordCountShift | SpvOpString;
    module->words[at + 1] = module->words[BOUND_WORD]++;
    memcpy(&module->words[at + 2], name, strlen(name) + 1);
    memcpy(&module->words[at + length], words + at, (count - at) * sizeof *words);
}

imitation imitate(const char *name, const char *text, size_t size)
{
    imitation module = {0};
    size_t count = 0;
    scl_result *result = compile(text, size, "--target-env=vulkan1.3");
    const uint32_t *words = scl_result_spirv(result, &count);
    if (words)
        insert_name(&module, words, count, name);
    scl_result_free(result);

    result = compile(text, size, "--assemble");
    const char *source = scl_result_output(result, &module.source_size);
    module.source = source ? copy_of(source, module.source_size) : NULL;
    module.source_size = source ? module.source_size : 0;
    scl_result_free(result);
    return module;
}

static uint32_t next_random(uint32_t *seed)
{
    *seed = *seed * 1664525 + 1013904223;
    return *seed >> 8;
}

/* Small numbers and neighbours' words make ids and counts that nearly fit. */
static void change_word(uint32_t *words, size_t count, uint32_t *seed)
{
    uint32_t *word = &words[next_random(seed) % count];
    uint32_t choices[] = {*word + 1, *word - 1, UINT32_MAX, 0, 0, 0};
    choices[3] = next_random(seed) % 64;
    choices[4] = words[next_random(seed) % count];
    choices[5] = *word ^ 1U << next_random(seed) % 32;
    *word = choices[next_random(seed) % COUNT_OF(choices)];
}

imitation imitation_damage(const imitation *original, uint32_t seed, unsigned changes)
{
    imitation copy = *original;
    copy.words = copy_of(original->words, copy.count * sizeof *copy.words);
    copy.source = copy_of(original->source, copy.source_size);
    copy.is_damaged = changes > 0;
    for (unsigned i = 0; i < changes; i++) {
        change_word(copy.words, copy.count, &seed);
        if (copy.source)
            change_word(copy.source, copy.source_size / sizeof(uint32_t), &seed);
    }
    return copy;
}

void imitation_free(imitation *module)
{
    free(module->words);
    free(module->source);
}
