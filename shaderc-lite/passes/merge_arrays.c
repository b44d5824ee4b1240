/* Narrows local arrays to the components that are both written and read, and packs them into as few
 * arrays as it can: one after another where their lifetimes are disjoint, and side by side in the
 * components of one vector where they are not. A table of constants stays alone.
 *
 * Arrays are placed in the order in which their lives begin, each straight into its final target,
 * so there are no chains of targets to resolve. */
#include "ir/builder.h"
#include "passes/passes.h"

#include <stdlib.h>

enum {
    /* How many of the latest targets an array may join; a bound keeps the pass linear. */
    OPEN_TARGETS = 32,
    /* Mesa keeps a table of up to this many words in registers, like any other array. */
    SMALL_TABLE_WORDS = 4,
};

/* A position counts the instructions of a function from its start. */
typedef struct loop {
    ir_value marker; /* its IR_LOOP_MERGE */
    uint32_t start;
    uint32_t end;
    uint32_t outer; /* a loop is named by its index; 0 is none */
} loop;

typedef struct access_point {
    uint32_t position;
    uint32_t loop;
} access_point;

typedef struct target {
    ir_value local; /* that of its first array */
    ir_type scalar;
    uint32_t length;
    uint32_t width;
    uint32_t free_from[4]; /* for each component */
    uint32_t array_count;
} target;

typedef struct array {
    ir_value local;
    ir_type element;
    uint32_t length;
    bool is_fixed; /* used in a way that cannot be moved, or with no need to move */
    bool varies;   /* given a value, or at an index, that is no constant */
    uint32_t read_mask;
    uint32_t written_mask;
    access_point first;
    access_point last;
    target *target;
    uint8_t swizzle[4]; /* where each component of its access mask is in the target */
} array;

typedef struct merger {
    ir_module *module;
    ir_builder builder;
    /* The array that a local is, that a pointer leads into, or that a whole element was loaded
     * from. */
    VECTOR(array *) array_of;
    VECTOR(array *) arrays;
    VECTOR(loop) loops;
} merger;

static uint32_t access_mask(const array *a)
{
    return a->read_mask & a->written_mask;
}

static uint32_t whole_mask(ir_type type)
{
    return (1U << ir_components(type)) - 1;
}

/* ---- Finding how each array is used --------------------------------------------------------- */

static void find_arrays(merger *m, const ir_function *function)
{
    ir_module *module = m->module;
    m->arrays.count = 0;
    for (ir_value local = function->first_local; local; local = ir_local_of(module, local)->next) {
        const ir_type_info *info = ir_info(module, ir_pointee(module, local));
        if (info->kind != IR_KIND_ARRAY || !(ir_at(module, local)->flags & IR_LIVE) ||
            ir_local_of(module, local)->initializer || ir_is_specialized(module, info->length) ||
            !ir_is_scalar_or_vector(info->element) || ir_bits(info->element) != 32)
            continue;
        array *found = ARENA_RAW_ARRAY(module->memory, array, 1);
        *found = (array){.local = local, .element = info->element, .length = info->count};
        m->array_of.items[local] = found;
        VECTOR_PUSH(module->memory, &m->arrays, found);
    }
}

/* The components that a pointer to an element, or to one component of it, covers. */
static uint32_t pointer_mask(const ir_module *module, const array *a, ir_value pointer)
{
    return ir_at(module, pointer)->operand_count == 2
               ? whole_mask(a->element)
               : 1U << ir_constant_bits(module, ir_operands(module, pointer)[2], 0);
}

static bool is_movable_access(const ir_module *module, const array *a, ir_value access)
{
    const uint32_t *operands = ir_operands(module, access);
    return ir_bits(ir_type_of(module, operands[1])) == 32 &&
           (ir_at(module, access)->operand_count == 2 ||
            (ir_is_constant(module, operands[2]) &&
             ir_constant_bits(module, operands[2], 0) < ir_components(a->element)));
}

/* The components that an instruction takes from the vector that is its operand `index`. */
static uint32_t components_taken(const ir_module *module, ir_value user, uint32_t index)
{
    const uint32_t *operands = ir_operands(module, user);
    uint32_t whole = whole_mask(ir_type_of(module, operands[index]));
    if (ir_op_of(module, user) == IR_EXTRACT)
        return 1U << operands[1];
    if (ir_op_of(module, user) != IR_SHUFFLE)
        return whole;
    uint32_t both = 0;
    for (uint32_t i = 2; i < ir_at(module, user)->operand_count; i++)
        both |= 1U << operands[i];
    return both >> (index ? ir_components(ir_type_of(module, operands[0])) : 0) & whole;
}

