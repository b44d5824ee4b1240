/* Checks signatures and the declarations of inputs and outputs, and gathers what they say. */
#include "dxbc/check/checker.h"

enum {
    INTERPOLATION_COUNT = 8
};

static uint32_t fill_gaps(uint32_t mask)
{
    return (UINT32_MAX >> __builtin_clz(mask)) & ~((mask & -mask) - 1);
}

void checker_add_varying(checker *c, varying_table *table, dxbc_varying varying)
{
    VECTOR_PUSH(&c->ctx->memory, &table->varyings, varying);
    for (uint32_t mask = varying.mask; mask; mask &= mask - 1)
        table->at[varying.number][first_component(mask)] = (uint8_t)table->varyings.count;
}

/* A signature names each kind of tessellation factor once, and counts them by semantic index. */
static system_value system_value_of(const dxbc_element *element)
{
    static const struct {
        uint8_t first;
        uint8_t count;
    } factors[] = {{SYSTEM_QUAD_EDGE, 4},       {SYSTEM_QUAD_INSIDE, 2}, {SYSTEM_TRIANGLE_EDGE, 3},
                   {SYSTEM_TRIANGLE_INSIDE, 1}, {SYSTEM_LINE_DETAIL, 1}, {SYSTEM_LINE_DENSITY, 1}};
    if (element->system_value < SYSTEM_QUAD_EDGE)
        return (system_value)element->system_value;
    uint32_t kind = element->system_value - SYSTEM_QUAD_EDGE;
    if (kind >= COUNT_OF(factors))
        return SYSTEM_NONE;
    return (system_value)(factors[kind].first + element->semantic_index % factors[kind].count);
}

static void check_element(checker *c, table_kind kind, const dxbc_element *element)
{
    bool has_streams = kind == TABLE_OUTPUT && c->program->stage == DXBC_GEOMETRY;
    if (element->number == NO_REGISTER || !element->mask)
        return;
    if (element->number >= VARYING_REGISTERS || element->stream >= (has_streams ? STREAMS : 1))
        diag_fatal(c->ctx, DIAG_DXBC_SIGNATURE, 0,
                   "the signature puts %s%u in register %u of stream %u, which does not exist",
                   element->semantic, element->semantic_index, element->number, element->stream);
    varying_table *table = &c->shader->tables[kind + element->stream];
    uint32_t mask = fill_gaps(element->mask);
    if (covered_mask(table, element->number) & mask)
        diag_fatal(c->ctx, DIAG_DXBC_SIGNATURE, 0,
                   "the signature puts %s%u where another element is, in register %u",
                   element->semantic, element->semantic_index, element->number);
    c->shader->has_streams |= element->stream != 0;
    /* The types of 16 bits follow those of 32, in the same order. */
    uint32_t type =
        element->component_type - (element->component_type > COMPONENT_FLOAT ? COMPONENT_FLOAT : 0);
    checker_add_varying(
        c, table,
        (dxbc_varying){
            .semantic = element->semantic,
            .semantic_index = element->semantic_index,
            .number = (uint8_t)element->number,
            .mask = (uint8_t)mask,
            .component_type =
                (uint8_t)(type == COMPONENT_UINT || type == COMPONENT_INT ? type : COMPONENT_FLOAT),
            .system = (uint8_t)system_value_of(element),
        });
}

void check_signatures(checker *c)
{
    static const uint8_t tables[] = {TABLE_INPUT, TABLE_OUTPUT, TABLE_PATCH};
    dxbc_stage stage = c->program->stage;
    uint32_t count = stage == DXBC_COMPUTE                        ? 0
                     : stage == DXBC_HULL || stage == DXBC_DOMAIN ? SIGNATURE_KIND_COUNT
                                                                  : SIGNATURE_PATCH;
    for (uint32_t i = 0; i < count; i++) {
        const dxbc_signature *signature = &c->shader->container->signatures[i];
        VECTOR_RESERVE(&c->ctx->memory, &c->shader->tables[tables[i]].varyings, signature->count);
        FOR_EACH(element, signature)
            check_element(c, (table_kind)tables[i], element);
    }
}

