/* Checks each operand against its role and its declaration, and notes how registers are used. */
#include "base/limits.h"
#include "dxbc/check/checker.h"

uint32_t checker_index_count(const checker *c, uint32_t file)
{
    dxbc_stage stage = c->program->stage;
    if (!(dxbc_files[file].stages >> stage & 1))
        return UINT8_MAX;
    bool has_vertices = file == FILE_INPUT && (IN_GS | IN_HS | IN_DS) >> stage & 1;
    bool has_range = c->program->model >= MODEL_5_1 && file_has_ranges(file);
    return dxbc_files[file].indices + (uint32_t)(has_vertices || has_range);
}

bool checker_has_indices(checker *c, const dxbc_operand *operand, uint32_t count)
{
    if (operand->index_count == count)
        return true;
    checker_error(c, DIAG_DXBC_INDEX_COUNT, "too %s indices: here '%s' takes %u, but it has %u",
                  operand->index_count > count ? "many" : "few", dxbc_files[operand->file].spelling,
                  count, operand->index_count);
    return false;
}

static bool has_fixed_number(checker *c, const dxbc_operand *operand)
{
    if (is_relative(operand, 0))
        checker_error(c, DIAG_DXBC_RELATIVE_INDEX,
                      "the number of a '%s' register cannot come from another register",
                      dxbc_files[operand->file].spelling);
    return !is_relative(operand, 0);
}

static void check_source(checker *c, dxbc_operand *operand);

static bool check_form(checker *c, const dxbc_operand *operand)
{
    uint32_t count = checker_index_count(c, operand->file);
    if (operand->index_count != count) {
        if (checker_stage_has_file(c, operand->file))
            checker_has_indices(c, operand, count);
        return false;
    }
    for (uint32_t i = 0; operand->relative >> i; i++)
        if (is_relative(operand, i))
            check_source(c, &operand->registers[i]);
    return true;
}

static void report_kind(checker *c, const dxbc_operand *operand, const char *wanted)
{
    checker_error(c, DIAG_DXBC_OPERAND_KIND, "%s needs %s here, not %s",
                  info_of(c->instruction)->mnemonic, wanted,
                  is_literal(operand)
                      ? "a literal"
                      : checker_register_name(c, operand->file, operand->indices[0]));
}

/* ---- Declared registers --------------------------------------------------------------------- */

/* NULL if it is undeclared, or is chosen at run time. */
static dxbc_resource *find_resource(checker *c, dxbc_operand *operand)
{
    operand->declaration = ANY_DECLARATION;
    bool has_ranges = c->program->model >= MODEL_5_1 && file_has_ranges(operand->file);
    bool class_may_choose =
        !has_ranges && file_has_ranges(operand->file) && operand->file != FILE_UAV;
    if (class_may_choose && is_relative(operand, 0)) {
        c->chosen_files |= UINT64_C(1) << operand->file;
        return NULL;
    }
    if (!has_fixed_number(c, operand))
        return NULL;
    uint32_t index =
        map_get(&c->names, name_key(c->phase_number, operand->file, operand->indices[0]));
    if (!index && !has_ranges && declare_from_use(c, operand))
        index = c->shader->resources.count;
    if (!index) {
        checker_report_undeclared(c, (dxbc_file)operand->file, operand->indices[0]);
        return NULL;
    }
    operand->declaration = index - 1;
    dxbc_resource *resource = &c->shader->resources.items[index - 1];
    /* fxc lets this through, and Direct3D leaves the result undefined. */
    uint32_t number = operand->indices[1];
    if (has_ranges && !is_relative(operand, 1) &&
        (number < resource->range.first || number > resource->range.last))
        diag_warning(c->ctx, DIAG_DXBC_OUTSIDE_RANGE, location_of(c->instruction),
                     "register %u is outside the range %s, which %s at %u", number,
                     checker_register_name(c, operand->file, operand->indices[0]),
                     number < resource->range.first ? "starts" : "ends",
                     number < resource->range.first ? resource->range.first : resource->range.last);
    return resource;
}