static void note_store(const ir_module *module, array *a, ir_value store)
{
    const uint32_t *operands = ir_operands(module, store);
    a->written_mask |= pointer_mask(module, a, operands[0]);
    a->varies |= !ir_is_constant(module, ir_operands(module, operands[0])[1]) ||
                 !ir_is_constant(module, operands[1]);
}

static void note_use(merger *m, ir_value user, uint32_t index, access_point here)
{
    const ir_module *module = m->module;
    ir_value used = ir_operands(module, user)[index];
    array *a = m->array_of.items[used];
    ir_op op = ir_op_of(module, user);
    if (ir_op_of(module, used) == IR_LOAD) {
        a->read_mask |= components_taken(module, user, index);
    } else if (used == a->local && op == IR_ACCESS && is_movable_access(module, a, user)) {
        m->array_of.items[user] = a;
    } else if (used != a->local && (op == IR_LOAD || op == IR_STORE)) {
        if (op == IR_STORE)
            note_store(module, a, user);
        else if (ir_components(ir_type_of(module, user)) == 1)
            a->read_mask |= pointer_mask(module, a, used);
        else
            m->array_of.items[user] = a;
        a->first = a->first.position ? a->first : here;
        a->last = here;
    } else {
        a->is_fixed = true;
    }
}

static void note_uses(merger *m, ir_value user, access_point here)
{
    const ir_module *module = m->module;
    ir_operand_kinds kinds = ir_operand_kinds_of(ir_op_of(module, user));
    for (uint32_t i = 0; i < ir_at(module, user)->operand_count; i++)
        if (ir_next_operand_kind(&kinds) == 'v' && m->array_of.items[ir_operands(module, user)[i]])
            note_use(m, user, i, here);
}

static void find_uses(merger *m, const ir_function *function)
{
    const ir_module *module = m->module;
    access_point here = {0};
    m->loops.count = 0;
    VECTOR_PUSH(module->memory, &m->loops, (loop){0});
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        const ir_instruction *instruction = ir_at(module, value);
        loop *current = &m->loops.items[here.loop];
        here.position++;
        if (instruction->op == IR_LOOP_MERGE) {
            VECTOR_PUSH(module->memory, &m->loops, (loop){value, here.position, 0, here.loop});
            here.loop = m->loops.count - 1;
        } else if (instruction->op == IR_LABEL && here.loop &&
                   ir_operands(module, value)[0] == ir_operands(module, current->marker)[0]) {
            current->end = here.position;
            here.loop = current->outer;
        } else if (instruction->flags & IR_LIVE && instruction->op != IR_PHI) {
            note_uses(m, value, here);
        }
    }
    /* A phi may take an element that is loaded after it. */
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        if (ir_op_of(module, value) == IR_PHI && ir_at(module, value)->flags & IR_LIVE)
            note_uses(m, value, here);
    }
}

/* What one round of a loop stores, a later round may read, so an array that is used in a loop lives
 * for all of it, unless the loop is older than the array and so makes it anew each round. */
static void extend_lifetime(const merger *m, array *a)
{
    const loop *loops = m->loops.items;
    for (uint32_t at = a->first.loop; loops[at].marker > a->local; at = loops[at].outer)
        a->first.position = loops[at].start;
    for (uint32_t at = a->last.loop; loops[at].marker > a->local; at = loops[at].outer)
        a->last.position = loops[at].end;
}

/* ---- Choosing where each goes --------------------------------------------------------------- */