/* A listing needs no signature: what the signature lacks is made from the declaration. */
static void declare_components(checker *c, varying_table *table, uint32_t number, uint32_t mask,
                               system_value system)
{
    uint32_t lacking = mask & ~covered_mask(table, number);
    while (lacking) {
        uint32_t run = lacking & ~(lacking + (lacking & -lacking));
        bool is_integer = system >= SYSTEM_LAYER && system <= SYSTEM_SAMPLE_INDEX;
        checker_add_varying(
            c, table,
            (dxbc_varying){.number = (uint8_t)number,
                           .mask = (uint8_t)run,
                           .component_type = is_integer ? COMPONENT_UINT : COMPONENT_FLOAT});
        lacking &= ~run;
    }
    bool is_interpolated = info_of(c->instruction)->argument == WORDS_INTERPOLATION;
    uint8_t interpolation = (uint8_t)(is_interpolated ? checker_in_range(c, opcode_controls(c, 4),
                                                                         0, INTERPOLATION_COUNT - 1,
                                                                         "an interpolation mode")
                                                      : 0);
    for (uint32_t i = 0; i < 4; i++) {
        if (!table->at[number][i])
            continue;
        /* Vulkan wants all that share a location to be interpolated alike, read or not. */
        dxbc_varying *varying = &table->varyings.items[table->at[number][i] - 1];
        if (!varying->is_declared)
            varying->interpolation = interpolation;
        if (!(mask >> i & 1))
            continue;
        varying->is_declared = true;
        varying->location = location_of(c->instruction);
        if (system)
            varying->system = (uint8_t)system;
        /* Declaring these is enough, even if they are never read. */
        c->shader->runs_per_sample |=
            c->program->stage == DXBC_PIXEL && (varying->system == SYSTEM_SAMPLE_INDEX ||
                                                interpolation >= FIRST_PER_SAMPLE_INTERPOLATION);
    }
}

static bool is_varying_file(uint32_t file)
{
    return file == FILE_INPUT || file == FILE_OUTPUT || file == FILE_INPUT_POINT ||
           file == FILE_OUTPUT_POINT || file == FILE_PATCH_CONSTANT;
}

static uint32_t varying_number(checker *c, const dxbc_operand *operand)
{
    uint32_t number = operand->indices[operand->index_count - 1];
    uint32_t count = operand->file == FILE_OUTPUT && c->program->stage == DXBC_PIXEL
                         ? RENDER_TARGETS
                         : VARYING_REGISTERS;
    if (number >= count)
        diag_fatal(c->ctx, DIAG_DXBC_OUT_OF_RANGE, location_of(c->instruction),
                   "there is no %s; the last is %s",
                   checker_register_name(c, operand->file, number),
                   checker_register_name(c, operand->file, count - 1));
    return number;
}

void declare_varying(checker *c, uint32_t access)
{
    uint32_t file = c->instruction->operands->file;
    bool is_fitting = dxbc_files[file].access == access &&
                      (is_varying_file(file) || !dxbc_files[file].indices) &&
                      file != FILE_LITERAL && file != FILE_DOUBLE_LITERAL && file != FILE_NULL;
    const dxbc_operand *operand = declared_operand(c, is_fitting, checker_index_count(c, file));
    if (!is_varying_file(file)) {
        c->shader->declared_files |= UINT64_C(1) << file;
        return;
    }
    uint32_t system = SYSTEM_NONE;
    if (c->instruction->word_count && strchr(info_of(c->instruction)->operands, '@'))
        system = checker_in_range(c, words_of(c->program, c->instruction)[0] & 0xffff, 0,
                                  SYSTEM_VALUE_COUNT - 1, "a system value");
    uint32_t number = varying_number(c, operand);
    /* The streams of a geometry shader share one file of registers, which the first table
     * describes. */
    varying_table *table = &c->shader->tables[table_of(file, c->phase)];
    table->declared |= 1U << number;
    if (file == FILE_INPUT && operand->index_count == 1)
        c->plain_inputs |= 1U << number;
    declare_components(c, file == FILE_OUTPUT ? table + c->stream : table, number, operand->mask,
                       (system_value)system);
}

void declare_index_range(checker *c, uint32_t count)
{
    uint32_t file = c->instruction->operands->file;
    const dxbc_operand *operand =
        declared_operand(c, is_varying_file(file), checker_index_count(c, file));
    uint32_t first = varying_number(c, operand);
    count =
        checker_in_range(c, count, 0, VARYING_REGISTERS - first, "the length of this index range");
    c->shader->tables[table_of(file, c->phase)].indexed |=
        (uint32_t)(((UINT64_C(1) << count) - 1) << first);
}

void describe_pass_through(checker *c)
{
    varying_table *outputs = &c->shader->tables[TABLE_OUTPUT];
    outputs->written = UINT32_MAX;
    if (c->shader->container->signatures[SIGNATURE_OUTPUT].count)
        return;
    FOR_EACH(input, &c->shader->tables[TABLE_INPUT].varyings)
        if (!(covered_mask(outputs, input->number) & input->mask))
            checker_add_varying(c, outputs, *input);
}
