/* What the parts ask of their context: places, the count of work, and a shader's own flags. */
#include "base/context.h"

#include "base/diagnostics.h"
#include "base/flags.h"
#include "base/limits.h"

source_place context_locate(const context *ctx, source_location location)
{
    source_place place = {0};
    if (location && ctx->locate)
        ctx->locate(ctx->front_end, location, &place);
    if (!place.name)
        place.name = ctx->name;
    return place;
}

void context_spend(context *ctx, uint64_t steps, source_location location, const char *task)
{
    ctx->steps += steps;
    if (ctx->steps > LIMIT_STEPS)
        diag_limit(ctx, location, arena_printf(&ctx->memory, "steps to %s", task), LIMIT_STEPS);
}

void context_apply_flags(context *ctx, source_location location, const char *flags, size_t length)
{
    const char *fault = options_parse(&ctx->options, &ctx->memory, FROM_SHADER, flags, length);
    if (fault) {
        diag_error(ctx, DIAG_BAD_OPTION, location, "%s", fault);
        return;
    }
    if (ctx->carried_flags.bytes.count)
        text_append_char(&ctx->carried_flags, ' ');
    for (size_t i = 0; i < length; i++)
        text_append_char(&ctx->carried_flags, (char)(flags[i] ? flags[i] : ' '));
    text_string(&ctx->carried_flags);
}