static uint32_t larger(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

static bool is_free(const target *t, uint32_t component, const array *a)
{
    return t->free_from[component] <= a->first.position;
}

/* The words that `t` would grow by, or UINT64_MAX if the array does not fit. */
static uint64_t growth(const target *t, const array *a)
{
    uint32_t wanted = (uint32_t)__builtin_popcount(access_mask(a));
    uint32_t width = 0;
    for (; wanted && width < 4; width++)
        wanted -= is_free(t, width, a);
    if (wanted)
        return UINT64_MAX;
    return (uint64_t)larger(t->length, a->length) * larger(t->width, width) -
           (uint64_t)t->length * t->width;
}

static void merge(target *t, array *a)
{
    uint32_t next = 0;
    for (uint32_t component = 0; component < 4; component++) {
        if (!(access_mask(a) >> component & 1))
            continue;
        while (next < 3 && !is_free(t, next, a))
            next++;
        a->swizzle[component] = (uint8_t)next;
        t->free_from[next] = a->last.position + 1;
        t->width = larger(t->width, next + 1);
    }
    /* Integers keep every pattern of bits on every device. */
    t->scalar = t->scalar == ir_scalar_of(a->element) ? t->scalar : IR_U32;
    t->length = larger(t->length, a->length);
    t->array_count++;
    a->target = t;
}

static int compare_starts(const void *left, const void *right)
{
    const array *a = *(array *const *)left;
    const array *b = *(array *const *)right;
    if (a->first.position != b->first.position)
        return a->first.position < b->first.position ? -1 : 1;
    return a->local < b->local ? -1 : a->local > b->local;
}

static void choose_targets(merger *m)
{
    target *open[OPEN_TARGETS] = {NULL};
    uint32_t opened = 0;
    FOR_EACH(each, &m->arrays) {
        extend_lifetime(m, *each);
    }
    qsort(m->arrays.items, m->arrays.count, sizeof(array *), compare_starts);
    FOR_EACH(each, &m->arrays) {
        array *a = *each;
        if (a->is_fixed || access_mask(a) == 0)
            continue;
        uint64_t words = (uint64_t)a->length * (uint32_t)__builtin_popcount(access_mask(a));
        /* A driver makes a table read-only data, but not if it is written again after a read. */
        bool is_table = !a->varies && words > SMALL_TABLE_WORDS;
        /* Joining may cost as many words as standing alone, and no more. */
        uint64_t least = words + 1;
        target *best = NULL;
        for (uint32_t i = 0; !is_table && i < OPEN_TARGETS && open[i]; i++) {
            uint64_t cost = growth(open[i], a);
            best = cost < least ? open[i] : best;
            least = cost < least ? cost : least;
        }
        if (!best) {
            best = ARENA_NEW(m->module->memory, target);
            best->local = a->local;
            best->scalar = ir_scalar_of(a->element);
            if (!is_table)
                open[opened++ % OPEN_TARGETS] = best;
        }
        merge(best, a);
    }
}

/* Gives each target its type, and returns whether any array moves. */
static bool retype_targets(merger *m)
{
    ir_module *module = m->module;
    bool any_moves = false;
    FOR_EACH(each, &m->arrays) {
        array *a = *each;
        const target *t = a->target;
        a->is_fixed |= t && t->array_count == 1 && t->width == ir_components(a->element);
        any_moves |= !a->is_fixed;
        if (!t || a->is_fixed || t->local != a->local)
            continue;
        ir_type type = ir_array(module, ir_vector(t->scalar, t->width), t->length, 0);
        type = ir_pointer(module, IR_STORAGE_FUNCTION, type);
        ir_at(module, t->local)->type = type;
        ir_at(module, t->local)->flags &= (uint8_t)~IR_RELAXED;
    }
    return any_moves;
}

/* ---- Moving the loads and stores ------------------------------------------------------------ */

/* An index out of range must not reach another array's values. */
static ir_value confine_index(ir_builder *b, const array *a, ir_value index)
{
    ir_module *module = b->module;
    ir_value bound = ir_op_of(module, index) == IR_UMIN ? ir_operands(module, index)[1] : index;
    if (a->target->array_count == 1 ||
        (ir_is_constant(module, bound) && ir_constant_bits(module, bound, 0) < a->length))
        return index;
    ir_type type = ir_type_of(module, index);
    return ir_binary(b, IR_UMIN, index, ir_constant(module, type, a->length - 1));
}

/* To the target's element, or with `component` below 4 to where that component of the array is. */
static ir_value moved_pointer(ir_builder *b, const array *a, ir_value pointer, uint32_t component)
{
    ir_value indices[2] = {confine_index(b, a, ir_operands(b->module, pointer)[1])};
    bool is_part = component < 4 && a->target->width > 1;
    if (is_part)
        indices[1] = ir_u32(b->module, a->swizzle[component]);
    return ir_access(b, a->target->local, indices, 1 + is_part);
}

static ir_value load_moved(ir_builder *b, const array *a, ir_value pointer, ir_type type)
{
    uint32_t covered = pointer_mask(b->module, a, pointer);
    uint32_t mask = covered & access_mask(a);
    if (mask == 0)
        return ir_undefined(b->module, type);
    bool is_single = (mask & (mask - 1)) == 0;
    uint32_t lowest = (uint32_t)__builtin_ctz(mask);
    ir_value loaded = ir_load(b, moved_pointer(b, a, pointer, is_single ? lowest : 4));
    loaded = ir_bitcast(b, ir_with_scalar(ir_type_of(b->module, loaded), type), loaded);
    /* A component that nothing needs repeats one that is needed. */
    uint8_t swizzle[4] = {0};
    for (uint32_t i = 0; i < ir_components(type) && !is_single; i++)
        swizzle[i] = a->swizzle[mask >> i & 1 ? i : lowest];
    return ir_swizzle(b, loaded, swizzle, ir_components(type));
}

static void store_moved(ir_builder *b, const array *a, ir_value pointer, ir_value value)
{
    uint32_t mask = pointer_mask(b->module, a, pointer) & access_mask(a);
    const target *t = a->target;
    if (mask == 0)
        return;
    bool is_scalar = ir_components(ir_type_of(b->module, value)) == 1;
    bool fills_element = (uint32_t)__builtin_popcount(mask) == t->width;
    uint8_t sources[4] = {0};
    for (uint32_t component = 0; component < 4; component++) {
        if (!(mask >> component & 1))
            continue;
        sources[a->swizzle[component]] = is_scalar ? 0 : (uint8_t)component;
        if (fills_element)
            continue;
        ir_value part = ir_bitcast(b, t->scalar, ir_extract(b, value, is_scalar ? 0 : component));
        ir_store(b, moved_pointer(b, a, pointer, component), part);
    }
    if (fills_element) {
        ir_value whole = ir_swizzle(b, value, sources, t->width);
        whole = ir_bitcast(b, ir_vector(t->scalar, t->width), whole);
        ir_store(b, moved_pointer(b, a, pointer, 4), whole);
    }
}

/* Makes `old` do what the instruction that was just built does, so that its users need no change.
 */
static void take_over(ir_builder *b, ir_value old, ir_value built, ir_value before)
{
    ir_module *module = b->module;
    if (built != b->last || built == before) {
        ir_rewrite(module, old, IR_COPY, &built, 1);
        return;
    }
    ir_instruction *instruction = ir_at(module, old);
    instruction->op = ir_at(module, built)->op;
    instruction->operands = ir_at(module, built)->operands;
    instruction->operand_count = ir_at(module, built)->operand_count;
}

static void move_accesses(merger *m, const ir_function *function)
{
    ir_module *module = m->module;
    ir_builder *b = &m->builder;
    ir_value previous = IR_NONE;
    IR_FOR_EACH_INSTRUCTION(value, module, function) {
        ir_instruction instruction = *ir_at(module, value);
        bool accesses = instruction.op == IR_LOAD || instruction.op == IR_STORE;
        ir_value pointer = accesses ? ir_operands(module, value)[0] : IR_NONE;
        const array *a = m->array_of.items[pointer];
        if (instruction.op == IR_LABEL)
            ir_forget_values(b);
        if (a && !a->is_fixed && instruction.flags & IR_LIVE) {
            ir_begin_insertion(b, previous);
            if (instruction.op == IR_LOAD) {
                take_over(b, value, load_moved(b, a, pointer, instruction.type), previous);
            } else {
                store_moved(b, a, pointer, ir_operands(module, value)[1]);
                ir_rewrite(module, value, IR_NOTHING, NULL, 0);
            }
            ir_end_insertion(b, value);
        } else if (!(instruction.flags & IR_LIVE)) {
            /* It may still speak of an array by its old type. */
            ir_rewrite(module, value, IR_NOTHING, NULL, 0);
        }
        previous = value;
    }
}

void pass_merge_arrays(ir_module *module)
{
    if (!module->has_local_arrays)
        return;
    merger m = {.module = module};
    VECTOR_FILL_ZEROS(module->memory, &m.array_of, module->instructions.count);
    ir_builder_init(&m.builder, module);
    bool has_changed = false;
    FOR_EACH(function, &module->functions) {
        find_arrays(&m, function);
        if (m.arrays.count == 0)
            continue;
        find_uses(&m, function);
        choose_targets(&m);
        if (retype_targets(&m)) {
            move_accesses(&m, function);
            has_changed = true;
        }
    }
    VECTOR_RELEASE(module->memory, &m.array_of);
    if (has_changed)
        pass_mark_live_again(module);
}
