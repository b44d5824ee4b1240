/* Gives each resource that has no binding the lowest free one, the same for one name in all stages.
 */
#include "passes/linking.h"
#include "passes/passes.h"

typedef struct named_resource {
    ir_module *module;
    const ir_variable *variable;
} named_resource;

typedef struct binder {
    arena *memory;
    map taken;       /* by set and binding */
    map lowest_free; /* by set and base: the next free binding is at least so far above it */
    string_table names;
    VECTOR(named_resource) by_name;
} binder;

static uint64_t binding_key(uint32_t set, uint32_t binding)
{
    return (uint64_t)set << 32 | binding;
}

/* The first resource of that name to have a binding, which is this one if there is none. */
static named_resource claim_name(binder *bind, ir_module *module, const ir_variable *variable)
{
    /* A block and a plain uniform may have one name, and still be two things. */
    const char *name = link_name(module, variable);
    if (variable->storage != IR_STORAGE_OPAQUE)
        name = arena_printf(bind->memory, "%u %s", variable->storage, name);
    uint32_t number = string_table_intern(bind->memory, &bind->names, name);
    if (number == bind->by_name.count)
        VECTOR_PUSH(bind->memory, &bind->by_name, (named_resource){module, variable});
    return bind->by_name.items[number];
}

static void check_same_resource(named_resource first, ir_module *module,
                                const ir_variable *variable)
{
    uint32_t flags = first.variable->flags | variable->flags;
    if (flags & (IR_VARIABLE_DEFAULT_BLOCK | IR_VARIABLE_COUNTERS))
        return;
    declaration earlier = declaration_of(first.module, first.variable);
    declaration later = declaration_of(module, variable);
    link_check_types(&earlier, &later, flags & IR_VARIABLE_IMPLICIT_SIZE);
}

static const binding_base *find_base(const ir_module *module, resource_class kind, uint32_t set)
{
    const binding_base *found = NULL;
    FOR_EACH(each, &module->ctx->options.binding_bases) {
        bool is_for_set = each->set == set;
        if (each->resource_class == kind && (is_for_set || each->set == ALL_SPACES) &&
            (each->stage == module->stage || each->stage == SCL_STAGE_UNKNOWN) &&
            (is_for_set || !found || found->set != set))
            found = each;
    }
    return found;
}

static uint32_t base_of(const ir_module *module, const ir_variable *variable)
{
    static const resource_class classes[] = {
        [SCL_RESOURCE_SAMPLER] = RESOURCE_SAMPLER,
        [SCL_RESOURCE_COMBINED_IMAGE_SAMPLER] = RESOURCE_COMBINED,
        [SCL_RESOURCE_SAMPLED_IMAGE] = RESOURCE_TEXTURE,
        [SCL_RESOURCE_STORAGE_IMAGE] = RESOURCE_IMAGE,
        [SCL_RESOURCE_UNIFORM_TEXEL_BUFFER] = RESOURCE_COMBINED,
        [SCL_RESOURCE_STORAGE_TEXEL_BUFFER] = RESOURCE_IMAGE,
        [SCL_RESOURCE_UNIFORM_BUFFER] = RESOURCE_UNIFORM_BUFFER,
        [SCL_RESOURCE_STORAGE_BUFFER] = RESOURCE_STORAGE_BUFFER,
        [SCL_RESOURCE_INPUT_ATTACHMENT] = RESOURCE_TEXTURE,
        [SCL_RESOURCE_ACCELERATION_STRUCTURE] = RESOURCE_ACCELERATION_STRUCTURE,
    };
    if (!module->ctx->options.binding_bases.count || !module->glsl_version)
        return 0;
    resource_class kind = classes[ir_resource_kind(module, variable->storage, variable->type)];
    uint32_t set = variable->decorations.values[IR_SET];
    const binding_base *found = find_base(module, kind, set);
    if (!found && kind == RESOURCE_COMBINED)
        found = find_base(module, RESOURCE_TEXTURE, set);
    return found ? found->base : 0;
}

/* Never 0. OpenGL has a space of bindings for each of these. */
static uint32_t opengl_space(const ir_module *module, const ir_variable *variable)
{
    return variable->flags & IR_VARIABLE_COUNTERS
               ? UINT32_MAX
               : 1U + ir_resource_kind(module, variable->storage, variable->type);
}

