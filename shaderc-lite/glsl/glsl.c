/* The GLSL front end from start to finish: preprocess, parse and check, then lower. */
#include "glsl/glsl.h"

#include "glsl/lower/lower.h"
#include "glsl/parse/parse.h"

static translator *new_translator(context *ctx, glsl_source *source, ir_module *module)
{
    translator *t = ARENA_NEW(&ctx->scratch, translator);
    t->ctx = ctx;
    t->memory = &ctx->scratch;
    t->module = module;
    t->source = source;
    t->version = module->glsl_version = source->version;
    t->is_es = module->is_es = source->profile == PROFILE_ES;
    t->is_strict = ctx->options.dialect == DIALECT_OPENGL;
    t->stage = 1U << source->stage | (source->stage == SCL_STAGE_FRAGMENT ? IN_DERIVING : 0);
    t->token = source->tokens.items;
    t->error = (expression){.type = &error_type, .traits = TRAIT_VARIES};
    t->symbol_count = source->names.count;
    t->symbols = ARENA_ARRAY(t->memory, symbol *, t->symbol_count);
    FOR_EACH(name, &source->names)
        t->has_precise |= name->word == WORD_precise;
    module->stage = source->stage;
    module->vulkan_memory_model = source->vulkan_memory_model;
    /* A call with no arguments points into these too. */
    VECTOR_RESERVE(t->memory, &t->operands, MOST_BUILTIN_PARAMETERS);
    VECTOR_RESERVE(t->memory, &t->values, MOST_BUILTIN_PARAMETERS);
    ir_builder_init(&t->builder, module);
    return t;
}

/* The rules that need the whole shader. */
static void check_shader(translator *t)
{
    if (t->source->invariant_all != 0 && t->is_strict && t->is_es && t->version >= 300 &&
        in_stage(t, IN_FRAGMENT))
        report(t, DIAG_WRONG_STAGE, t->source->invariant_all,
               "a fragment shader cannot make all its outputs invariant");
    check_stage_exists(t);
    check_call_graph(t);
    spread_precise(t);
    if (t->ctx->error_count == 0)
        finish_stage(t);
    if (t->ctx->options.lower_left_origin)
        declare_framebuffer_height(t);
}

void glsl_translate(context *ctx, const char *text, size_t size, ir_module *module)
{
    glsl_source *source = glsl_preprocess(ctx, text, size);
    if (ctx->error_count != 0)
        return;
    if (source->stage == SCL_STAGE_UNKNOWN) {
        diag_error(
            ctx, DIAG_UNKNOWN_STAGE, 0,
            "the stage is not known; add '#pragma shader_stage(...)', pass -fshader-stage=, or "
            "give the file an extension such as .frag");
        return;
    }
    translator *t = new_translator(ctx, source, module);
    parse_shader(t);
    if (t->resume == NULL)
        check_shader(t);
    t->token = arena_copy(t->memory, VECTOR_LAST(&source->tokens), sizeof(token));
    VECTOR_RELEASE(&ctx->memory, &source->tokens);
    if (ctx->error_count == 0)
        lower_globals(t);
    if (ctx->error_count == 0 && ctx->options.mode != MODE_SYNTAX_ONLY)
        lower_functions(t);
}
