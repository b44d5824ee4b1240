/* Translates a container: the order of the work, the stage's modes, and how bodies become
 * functions. */
#include "base/limits.h"
#include "dxbc/dxbc.h"
#include "dxbc/lift/barriers.h"
#include "dxbc/lift/lifter.h"
#include "dxbc/listing/listing.h"
#include "ir/float_modes.h"

enum {
    LEAST_SSA_TEMPS = 256,
    MOST_SSA_TEMPS = UINT16_MAX - HELD_TEMPS,
    SSA_TEMPS_PER_INSTRUCTION = 64,
    USUAL_GROWTH = 3, /* instructions of the IR for each of DXBC */
    MOST_EXPECTED = 8 << 10,
    /* Up to this size, a second arena would take more time than its memory is worth. */
    SMALL_CONTAINER_BYTES = 32 << 10,
};

/* ---- Modes ---------------------------------------------------------------------------------- */

static void set_mode(lifter *l, ir_mode mode)
{
    ir_set_mode(l->module, mode, 0, 0, 0);
}

static void set_pixel_modes(lifter *l)
{
    const dxbc_shader *shader = l->shader;
    if (shader->global_flags & FLAG_EARLY_DEPTH_STENCIL)
        set_mode(l, IR_MODE_EARLY_FRAGMENT_TESTS);
    if (declares_file(shader, FILE_DEPTH) || declares_file(shader, FILE_DEPTH_GREATER) ||
        declares_file(shader, FILE_DEPTH_LESS))
        set_mode(l, IR_MODE_DEPTH_REPLACING);
    if (declares_file(shader, FILE_DEPTH_GREATER))
        set_mode(l, IR_MODE_DEPTH_GREATER);
    else if (declares_file(shader, FILE_DEPTH_LESS))
        set_mode(l, IR_MODE_DEPTH_LESS);
    if (declares_file(shader, FILE_STENCIL))
        set_mode(l, IR_MODE_STENCIL_REF_REPLACING);
}

static void set_geometry_modes(lifter *l)
{
    static const uint8_t inputs[] = {[1] = IR_MODE_INPUT_POINTS,
                                     [2] = IR_MODE_INPUT_LINES,
                                     [3] = IR_MODE_TRIANGLES,
                                     [4] = IR_MODE_INPUT_LINES_ADJACENCY,
                                     [6] = IR_MODE_INPUT_TRIANGLES_ADJACENCY};
    static const uint8_t outputs[] = {IR_MODE_OUTPUT_POINTS, IR_MODE_OUTPUT_LINE_STRIP,
                                      IR_MODE_OUTPUT_TRIANGLE_STRIP};
    const dxbc_shader *shader = l->shader;
    set_mode(l, (ir_mode)inputs[shader->input_vertices]);
    set_mode(l, (ir_mode)outputs[shader->output_topology / 2]);
    ir_set_mode(l->module, IR_MODE_OUTPUT_VERTICES, shader->output_vertices, 0, 0);
    ir_set_mode(l->module, IR_MODE_INVOCATIONS, shader->instance_count ? shader->instance_count : 1,
                0, 0);
}

/* The compiled shader has already rounded the factors of pow2, which is then the same as integer.
 */
static void set_tessellation_modes(lifter *l)
{
    static const uint8_t domains[] = {[1] = IR_MODE_ISOLINES, IR_MODE_TRIANGLES, IR_MODE_QUADS};
    static const uint8_t spacings[] = {IR_MODE_SPACING_EQUAL, IR_MODE_SPACING_EQUAL,
                                       IR_MODE_SPACING_EQUAL, IR_MODE_SPACING_FRACTIONAL_ODD,
                                       IR_MODE_SPACING_FRACTIONAL_EVEN};
    const dxbc_shader *shader = l->shader;
    set_mode(l, (ir_mode)domains[shader->domain]);
    if (shader->program.stage == DXBC_DOMAIN)
        return;
    set_mode(l, (ir_mode)spacings[shader->partitioning]);
    set_mode(l, shader->tessellator_output == TESSELLATOR_COUNTERCLOCKWISE
                    ? IR_MODE_VERTEX_ORDER_CCW
                    : IR_MODE_VERTEX_ORDER_CW);
    if (shader->tessellator_output == TESSELLATOR_POINTS)
        set_mode(l, IR_MODE_POINT_MODE);
    ir_set_mode(l->module, IR_MODE_OUTPUT_VERTICES, shader->output_vertices, 0, 0);
}

