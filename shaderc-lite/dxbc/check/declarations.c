/* Checks the declarations of resources and of the stage, and gathers what they say. */
#include "base/limits.h"
#include "dxbc/check/checker.h"

enum {
    MOST_CONTROL_POINTS = 32,
    MOST_GS_INSTANCES = 32,
    MOST_GS_VERTICES = 1024,
    MOST_STRIDE = 1 << 20,
    MOST_SHARED_BYTES = 1 << 20,
    MOST_INTERFACE_SLOTS = 253,
    TEXTURE_SLOTS = 128, /* of Direct3D 11, where classes exist */
    OTHER_SLOTS = 16,
    FIRST_PATCH_PRIMITIVE = 8,
    FEW_TEMPS = 32,
};

uint32_t checker_in_range(checker *c, uint32_t value, uint32_t least, uint32_t most,
                          const char *what)
{
    if (value >= least && value <= most)
        return value;
    checker_error(c, DIAG_DXBC_DECLARATION, "%s must be from %u to %u, not %u", what, least, most,
                  value);
    return least;
}

const dxbc_operand *declared_operand(checker *c, bool is_fitting, uint32_t index_count)
{
    const dxbc_operand *operand = c->instruction->operands;
    if (!is_fitting)
        checker_error(c, DIAG_DXBC_OPERAND_KIND, "%s cannot declare a '%s' register",
                      info_of(c->instruction)->mnemonic, dxbc_files[operand->file].spelling);
    else if (operand->relative)
        checker_error(c, DIAG_DXBC_RELATIVE_INDEX, "the indices of a declaration must be numbers");
    else if (checker_stage_has_file(c, operand->file) &&
             checker_has_indices(c, operand, index_count))
        return operand;
    /* Each use of the register would be reported next. */
    diag_stop(c->ctx);
}

/* ---- Resources ------------------------------------------------------------------------------ */

static void add_resource(checker *c, uint32_t number, dxbc_resource resource)
{
    resource.flags = c->instruction->token;
    resource.location = location_of(c->instruction);
    if (checker_define(c, (dxbc_file)resource.file, number, c->shader->resources.count + 1))
        VECTOR_PUSH(&c->ctx->memory, &c->shader->resources, resource);
}

static uint32_t words_in(checker *c, uint32_t bytes, uint32_t most, const char *what)
{
    if (bytes % 4)
        checker_error(c, DIAG_DXBC_DECLARATION, "%s must be a multiple of four, not %u", what,
                      bytes);
    else
        checker_in_range(c, bytes, 4, most, what);
    return bytes >= 4 && bytes <= most ? bytes / 4 : 1;
}

static uint32_t typed_shapes(uint32_t file)
{
    return file == FILE_UAV ? SHAPES_FETCHED : SHAPES_TEXTURES | 1 << SHAPE_BUFFER;
}

/* Doubles and mixed types are read as the words that hold them. */
static uint8_t return_type_of(uint32_t return_types)
{
    uint32_t type = return_types & 15;
    return (uint8_t)(type > RETURNS_UNSIGNED + 1 ? RETURNS_UNSIGNED : type);
}

static void describe_typed(checker *c, dxbc_resource *resource, uint32_t return_types)
{
    uint32_t shape = opcode_controls(c, 5);
    if (!shape_is_in(shape, typed_shapes(resource->file)))
        diag_fatal(c->ctx, DIAG_DXBC_DECLARATION, location_of(c->instruction),
                   "%s cannot declare a resource of this shape", info_of(c->instruction)->mnemonic);
    resource->shape = (uint8_t)shape;
    resource->return_type = return_type_of(return_types);
}