/* In Vulkan's GLSL the name of a resource that has a binding means nothing. */
static void note_explicit(binder *bind, ir_module *module, ir_variable *variable, bool is_linked)
{
    uint32_t *values = variable->decorations.values;
    values[IR_BINDING] += base_of(module, variable);
    uint32_t *taker =
        map_slot(bind->memory, &bind->taken, binding_key(values[IR_SET], values[IR_BINDING]));
    if (is_opengl(module) && *taker && *taker != opengl_space(module, variable)) {
        variable->declared_binding = values[IR_BINDING] + 1;
        variable->decorations.present &= ~(1U << IR_BINDING);
        return;
    }
    *taker = opengl_space(module, variable);
    if (!is_linked || !module->glsl_version)
        return;
    named_resource first = claim_name(bind, module, variable);
    if (first.module == module || !is_opengl(module))
        return;
    if (first.variable->decorations.values[IR_BINDING] == values[IR_BINDING]) {
        check_same_resource(first, module, variable);
        return;
    }
    declaration earlier = declaration_of(first.module, first.variable);
    declaration later = declaration_of(module, variable);
    link_report(DIAG_LINK_BINDING_MISMATCH, &earlier, &later, "has different bindings");
}

static void refuse_unbound(ir_module *module, const ir_variable *variable)
{
    if (variable->flags & IR_VARIABLE_DEFAULT_BLOCK)
        diag_error(
            module->ctx, DIAG_NOT_PLACED, variable->location,
            "a uniform that is not opaque must be in a block, or -fauto-bind-uniforms given");
    else
        diag_error(module->ctx, DIAG_NOT_PLACED, variable->location,
                   "'%s' needs layout(binding = N), or the flag -fauto-bind-uniforms",
                   link_name(module, variable));
}

static void assign(binder *bind, ir_module *module, ir_variable *variable, bool is_linked)
{
    ir_decorations *decorations = &variable->decorations;
    if (module->ctx->options.requires_bindings && ir_is_kept(variable))
        refuse_unbound(module, variable);
    variable->flags |= IR_VARIABLE_AUTOMATIC;
    named_resource first =
        is_linked ? claim_name(bind, module, variable) : (named_resource){module, variable};
    if (first.module != module) {
        check_same_resource(first, module, variable);
        ir_decorate(decorations, IR_SET, first.variable->decorations.values[IR_SET]);
        ir_decorate(decorations, IR_BINDING, first.variable->decorations.values[IR_BINDING]);
        return;
    }
    uint32_t set = decorations->values[IR_SET];
    uint32_t base = base_of(module, variable);
    uint32_t *above = map_slot(bind->memory, &bind->lowest_free, binding_key(set, base));
    while (map_get(&bind->taken, binding_key(set, base + *above)))
        ++*above;
    ir_decorate(decorations, IR_BINDING, base + *above);
    *map_slot(bind->memory, &bind->taken, binding_key(set, base + *above)) =
        opengl_space(module, variable);
}

typedef enum binding_round {
    ROUND_EXPLICIT,
    ROUND_AUTOMATIC,
    ROUND_DEFAULT_BLOCK,
    ROUND_UNUSED,
    ROUND_COUNT
} binding_round;

static binding_round round_of(const ir_module *module, const ir_variable *variable)
{
    if (ir_has(&variable->decorations, IR_BINDING))
        return ROUND_EXPLICIT;
    if (module->ctx->options.binds_used_first && !(variable->flags & IR_VARIABLE_USED))
        return ROUND_UNUSED;
    return variable->flags & IR_VARIABLE_DEFAULT_BLOCK ? ROUND_DEFAULT_BLOCK : ROUND_AUTOMATIC;
}

bool pass_may_choose_bindings(ir_module *module)
{
    bool found = false;
    FOR_EACH(each, &module->variables) {
        if (ir_takes_binding(*each)) {
            ir_mark(&(*each)->decorations, IR_SET);
            found |= round_of(module, *each) != ROUND_EXPLICIT || is_opengl(module);
        }
    }
    return found;
}

void pass_assign_bindings(ir_module *const *stages, uint32_t count)
{
    bool has_work = count > 1;
    for (uint32_t i = 0; i < count; i++)
        has_work |=
            pass_may_choose_bindings(stages[i]) || stages[i]->ctx->options.binding_bases.count;
    binder bind = {.memory = stages[0]->memory};
    for (binding_round round = 0; has_work && round < ROUND_COUNT; round++) {
        for (uint32_t i = 0; i < count; i++) {
            FOR_EACH(each, &stages[i]->variables) {
                if (!ir_takes_binding(*each) || round_of(stages[i], *each) != round)
                    continue;
                if (round == ROUND_EXPLICIT)
                    note_explicit(&bind, stages[i], *each, count > 1);
                else
                    assign(&bind, stages[i], *each, count > 1);
            }
        }
    }
}