static void set_modes(lifter *l)
{
    const uint32_t *group = l->shader->thread_group;
    dxbc_stage stage = l->shader->program.stage;
    l->module->flush_denormals = true;
    ir_set_direct3d_float_modes(l->module, l->shader->has_doubles);
    if (stage == DXBC_PIXEL)
        set_pixel_modes(l);
    else if (stage == DXBC_GEOMETRY)
        set_geometry_modes(l);
    else if (stage == DXBC_COMPUTE)
        ir_set_mode(l->module, IR_MODE_LOCAL_SIZE, group[0], group[1], group[2]);
    else if (stage != DXBC_VERTEX)
        set_tessellation_modes(l);
}

/* ---- Bodies --------------------------------------------------------------------------------- */

static bool can_saturate(const dxbc_opcode_info *info)
{
    return info->suffixes == WORDS_SATURATE || info->suffixes == WORDS_RESULT ||
           info->suffixes == WORDS_COUNT;
}

static void lift_code(lifter *l, const dxbc_body *body)
{
    const dxbc_shader *shader = l->shader;
    const dxbc_instruction *instructions = shader->program.instructions;
    uint32_t always_precise = shader->global_flags & FLAG_REFACTORING_ALLOWED ? 0 : IR_PRECISE;
    if (!l->body)
        add_arrays(l);
    l->body = body;
    for (uint32_t i = body->first; i < body->end; i++) {
        const dxbc_instruction *instruction = &instructions[i];
        const dxbc_opcode_info *info = info_of(instruction);
        if (info->part == PART_NONE || (info->part != PART_FLOW && l->b->block == IR_NONE))
            continue;

        l->instruction = instruction;
        l->saturates = instruction->token & OPCODE_SATURATE && can_saturate(info);
        l->b->location = location_of(instruction);
        l->b->flags =
            token_field(instruction->token, OPCODE_PRECISE_SHIFT, 4) ? IR_PRECISE : always_precise;
        if (l->barriers && l->barriers[i])
            lift_barrier(l, l->barriers[i]);
        if (info->part == PART_FLOW)
            i += lift_flow(l);
        else if (info->part == PART_ARITHMETIC)
            lift_arithmetic(l);
        else if (info->part == PART_RESOURCE_READ)
            lift_resource_read(l);
        else
            lift_memory_write(l);
    }
    if (body->end < shader->program.instruction_count)
        l->b->location = location_of(&instructions[body->end]);
    if (body->kind == BODY_MAIN && l->b->block != IR_NONE)
        finish_shader(l);
}

static void run_body(lifter *l, const dxbc_body *body)
{
    ir_value function = l->functions[body - l->shader->bodies.items];
    if (function)
        ir_call(l->b, function, NULL, 0);
    else
        lift_code(l, body);
}

static void forget_registers(lifter *l, uint32_t first)
{
    if (first < l->ssa_count)
        memset(l->registers[first], 0, (l->ssa_count - first) * sizeof *l->registers);
}

/* Every invocation makes its control point. After a barrier, the first runs each instance of each
 * fork and join phase in turn, with its id as a constant. */
static void lift_hull(lifter *l)
{
    ir_builder *b = l->b;
    const dxbc_body *body = l->shader->bodies.items + 1;
    const dxbc_body *end = l->shader->bodies.items + l->shader->bodies.count;
    if (body < end && body->kind == BODY_CONTROL_POINT)
        run_body(l, body++);
    else
        pass_control_point_through(l);
    store_outputs(l, TABLE_OUTPUT);
    forget_registers(l, 0);
    memset(l->written_at, 0, sizeof l->written_at);

    IR_EMIT(b, IR_CONTROL_BARRIER, IR_NONE, ir_u32(l->module, IR_SCOPE_WORKGROUP),
            ir_u32(l->module, IR_SCOPE_INVOCATION), ir_u32(l->module, 0));
    ir_if(b, with_constant(l, IR_IEQ, load_invocation_id(l), 0), 0);
    for (; body < end; body++) {
        for (uint32_t instance = 0;
             body->kind != BODY_SUBROUTINE && instance < body->instance_count; instance++) {
            slot id = literal_slot(instance);
            forget_registers(l, HELD_TEMPS);
            store_held(l, HELD_INSTANCE, FULL_MASK, (const slot[]){id, id, id, id});
            run_body(l, body);
        }
    }
    store_outputs(l, TABLE_PATCH);
    ir_end_if(b);
}