/* A read past the declared size must give the bound data, so the buffer grows to hold it. */
static void check_constant_buffer(checker *c, dxbc_operand *operand)
{
    dxbc_resource *buffer = find_resource(c, operand);
    uint32_t last = operand->index_count - 1U;
    if (!buffer)
        return;
    if (is_relative(operand, last))
        buffer->length = CONSTANT_BUFFER_VECTORS;
    else if (operand->indices[last] >= buffer->length &&
             operand->indices[last] < CONSTANT_BUFFER_VECTORS)
        buffer->length = operand->indices[last] + 1;
    operand->is_fixed_vector = !operand->relative && buffer->range.first == buffer->range.last &&
                               operand->indices[last] < buffer->length;
    if (operand->is_fixed_vector)
        c->buffers[operand->indices[0] % KNOWN_BUFFERS] = (known_buffer){
            operand->indices[0], buffer->range.first, buffer->length, operand->declaration};
}

static void check_array(checker *c, dxbc_operand *operand, uint32_t mask)
{
    dxbc_resource *array = find_resource(c, operand);
    while (array && mask >> array->width)
        array->width++;
}

static void check_varying(checker *c, const dxbc_operand *operand)
{
    varying_table *table = &c->shader->tables[table_of(operand->file, c->phase)];
    uint32_t last = operand->index_count - 1U;
    uint32_t number = operand->indices[last];
    bool is_early = (operand->file == FILE_OUTPUT_POINT || operand->file == FILE_PATCH_CONSTANT) &&
                    c->phase == BODY_CONTROL_POINT;
    if (is_early)
        checker_error(c, DIAG_DXBC_STAGE, "the control-point phase cannot read '%s'",
                      dxbc_files[operand->file].spelling);
    else if (!is_relative(operand, last) &&
             (number >= VARYING_REGISTERS || !(table->declared >> number & 1)))
        checker_report_undeclared(c, (dxbc_file)operand->file, number);
    else if (operand->file == FILE_OUTPUT)
        table->written |= is_relative(operand, last) ? UINT32_MAX : 1U << number;
}

static void check_temp(checker *c, const dxbc_operand *operand)
{
    uint32_t number = operand->indices[0];
    if (!has_fixed_number(c, operand))
        return;
    if (number >= LIMIT_TEMPORARY_REGISTERS)
        diag_limit(c->ctx, location_of(c->instruction), "temporary registers",
                   LIMIT_TEMPORARY_REGISTERS);
    /* Windows' drivers allow it, and edited shaders rely on that. */
    if (number >= c->declared_temps && !c->lacks_temps)
        diag_warning(c->ctx, DIAG_DXBC_UNDECLARED, location_of(c->instruction),
                     "r%u is not declared; dcl_temps gives %u register%s", number,
                     c->declared_temps, c->declared_temps == 1 ? "" : "s");
    c->lacks_temps |= number >= c->declared_temps;
    if (number >= c->known_temps)
        checker_know_temps(c, number + 1);
}

static void check_register(checker *c, dxbc_operand *operand, bool is_written)
{
    dxbc_file file = (dxbc_file)operand->file;
    if (!check_form(c, operand))
        return;
    switch (file) {
    case FILE_TEMP:
        check_temp(c, operand);
        break;
    case FILE_CONSTANT_BUFFER:
        check_constant_buffer(c, operand);
        break;
    case FILE_ARRAY:
        check_array(c, operand, is_written ? operand->mask : swizzled_mask(operand, FULL_MASK));
        break;
    case FILE_INPUT:
    case FILE_OUTPUT:
    case FILE_INPUT_POINT:
    case FILE_OUTPUT_POINT:
    case FILE_PATCH_CONSTANT:
        check_varying(c, operand);
        break;
    case FILE_IMMEDIATE_BUFFER:
        c->shader->immediate_mask |= swizzled_mask(operand, FULL_MASK);
        if (!c->shader->immediate_buffer)
            checker_report_undeclared(c, file, 0);
        break;
    case FILE_THIS:
        if (!c->shader->interface_slots)
            checker_error(c, DIAG_DXBC_UNDECLARED, "'this' is used, but no interface is declared");
        break;
    default:
        if (file != FILE_NULL && !declares_file(c->shader, file))
            checker_report_undeclared(c, file, 0);
    }
}

