/* The public calls that make and change options. */
#include "api/objects.h"

enum {
    FIRST_BLOCK_BYTES = 1024
};

scl_options *scl_options_create(const scl_allocator *allocator)
{
    scl_options *created = allocator_allocate(allocator, sizeof *created);
    if (created) {
        arena_init(&created->memory, allocator, FIRST_BLOCK_BYTES);
        options_init(&created->settings);
    }
    return created;
}

scl_options *scl_options_derive(const scl_options *options, const scl_allocator *allocator)
{
    scl_options *derived =
        scl_options_create(allocator || !options ? allocator : &options->memory.allocator);
    if (derived && options)
        options_copy(&derived->settings, &options->settings);
    return derived;
}

void scl_options_free(scl_options *options)
{
    if (!options)
        return;
    arena_free(&options->memory);
    allocator_release(&options->memory.allocator, options);
}

const char *scl_options_parse(scl_options *options, const char *flags)
{
    jmp_buf escape;
    options->memory.escape = &escape;
    if (setjmp(escape))
        return "out of memory";
    return options_parse(&options->settings, &options->memory, FROM_CALLER, flags, strlen(flags));
}

const char *scl_options_parse_words(scl_options *options, const char *const *words, size_t count,
                                    size_t *taken)
{
    jmp_buf escape;
    options->memory.escape = &escape;
    if (setjmp(escape))
        return "out of memory";
    return options_parse_words(&options->settings, &options->memory, FROM_CALLER, words, count,
                               taken);
}

void scl_options_set_stage(scl_options *options, scl_stage stage)
{
    bool is_stage = stage >= SCL_STAGE_VERTEX && stage <= SCL_STAGE_CALLABLE;
    options->settings.stage = is_stage ? stage : SCL_STAGE_UNKNOWN;
}

bool scl_options_set_feature(scl_options *options, const char *name, bool present)
{
    return options_set_feature(&options->settings, name, present);
}

void scl_options_set_reflection(scl_options *options, bool enabled)
{
    options->settings.reflect = enabled;
}

void scl_options_confine_includes(scl_options *options, bool confined)
{
    options->settings.confine_includes = confined;
}

void scl_options_set_include_callback(scl_options *options, scl_include_callback callback,
                                      void *user)
{
    options->settings.include_callback = callback;
    options->settings.include_user = user;
}