static bool has_ordered_views(const dxbc_shader *shader)
{
    FOR_EACH(resource, &shader->resources)
        if (resource->file == FILE_UAV && resource->flags & UAV_RASTERIZER_ORDERED)
            return shader->program.stage == DXBC_PIXEL;
    return false;
}

/* An interlock must begin and end once, outside all control flow, so it holds the whole shader. */
static void lift_interlocked(lifter *l)
{
    set_mode(l, l->shader->runs_per_sample ? IR_MODE_SAMPLE_INTERLOCK_ORDERED
                                           : IR_MODE_PIXEL_INTERLOCK_ORDERED);
    ir_emit(l->b, IR_BEGIN_INTERLOCK, IR_NONE, NULL, 0);
    run_body(l, l->shader->bodies.items);
    ir_emit(l->b, IR_END_INTERLOCK, IR_NONE, NULL, 0);
}

/* A body is a function of its own if it is called, or if something must follow its early return.
 * Returns whether functions then share registers. */
static bool declare_functions(lifter *l, bool is_interlocked)
{
    const dxbc_shader *shader = l->shader;
    bool shares_registers = false;
    l->functions = ARENA_ARRAY(l->module->memory, ir_value, shader->bodies.count);
    for (uint32_t i = 0; i < shader->bodies.count; i++) {
        const dxbc_body *body = &shader->bodies.items[i];
        if (body->kind == BODY_SUBROUTINE ||
            (body->returns_early && (body->kind != BODY_MAIN || is_interlocked))) {
            l->functions[i] = ir_add_function(l->module, NULL, IR_VOID, NULL, 0, VERSION_LOCATION);
            shares_registers |= body->kind != BODY_MAIN;
        }
    }
    return shares_registers;
}

/* Without demotion, derivatives hold only if the pixel runs on. That is safe if it has no effect
 * and cannot be caught in a loop that its discard was there to avoid. */
static bool defers_discard(const lifter *l)
{
    const dxbc_shader *shader = l->shader;
    return shader->has_discard && shader->derives_after_discard && !shader->has_side_effects &&
           !shader->has_loops && !options_has_feature(&l->ctx->options, FEATURE_DEMOTE);
}

/* Each branch, join and phase costs a look at every register. So that the work stays linear, a
 * program with very many of both keeps its later temporaries in variables. */
static uint32_t count_ssa_temps(const dxbc_shader *shader)
{
    uint64_t looks =
        shader->flow_count + (uint64_t)LIMIT_PHASE_INSTANCES * (shader->bodies.count - 1) + 1;
    uint64_t count =
        (uint64_t)SSA_TEMPS_PER_INSTRUCTION * shader->program.instruction_count / looks;
    count = count < LEAST_SSA_TEMPS  ? LEAST_SSA_TEMPS
            : count > MOST_SSA_TEMPS ? MOST_SSA_TEMPS
                                     : count;
    return count < shader->temp_count ? (uint32_t)count : shader->temp_count;
}

static void prepare_registers(lifter *l, bool in_memory)
{
    uint32_t temps = l->shader->temp_count;
    l->ssa_count = in_memory ? 0 : HELD_TEMPS + count_ssa_temps(l->shader);
    l->registers = arena_allocate_zeroed(l->shader->scratch, l->ssa_count, sizeof *l->registers);
    l->inputs = arena_allocate_array(l->module->memory, VARYING_REGISTERS, sizeof *l->inputs);
    l->spills = ARENA_ARRAY(l->module->memory, ir_value, HELD_TEMPS + temps - l->ssa_count);
    l->plans = dxbc_plan(l->shader, l->ssa_count);
    if (defers_discard(l)) {
        ir_variable *flag =
            ir_add_variable(l->module, IR_STORAGE_PRIVATE, IR_BOOL, "discarded", VERSION_LOCATION);
        flag->initializer = ir_zero(l->module, IR_BOOL);
        l->discarded = flag->value;
    }
}