static void declare_resource(checker *c, dxbc_file file, dxbc_shape shape)
{
    bool has_ranges = c->program->model >= MODEL_5_1;
    const dxbc_operand *operand = declared_operand(c, c->instruction->operands->file == file,
                                                   has_ranges ? 3 : dxbc_files[file].indices);
    const uint32_t *words = words_of(c->program, c->instruction);
    dxbc_resource resource = {.file = (uint8_t)file,
                              .shape = (uint8_t)shape,
                              .range = {0, operand->indices[0], operand->indices[0]}};
    if (file == FILE_CONSTANT_BUFFER) {
        uint32_t length = has_ranges ? *words++ : operand->indices[1];
        resource.length =
            length && length < CONSTANT_BUFFER_VECTORS ? length : CONSTANT_BUFFER_VECTORS;
    } else if (shape == SHAPE_STRUCTURED) {
        resource.width = words_in(c, *words++, MOST_STRIDE, "a structure's stride");
    } else if (shape == SHAPE_UNKNOWN && file != FILE_SAMPLER) {
        describe_typed(c, &resource, *words++);
    }
    if (has_ranges)
        resource.range = (register_range){*words, operand->indices[1], operand->indices[2]};
    if (resource.range.last < resource.range.first) {
        checker_error(c, DIAG_DXBC_REVERSED_RANGE,
                      "the range %s is reversed: it starts at register %u and ends at %u",
                      checker_register_name(c, file, operand->indices[0]), resource.range.first,
                      resource.range.last);
        resource.range = (register_range){0, 0, UNBOUNDED};
    } else if (resource.range.first == UNBOUNDED) {
        checker_error(c, DIAG_DXBC_OUT_OF_RANGE, "no register has the number %u", UNBOUNDED);
    }
    add_resource(c, operand->indices[0], resource);
}

bool declare_from_use(checker *c, const dxbc_operand *operand)
{
    uint32_t extension = dxbc_extension(c->program, c->instruction, EXTENSION_SHAPE);
    uint32_t types = dxbc_extension(c->program, c->instruction, EXTENSION_RETURN_TYPES);
    uint32_t stride = token_field(extension, EXTENSION_STRIDE_SHIFT, 12);
    uint32_t number = operand->indices[0];
    dxbc_resource view = {
        .file = operand->file,
        .shape = (uint8_t)token_field(extension, EXTENSION_VALUE_SHIFT, 5),
        .range = {0, number, number},
        .location = location_of(c->instruction),
    };
    if (view.shape == SHAPE_STRUCTURED)
        view.width = stride / 4;
    bool is_whole = shape_is_in(view.shape, typed_shapes(view.file))
                        ? types != 0
                        : view.shape == SHAPE_RAW || (view.width && stride % 4 == 0);
    if ((view.file != FILE_TEXTURE && view.file != FILE_UAV) || !is_whole || number == UNBOUNDED)
        return false;
    if (!shape_is_in(view.shape, SHAPES_RAW))
        view.return_type = return_type_of(types >> EXTENSION_VALUE_SHIFT);
    diag_warning(
        c->ctx, DIAG_DXBC_UNDECLARED, view.location, "%s is not declared, and is taken for a %s",
        checker_register_name(c, view.file, number), dxbc_spelling(WORDS_SHAPE, view.shape));
    checker_define(c, (dxbc_file)view.file, number, c->shader->resources.count + 1);
    VECTOR_PUSH(&c->ctx->memory, &c->shader->resources, view);
    return true;
}

static void declare_shared(checker *c, dxbc_shape shape, const uint32_t *words)
{
    const dxbc_operand *operand =
        declared_operand(c, c->instruction->operands->file == FILE_SHARED, 1);
    dxbc_resource memory = {
        .file = FILE_SHARED, .shape = (uint8_t)shape, .range.first = operand->indices[0]};
    uint32_t size =
        words_in(c, words[0], MOST_SHARED_BYTES,
                 shape == SHAPE_RAW ? "the size of shared memory" : "a structure's stride");
    memory.width = shape == SHAPE_RAW ? 0 : size;
    memory.length = shape == SHAPE_RAW
                        ? size
                        : checker_in_range(c, words[1], 1, MOST_SHARED_BYTES / 4 / size,
                                           "the number of these structures");
    add_resource(c, operand->indices[0], memory);
}

