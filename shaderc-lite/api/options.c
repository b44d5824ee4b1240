/* The public calls that make and change options. */
#include "api/objects.h"
#include "base/flags.h"

enum {
    FIRST_BLOCK_BYTES = 1024
};

scl_options *scl_options_create(const scl_allocator *allocator)
{
    scl_options *created = allocator_allocate(allocator, sizeof *created);
    if (created) {
        *created = (scl_options){0};
        arena_init(&created->memory, allocator, FIRST_BLOCK_BYTES);
        options_init(&created->settings);
    }
    return created;
}

scl_options *scl_options_derive(const scl_options *own_options, const scl_allocator *allocator)
{
    scl_options *derived =
        scl_options_create(allocator || !own_options ? allocator : &own_options->memory.allocator);
    if (derived && own_options)
        options_copy(&derived->settings, &own_options->settings);
    return derived;
}

void scl_options_free(scl_options *own_options)
{
    if (!own_options)
        return;
    arena_free(&own_options->memory);
    allocator_release(&own_options->memory.allocator, own_options);
}

const char *scl_options_parse(scl_options *own_options, const char *flags)
{
    jmp_buf escape;
    own_options->memory.escape = &escape;
    if (setjmp(escape))
        return "out of memory";
    return options_parse(&own_options->settings, &own_options->memory, FROM_CALLER, flags,
                         strlen(flags));
}

const char *scl_options_parse_words(scl_options *own_options, const char *const *words,
                                    size_t count, size_t *taken)
{
    jmp_buf escape;
    own_options->memory.escape = &escape;
    if (setjmp(escape))
        return "out of memory";
    return options_parse_words(&own_options->settings, &own_options->memory, FROM_CALLER, words,
                               count, taken);
}

void scl_options_set_stage(scl_options *own_options, scl_stage stage)
{
    bool is_stage = stage >= SCL_STAGE_VERTEX && stage <= SCL_STAGE_CALLABLE;
    own_options->settings.stage = is_stage ? stage : SCL_STAGE_UNKNOWN;
}

bool scl_options_set_feature(scl_options *own_options, const char *name, bool present)
{
    return options_set_feature(&own_options->settings, name, present);
}

void scl_options_set_spirv_version(scl_options *own_options, uint32_t minor)
{
    own_options->settings.spirv_version = 10 + (minor < 6 ? minor : 6);
}

void scl_options_set_dual_source_blend(scl_options *own_options, bool enabled)
{
    own_options->settings.dual_source_blend = enabled;
}

void scl_options_verify_checksums(scl_options *own_options, bool enabled)
{
    own_options->settings.verify_checksum = enabled;
}

void scl_options_set_disassemble(scl_options *own_options)
{
    own_options->settings.mode = MODE_DISASSEMBLE;
}

void scl_options_set_sample_count(scl_options *own_options, uint32_t count)
{
    if (!own_options->settings.sample_count)
        own_options->settings.sample_count = count;
}

bool scl_options_inherit(scl_options *own_options, const scl_result *result)
{
    return scl_options_parse(own_options, scl_result_carried_flags(result)) == NULL;
}

bool scl_options_set_limit(scl_options *own_options, const char *name, int64_t value)
{
    return device_limits_set(&own_options->settings.limits, name, value);
}

void scl_options_clear_limits(scl_options *own_options)
{
    own_options->settings.limits.known = 0;
}

void scl_options_set_reflection(scl_options *own_options, bool enabled)
{
    own_options->settings.reflect = enabled;
}

bool scl_options_set_fit(scl_options *own_options, const scl_fit *fit)
{
    if (fit && !scl_fit_is_sound(fit))
        return false;
    own_options->settings.fit = fit;
    return true;
}

void scl_options_confine_includes(scl_options *own_options, bool confined)
{
    own_options->settings.confine_includes = confined;
}

void scl_options_set_include_callback(scl_options *own_options, scl_include_callback callback,
                                      void *user)
{
    own_options->settings.include_callback = callback;
    own_options->settings.include_user = user;
}

bool scl_options_set_previous_outputs(scl_options *own_options, scl_register_parts outputs)
{
    return options_set_previous_outputs(&own_options->settings, outputs);
}

bool scl_options_set_input_primitive(scl_options *own_options, uint32_t vertices)
{
    if (vertices == 0 || vertices == 5 || vertices > 6)
        return false;
    own_options->settings.input_vertices = vertices;
    return true;
}

bool scl_options_exchange_outputs(scl_options *own_options,
                                  const uint8_t others[SCL_EXCHANGED_LOCATIONS])
{
    return options_exchange_outputs(&own_options->settings, others);
}