static void lift_functions(lifter *l)
{
    const dxbc_shader *shader = l->shader;
    bool is_interlocked = has_ordered_views(shader);
    /* Moves and equal values make no IR, so the limit on the IR's size would not bound the time. */
    FOR_EACH(body, &shader->bodies)
        context_spend(l->ctx,
                      (uint64_t)body->instance_count * (body->end - body->first + 1) *
                          STEPS_FOR_A_PART,
                      0, "translate each instance of each instruction");
    l->module->entry_point = ir_add_function(l->module, "main", IR_VOID, NULL, 0, VERSION_LOCATION);
    prepare_registers(l, declare_functions(l, is_interlocked));

    bool is_compute = shader->program.stage == DXBC_COMPUTE;
    if (is_compute && l->ctx->options.shared_memory_barriers)
        l->barriers = dxbc_place_barriers(shader);

    ir_begin_function(l->b, l->module->entry_point);
    if (is_compute && l->ctx->options.zero_shared_memory)
        zero_shared_memory(l);
    if (shader->program.stage == DXBC_HULL)
        lift_hull(l);
    else if (is_interlocked)
        lift_interlocked(l);
    else
        lift_code(l, shader->bodies.items);
    ir_end_function(l->b);

    for (uint32_t i = 0; i < shader->bodies.count; i++) {
        if (!l->functions[i])
            continue;
        ir_begin_function(l->b, l->functions[i]);
        lift_code(l, &shader->bodies.items[i]);
        ir_end_function(l->b);
    }
}

/* ---- The whole ------------------------------------------------------------------------------ */

/* Later passes ask for places, so the container stays in the arena. */
static dxbc_shader *read_shader(context *ctx, const void *code, size_t size)
{
    dxbc_container *container = ARENA_NEW(&ctx->memory, dxbc_container);
    dxbc_read_container(ctx, code, size, container);
    if (container->flags.size)
        context_apply_flags(ctx, 0, (const char *)container->flags.bytes, container->flags.size);
    if (ctx->error_count)
        diag_stop(ctx);
    if (ctx->options.verify_checksum)
        dxbc_verify_checksum(ctx, code);

    dxbc_shader *shader = ARENA_NEW(&ctx->memory, dxbc_shader);
    shader->ctx = ctx;
    shader->scratch = size > SMALL_CONTAINER_BYTES ? &ctx->scratch : &ctx->memory;
    shader->container = container;
    dxbc_decode(ctx, shader->scratch, container->tokens, container->token_count, &shader->program);
    dxbc_listing *listing = dxbc_current_listing(ctx);
    if (!listing) {
        listing = dxbc_create_listing(ctx);
        listing->container = container;
    }
    if (ctx->options.debug_info) {
        dxbc_complete_listing(listing);
        VECTOR_PUSH(&ctx->memory, &ctx->sources,
                    (source_text){ctx->name, listing->text, listing->size});
    }
    return shader;
}

void dxbc_translate(context *ctx, const void *code, size_t size, struct ir_module *module)
{
    static const scl_stage stages[DXBC_STAGE_COUNT] = {
        SCL_STAGE_FRAGMENT,     SCL_STAGE_VERTEX,          SCL_STAGE_GEOMETRY,
        SCL_STAGE_TESS_CONTROL, SCL_STAGE_TESS_EVALUATION, SCL_STAGE_COMPUTE};
    dxbc_shader *shader = read_shader(ctx, code, size);
    module->stage = stages[shader->program.stage];
    dxbc_check(shader);

    uint32_t expected = shader->program.instruction_count * USUAL_GROWTH;
    ir_expect_instructions(module, expected < MOST_EXPECTED ? expected : MOST_EXPECTED);

    lifter l = {.module = module, .ctx = ctx, .shader = shader};
    l.b = &l.builder;
    ir_builder_init(l.b, module);
    l.b->location = VERSION_LOCATION;
    set_modes(&l);
    bind_resources(&l);
    bind_varyings(&l);
    bind_stream_output(&l);
    if (ctx->options.reflect)
        describe_varyings(&l);
    if (!ctx->error_count)
        lift_functions(&l);
}