static void declare_array(checker *c, const uint32_t *words)
{
    if (words[1] > LIMIT_TEMPORARY_REGISTERS)
        diag_limit(c->ctx, location_of(c->instruction), "registers in one array",
                   LIMIT_TEMPORARY_REGISTERS);
    dxbc_resource array = {.file = FILE_ARRAY, .range.first = words[0]};
    array.length = checker_in_range(c, words[1], 1, LIMIT_TEMPORARY_REGISTERS, "an array's length");
    array.width = checker_in_range(c, words[2], 1, 4, "an array's components");
    add_resource(c, words[0], array);
}

static void declare_custom_data(checker *c, const uint32_t *words)
{
    if (c->instruction->token >> OPCODE_CONTROLS_SHIFT != CUSTOM_IMMEDIATE_BUFFER)
        return;
    if (c->shader->immediate_buffer)
        checker_error(c, DIAG_DXBC_REDECLARED, "icb is declared twice");
    if (c->instruction->word_count % 4)
        checker_error(c, DIAG_DXBC_DECLARATION, "icb must hold whole vectors of four words");
    if (c->instruction->word_count / 4 >= LIMIT_OPERANDS)
        diag_limit(c->ctx, location_of(c->instruction), "vectors in icb", LIMIT_OPERANDS - 1);
    c->shader->immediate_buffer = words;
    c->shader->immediate_vectors = c->instruction->word_count / 4;
}

static void declare_table(checker *c, dxbc_file file, const uint32_t *words)
{
    checker_define(c, file, words[0], (uint32_t)(c->instruction - c->program->instructions) + 1);
    if (file != FILE_INTERFACE)
        return;
    uint32_t first =
        checker_in_range(c, words[0], 0, MOST_INTERFACE_SLOTS - 1, "an interface's slot");
    uint32_t end = first + checker_in_range(c, words[2] >> 16, 1, MOST_INTERFACE_SLOTS - first,
                                            "the length of this array of interfaces");
    if (end > c->shader->interface_slots)
        c->shader->interface_slots = end;
    for (uint32_t i = 0; i < (words[2] & 0xffff); i++)
        if ((*map_slot(&c->ctx->memory, &c->seen,
                       (uint64_t)c->instruction->offset << 32 | words[3 + i]))++)
            checker_error(c, DIAG_DXBC_REDECLARED, "this interface lists ft%u twice", words[3 + i]);
}

/* ---- The stage ------------------------------------------------------------------------------ */

static void declare_input_primitive(checker *c)
{
    static const uint8_t vertices[FIRST_PATCH_PRIMITIVE] = {0, 1, 2, 3, 0, 0, 4, 6};
    uint32_t primitive = opcode_controls(c, 6);
    uint32_t count = primitive < FIRST_PATCH_PRIMITIVE ? vertices[primitive]
                                                       : primitive - FIRST_PATCH_PRIMITIVE + 1;
    if (!count || count > MOST_CONTROL_POINTS)
        checker_error(c, DIAG_DXBC_DECLARATION, "%u is no input primitive", primitive);
    else if (count == 5 || count > 6)
        checker_error(c, DIAG_DXBC_NO_EQUIVALENT,
                      "a Vulkan geometry shader cannot read patches of %u control points", count);
    c->shader->input_vertices = count;
}

static void declare_instances(checker *c, body_kind phase, uint32_t count)
{
    if (VECTOR_LAST(&c->shader->bodies)->kind != phase)
        checker_error(c, DIAG_DXBC_STAGE, "this instance count is outside a %s phase",
                      phase == BODY_FORK ? "fork" : "join");
    if (count > LIMIT_PHASE_INSTANCES)
        diag_limit(c->ctx, location_of(c->instruction), "instances of a phase",
                   LIMIT_PHASE_INSTANCES);
    VECTOR_LAST(&c->shader->bodies)->instance_count = count ? count : 1;
}

