/* The checker's beginning and end. */
#include "glsl/check/state.h"

checker *new_checker(glsl_unit *unit)
{
    checker *c = ARENA_NEW(unit->memory, checker);
    c->unit = unit;
    c->ctx = unit->ctx;
    c->memory = unit->memory;
    c->module = unit->module;
    c->folder = new_lowering(unit, &c->shader);
    c->error = (expression){.type = &error_type, .traits = TRAIT_VARIES};
    c->symbol_count = unit->source->names.count;
    c->symbols = ARENA_ARRAY(c->memory, symbol *, c->symbol_count);
    for (name_id name = 1, count = c->symbol_count; name < count; name++) {
        glsl_word word = name_word(unit, name);
        if (word == WORD_NONE)
            continue;
        c->shader.has_precise |= word == WORD_precise;
        if (word >= WORD_gl_DepthRangeParameters && word <= WORD_gl_FogParameters &&
            allows(unit, word == WORD_gl_DepthRangeParameters ? GATE_OPENGL : GATE_COMPATIBILITY))
            declare_state_struct(c, name);
    }
    return c;
}

const checked_shader *finish_checking(checker *c)
{
    if (c->unit->source->invariant_all != 0 && c->unit->is_strict && c->unit->is_es &&
        c->unit->version >= 300 && in_stage(c->unit, IN_FRAGMENT))
        report(c->unit, DIAG_WRONG_STAGE, c->unit->source->invariant_all,
               "a fragment shader cannot make all its outputs invariant");
    check_stage_exists(c);
    check_call_graph(c);
    spread_precise(c);
    if (c->ctx->error_count == 0)
        finish_stage(c);
    if (c->ctx->options.lower_left_origin)
        declare_framebuffer_height(c);
    return &c->shader;
}