static void check_source(checker *c, dxbc_operand *operand)
{
    if (is_literal(operand))
        return;
    if (dxbc_files[operand->file].access & ACCESS_READ)
        check_register(c, operand, false);
    else
        report_kind(c, operand, "a value that can be read");
}

static void check_destination(checker *c, dxbc_operand *operand)
{
    if (operand->file == FILE_NULL)
        operand->mask = 0;
    if (dxbc_files[operand->file].access & ACCESS_WRITE)
        check_register(c, operand, true);
    else
        report_kind(c, operand, "a register that can be written");
}

/* ---- Resources and names -------------------------------------------------------------------- */

#define FILE_BIT(name) (UINT64_C(1) << FILE_##name)

static const struct named_role {
    char letter;
    uint8_t uses;
    char wanted[30];
    uint64_t files;
} named_roles[] = {
    {'t', USE_READ, "a t register", FILE_BIT(TEXTURE)},
    {'s', USE_READ, "a sampler", FILE_BIT(SAMPLER)},
    {'r', USE_READ, "a t, u or g register", FILE_BIT(TEXTURE) | FILE_BIT(UAV) | FILE_BIT(SHARED)},
    {'U', USE_WRITE, "a u or g register", FILE_BIT(UAV) | FILE_BIT(SHARED)},
    {'u', USE_READ, "a u register", FILE_BIT(UAV)},
    {'M', USE_ATOMIC, "a u or g register", FILE_BIT(UAV) | FILE_BIT(SHARED)},
    {'C', USE_COUNTER, "a u register", FILE_BIT(UAV)},
    {'q', 0, "a t register or rasterizer", FILE_BIT(TEXTURE) | FILE_BIT(RASTERIZER)},
    {'l', 0, "a label", FILE_BIT(LABEL) | FILE_BIT(FUNCTION_BODY)},
    {'m', 0, "a stream", FILE_BIT(STREAM)},
    {'p', 0, "an interface", FILE_BIT(INTERFACE)},
};

static void check_resource(checker *c, dxbc_operand *operand, uint32_t uses)
{
    const dxbc_opcode_info *info = info_of(c->instruction);
    dxbc_resource *resource = find_resource(c, operand);
    if (!resource || operand->file == FILE_SAMPLER)
        return;
    if (!resource_suits(info, resource) ||
        (operand->file == FILE_SHARED && info->lifter == LIFT_BUFFER_SIZE))
        checker_error(c, DIAG_DXBC_RESOURCE_SHAPE, "%s does not apply to %s, which is %s%s%s",
                      info->mnemonic, checker_register_name(c, operand->file, operand->indices[0]),
                      operand->file == FILE_SHARED ? "shared memory, as a " : "a ",
                      dxbc_spelling(WORDS_SHAPE, resource->shape),
                      returns_integers(resource) ? " of integers" : "");
    if (info->lifter != LIFT_SIZE && info->lifter != LIFT_BUFFER_SIZE)
        resource->uses |= (uint8_t)uses;
    if (strchr(info->operands, 'k'))
        resource->uses |= USE_COMPARE;
    c->shader->has_side_effects |= uses > USE_READ;
}

