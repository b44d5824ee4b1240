/* The public calls that read a result. */
#include "api/objects.h"

const char *scl_version(void)
{
    return RELEASE;
}

scl_status scl_result_status(const scl_result *result)
{
    return result->status;
}

const uint32_t *scl_result_spirv(const scl_result *result, size_t *word_count)
{
    bool succeeded = result->status == SCL_STATUS_SUCCESS;
    if (word_count)
        *word_count = succeeded ? result->word_count : 0;
    return succeeded ? result->words : NULL;
}

const char *scl_result_output(const scl_result *result, size_t *size)
{
    bool succeeded = result->status == SCL_STATUS_SUCCESS && result->has_output;
    if (size)
        *size = succeeded ? result->output.bytes.count : 0;
    return succeeded ? result->output.bytes.items : NULL;
}

scl_language scl_result_language(const scl_result *result)
{
    return result->language;
}

scl_stage scl_result_stage(const scl_result *result)
{
    return result->module.stage;
}

bool scl_result_needs_link(const scl_result *result)
{
    if (result->status != SCL_STATUS_SUCCESS)
        return false;
    /* In OpenGL's dialect even a named binding may have to make way for another stage's. */
    bool is_opengl = result->module.glsl_version && result->ctx.options.dialect == DIALECT_OPENGL;
    FOR_EACH(each, &result->module.variables) {
        if ((*each)->flags & IR_VARIABLE_AUTOMATIC ||
            (is_opengl && ir_has(&(*each)->decorations, IR_BINDING)))
            return true;
    }
    return false;
}

const char *scl_result_carried_flags(const scl_result *result)
{
    const text_buffer *flags = &result->ctx.carried_flags;
    return flags->bytes.count && !result->last_diagnostic ? flags->bytes.items : "";
}

const scl_diagnostic *scl_result_diagnostic(const scl_result *result, size_t index)
{
    if (index < result->ctx.diagnostics.count)
        return &result->ctx.diagnostics.items[index];
    return index == result->ctx.diagnostics.count ? result->last_diagnostic : NULL;
}

const char *scl_result_dependency(const scl_result *result, size_t index)
{
    return index < result->ctx.dependencies.count ? result->ctx.dependencies.items[index] : NULL;
}

const scl_reflection *scl_result_reflection(const scl_result *result)
{
    return result->status == SCL_STATUS_SUCCESS ? result->reflection : NULL;
}

void scl_result_free(scl_result *result)
{
    /* The one result with no name is the constant that stands in when none can be allocated. */
    if (!result || !result->ctx.name || result->other_owners-- != 0)
        return;
    arena_free(&result->ctx.memory);
    allocator_release(&result->ctx.memory.allocator, result);
}
