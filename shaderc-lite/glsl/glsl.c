/* The GLSL front end from start to finish: preprocess, parse and check, then lower. */
#include "glsl/glsl.h"

#include "glsl/lower/lower.h"
#include "glsl/parse/parse.h"

static glsl_unit *new_unit(context *ctx, glsl_source *source, ir_module *module)
{
    module->glsl_version = source->version;
    module->is_es = source->profile == PROFILE_ES;
    module->stage = source->stage;
    module->vulkan_memory_model = source->vulkan_memory_model;
    token_cursor *start = ARENA_NEW(&ctx->scratch, token_cursor);
    start->next = source->tokens.items;
    glsl_unit *unit = ARENA_RAW_ARRAY(&ctx->scratch, glsl_unit, 1);
    *unit = (glsl_unit){
        .ctx = ctx,
        .memory = &ctx->scratch,
        .module = module,
        .source = source,
        .version = source->version,
        .is_es = module->is_es,
        .is_strict = ctx->options.dialect == DIALECT_OPENGL,
        .stage = 1U << source->stage | (source->stage == SCL_STAGE_FRAGMENT ? IN_DERIVING : 0),
        .cursor = start,
    };
    if (in_stage(unit, IN_WORKGROUP) &&
        extension_set_has(&VECTOR_LAST(&source->extension_states)->enabled,
                          KHR_compute_shader_derivatives))
        unit->stage |= IN_DERIVING;
    return unit;
}

/* A limit that is passed from here on is reported at the end of the file. */
static void release_tokens(glsl_unit *unit)
{
    token_cursor *end = ARENA_NEW(unit->memory, token_cursor);
    end->next = arena_copy(unit->memory, VECTOR_LAST(&unit->source->tokens), sizeof(token));
    unit->cursor = end;
    VECTOR_RELEASE(&unit->ctx->memory, &unit->source->tokens);
}

void glsl_translate(context *ctx, const glsl_object *objects, size_t count, ir_module *module)
{
    glsl_source *source = glsl_preprocess(ctx, objects, count);
    if (ctx->error_count != 0)
        return;
    if (source->stage == SCL_STAGE_UNKNOWN) {
        diag_error(
            ctx, DIAG_UNKNOWN_STAGE, 0,
            "the stage is not known; add '#pragma shader_stage(...)', pass -fshader-stage=, or "
            "give the file an extension such as .frag");
        return;
    }
    glsl_unit *unit = new_unit(ctx, source, module);
    checker *rules = new_checker(unit);
    const checked_shader *shader = parse_shader(unit, rules) ? finish_checking(rules) : NULL;
    release_tokens(unit);
    if (ctx->error_count == 0)
        lower_shader(unit, shader);
}