static void declare_stage_property(checker *c, const uint32_t *words)
{
    dxbc_shader *shader = c->shader;
    switch (c->instruction->opcode) {
    case DXBC_DCL_GLOBAL_FLAGS:
        shader->global_flags |= c->instruction->token;
        break;
    case DXBC_DCL_THREAD_GROUP:
        for (uint32_t i = 0; i < 3; i++)
            shader->thread_group[i] =
                checker_in_range(c, words[i], 1, 1024, "a side of a thread group");
        break;
    case DXBC_DCL_INPUT_PRIMITIVE:
        declare_input_primitive(c);
        break;
    case DXBC_DCL_OUTPUT_TOPOLOGY:
        shader->output_topology =
            checker_in_range(c, opcode_controls(c, 6), 0, 5, "an output topology");
        break;
    case DXBC_DCL_MAX_OUTPUT:
        shader->output_vertices =
            checker_in_range(c, words[0], 0, MOST_GS_VERTICES, "the number of vertices");
        break;
    case DXBC_DCL_GS_INSTANCES:
        shader->instance_count =
            checker_in_range(c, words[0], 1, MOST_GS_INSTANCES, "the number of instances");
        break;
    case DXBC_DCL_STREAM:
        c->stream = checker_in_range(
            c, declared_operand(c, c->instruction->operands->file == FILE_STREAM, 1)->indices[0], 0,
            STREAMS - 1, "a stream's number");
        shader->has_streams |= c->stream != 0;
        break;
    case DXBC_DCL_INPUT_CONTROL_POINTS:
        shader->input_vertices = checker_in_range(c, opcode_controls(c, 6), 0, MOST_CONTROL_POINTS,
                                                  "the number of control points");
        break;
    case DXBC_DCL_OUTPUT_CONTROL_POINTS:
        shader->output_vertices = checker_in_range(c, opcode_controls(c, 6), 0, MOST_CONTROL_POINTS,
                                                   "the number of control points");
        break;
    case DXBC_DCL_DOMAIN:
        shader->domain = opcode_controls(c, 2);
        break;
    case DXBC_DCL_PARTITIONING:
        shader->partitioning = checker_in_range(c, opcode_controls(c, 3), 0, 4, "a partitioning");
        break;
    case DXBC_DCL_TESSELLATOR_OUTPUT:
        shader->tessellator_output =
            checker_in_range(c, opcode_controls(c, 3), 0, 4, "an output primitive");
        break;
    case DXBC_DCL_FORK_INSTANCES:
        declare_instances(c, BODY_FORK, words[0]);
        break;
    case DXBC_DCL_JOIN_INSTANCES:
        declare_instances(c, BODY_JOIN, words[0]);
        break;
    default:
        break;
    }
}