static void check_named(checker *c, dxbc_operand *operand, char letter)
{
    const struct named_role *role = named_roles;
    while (role->letter != letter)
        role++;
    if (!(role->files >> operand->file & 1)) {
        report_kind(c, operand, role->wanted);
    } else if (!check_form(c, operand) || operand->file == FILE_RASTERIZER) {
        return;
    } else if (role_of(letter)->kind == ROLE_RESOURCE) {
        check_resource(c, operand, role->uses);
    } else if (has_fixed_number(c, operand) && letter == 'm') {
        if (operand->indices[0] >= STREAMS)
            checker_error(c, DIAG_DXBC_OUT_OF_RANGE, "there are only the streams m0 to m3");
        c->shader->has_streams |= operand->indices[0] != 0;
    } else {
        c->has_calls = true;
    }
}

static NOT_INLINED void check_operand(checker *c, dxbc_operand *operand, char letter)
{
    const dxbc_role *role = role_of(letter);
    if (role->kind == ROLE_DESTINATION)
        check_destination(c, operand);
    else if (role->kind != ROLE_SOURCE)
        check_named(c, operand, letter);
    else
        check_source(c, operand);
}

/* What only a few instructions ask of their operands. */
static void check_particulars(checker *c, const dxbc_opcode_info *info,
                              const dxbc_operand *operands)
{
    uint32_t mask = operands[0].mask;
    c->shader->has_doubles |= info->operands[0] == 'D' || info->operands[1] == 'd';
    if (info->operands[0] == 'D' && (mask & 5) << 1 != (mask & 10))
        checker_error(c, DIAG_DXBC_DOUBLE_MASK, "doubles are written through .xy, .zw or .xyzw");
    else if (info->operands[0] != 'D' && info->operands[1] == 'd' && count_components(mask) > 2)
        checker_error(c, DIAG_DXBC_DOUBLE_MASK, "two doubles give only two components");
    else if (info->operands[1] == 'e' && operands[1].file != FILE_INPUT)
        report_kind(c, &operands[1], "an input");
}

static inline bool check_known_buffer(const checker *c, dxbc_operand *operand)
{
    const known_buffer *known = &c->buffers[operand->indices[0] % KNOWN_BUFFERS];
    uint32_t count = c->program->model >= MODEL_5_1 ? 3 : 2;
    if (operand->index_count != count || operand->indices[0] != known->number ||
        operand->indices[count - 2] != known->last_name ||
        operand->indices[count - 1] >= known->length)
        return false;
    operand->declaration = known->declaration;
    return operand->is_fixed_vector = true;
}

/* Takes the commonest operands, when nothing is wrong with them. */
static inline bool check_common(checker *c, dxbc_operand *operand, role_kind kind)
{
    uint32_t number = operand->indices[0];
    bool is_plain = operand->index_count == 1 && !operand->relative;
    if (operand->file == FILE_TEMP && is_plain)
        return kind <= ROLE_SOURCE && number < c->known_temps;
    if (kind == ROLE_DESTINATION && operand->file == FILE_OUTPUT && is_plain) {
        varying_table *table = &c->shader->tables[table_of(FILE_OUTPUT, c->phase)];
        uint32_t bit = number < VARYING_REGISTERS ? table->declared & 1U << number : 0;
        table->written |= bit;
        return bit;
    }
    if (kind != ROLE_SOURCE || operand->relative)
        return false;
    if (operand->file == FILE_INPUT && is_plain)
        return number < VARYING_REGISTERS && c->plain_inputs >> number & 1;
    return operand->file == FILE_CONSTANT_BUFFER ? check_known_buffer(c, operand)
                                                 : is_literal(operand);
}

void check_operands(checker *c)
{
    const dxbc_opcode_info *info = info_of(c->instruction);
    dxbc_operand *operand = c->instruction->operands;
    for (const char *letter = info->operands; *letter; letter++, operand++)
        if (!check_common(c, operand, role_of(*letter)->kind))
            check_operand(c, operand, *letter);
    if (info->operands[0] == 'D' || info->operands[1] == 'd' || info->operands[1] == 'e')
        check_particulars(c, info, c->instruction->operands);
}