void check_declaration(checker *c)
{
    /* SHAPE_UNKNOWN is a shape that the opcode token gives, or none. */
    static const struct {
        uint8_t file;
        uint8_t shape;
    } resources[DXBC_OPCODE_COUNT] = {
        [DXBC_DCL_CONSTANT_BUFFER] = {FILE_CONSTANT_BUFFER, SHAPE_UNKNOWN},
        [DXBC_DCL_SAMPLER] = {FILE_SAMPLER, SHAPE_UNKNOWN},
        [DXBC_DCL_RESOURCE] = {FILE_TEXTURE, SHAPE_UNKNOWN},
        [DXBC_DCL_RESOURCE_RAW] = {FILE_TEXTURE, SHAPE_RAW},
        [DXBC_DCL_RESOURCE_STRUCTURED] = {FILE_TEXTURE, SHAPE_STRUCTURED},
        [DXBC_DCL_UAV_TYPED] = {FILE_UAV, SHAPE_UNKNOWN},
        [DXBC_DCL_UAV_RAW] = {FILE_UAV, SHAPE_RAW},
        [DXBC_DCL_UAV_STRUCTURED] = {FILE_UAV, SHAPE_STRUCTURED},
    };
    static const uint8_t varyings[DXBC_OPCODE_COUNT] = {
        [DXBC_DCL_INPUT] = ACCESS_READ,        [DXBC_DCL_INPUT_SGV] = ACCESS_READ,
        [DXBC_DCL_INPUT_SIV] = ACCESS_READ,    [DXBC_DCL_INPUT_PS] = ACCESS_READ,
        [DXBC_DCL_INPUT_PS_SGV] = ACCESS_READ, [DXBC_DCL_INPUT_PS_SIV] = ACCESS_READ,
        [DXBC_DCL_OUTPUT] = ACCESS_WRITE,      [DXBC_DCL_OUTPUT_SGV] = ACCESS_WRITE,
        [DXBC_DCL_OUTPUT_SIV] = ACCESS_WRITE,
    };
    uint32_t opcode = c->instruction->opcode;
    const uint32_t *words = words_of(c->program, c->instruction);
    if (resources[opcode].file) {
        declare_resource(c, (dxbc_file)resources[opcode].file, (dxbc_shape)resources[opcode].shape);
    } else if (varyings[opcode]) {
        declare_varying(c, varyings[opcode]);
    } else if (opcode == DXBC_DCL_TEMPS) {
        if (words[0] > LIMIT_TEMPORARY_REGISTERS)
            diag_limit(c->ctx, location_of(c->instruction), "temporary registers",
                       LIMIT_TEMPORARY_REGISTERS);
        c->declared_temps = words[0];
        /* A few that go unused cost less than counting those that are. */
        checker_know_temps(c, words[0] <= FEW_TEMPS ? words[0] : 0);
    } else if (opcode == DXBC_DCL_INDEX_RANGE) {
        declare_index_range(c, words[0]);
    } else if (opcode == DXBC_DCL_INDEXABLE_TEMP) {
        declare_array(c, words);
    } else if (opcode == DXBC_DCL_SHARED_RAW || opcode == DXBC_DCL_SHARED_STRUCTURED) {
        declare_shared(c, opcode == DXBC_DCL_SHARED_RAW ? SHAPE_RAW : SHAPE_STRUCTURED, words);
    } else if (opcode == DXBC_DCL_FUNCTION_TABLE || opcode == DXBC_DCL_INTERFACE) {
        declare_table(c, opcode == DXBC_DCL_INTERFACE ? FILE_INTERFACE : FILE_FUNCTION_TABLE,
                      words);
    } else if (opcode == DXBC_CUSTOM_DATA) {
        declare_custom_data(c, words);
    } else {
        declare_stage_property(c, words);
    }
}

void check_completeness(checker *c)
{
    dxbc_shader *shader = c->shader;
    dxbc_stage stage = c->program->stage;
    dxbc_opcode missing = DXBC_NOP;
    if (stage == DXBC_COMPUTE && !shader->thread_group[0])
        missing = DXBC_DCL_THREAD_GROUP;
    else if (stage == DXBC_GEOMETRY && !shader->input_vertices)
        missing = DXBC_DCL_INPUT_PRIMITIVE;
    else if ((stage == DXBC_HULL || stage == DXBC_DOMAIN) && !shader->domain)
        missing = DXBC_DCL_DOMAIN;
    if (missing != DXBC_NOP)
        checker_error(c, DIAG_DXBC_MISSING, "this shader needs a %s",
                      dxbc_opcodes[missing].mnemonic);

    if (stage == DXBC_HULL && shader->output_vertices &&
        (shader->bodies.count < 2 || shader->bodies.items[1].kind != BODY_CONTROL_POINT))
        describe_pass_through(c);
    /* Direct3D allows none of either, and Vulkan does not. */
    shader->input_vertices += !shader->input_vertices;
    shader->output_vertices += !shader->output_vertices;
    for (uint32_t i = 0; c->chosen_files && i < shader->resources.count; i++) {
        dxbc_resource *resource = &shader->resources.items[i];
        if (!(c->chosen_files >> resource->file & 1) ||
            resource->range.first >= (resource->file == FILE_TEXTURE ? TEXTURE_SLOTS : OTHER_SLOTS))
            continue;
        VECTOR_PUSH(&c->ctx->memory, &shader->choosable, i);
        if (resource->file == FILE_CONSTANT_BUFFER)
            resource->length = CONSTANT_BUFFER_VECTORS;
    }
}
