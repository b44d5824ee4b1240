/* GLSL's types: the static ones, interning of the rest, and their names. */
#include "glsl/unit.h"

enum {
    ID_VECTORS = WORD_COUNT,
    ID_MATRICES = ID_VECTORS + IR_FIXED_TYPE_COUNT,
    ID_DERIVED = ID_MATRICES + 3 * MATRIX_SHAPE_COUNT,
    FIELDS_SEARCHED_IN_ORDER = 16,
};

const glsl_type error_type = {.kind = TYPE_ERROR};
const glsl_type void_type = {.kind = TYPE_VOID, .ir = IR_VOID};
const glsl_type string_type = {.kind = TYPE_STRING};

#define VECTOR_OF(of, count, holding)                                                      \
    {                                                                                      \
        .kind = (count) == 1 ? TYPE_SCALAR : TYPE_VECTOR, .scalar = (of), .rows = (count), \
        .columns = 1, .holds = (holding), .id = ID_VECTORS + (of) + (count)-1,             \
        .ir = (of) + (count)-1, .components = (count)                                      \
    }
#define VECTORS_OF(of, holding)                                                      \
    VECTOR_OF(of, 1, holding), VECTOR_OF(of, 2, holding), VECTOR_OF(of, 3, holding), \
        VECTOR_OF(of, 4, holding)

const glsl_type vector_types[SCALAR_KIND_COUNT * 4] = {
    VECTORS_OF(IR_BOOL, HOLDS_BOOL),
    VECTORS_OF(IR_I8, HOLDS_INTEGER),
    VECTORS_OF(IR_U8, HOLDS_INTEGER),
    VECTORS_OF(IR_I16, HOLDS_INTEGER),
    VECTORS_OF(IR_U16, HOLDS_INTEGER),
    VECTORS_OF(IR_I32, HOLDS_INTEGER | HOLDS_32_BITS),
    VECTORS_OF(IR_U32, HOLDS_INTEGER | HOLDS_32_BITS),
    VECTORS_OF(IR_I64, HOLDS_INTEGER | HOLDS_64_BITS),
    VECTORS_OF(IR_U64, HOLDS_INTEGER | HOLDS_64_BITS),
    VECTORS_OF(IR_F16, 0),
    VECTORS_OF(IR_F32, HOLDS_32_BITS),
    VECTORS_OF(IR_F64, HOLDS_64_BITS),
    VECTORS_OF(IR_BF16, HOLDS_BFLOAT),
};

#define MATRIX_INDEX(of, across, down) \
    (((of)-IR_F16) / 4 * MATRIX_SHAPE_COUNT + ((across)-2) * 3 + (down)-2)
#define MATRIX_OF(of, across, down)                                                         \
    {                                                                                       \
        .kind = TYPE_MATRIX, .scalar = (of), .rows = (down), .columns = (across),           \
        .holds = (of) == IR_F64   ? HOLDS_64_BITS                                           \
                 : (of) == IR_F32 ? HOLDS_32_BITS                                           \
                                  : 0,                                                      \
        .id = ID_MATRICES + MATRIX_INDEX(of, across, down), .components = (across) * (down) \
    }
#define COLUMNS_OF(of, across) \
    MATRIX_OF(of, across, 2), MATRIX_OF(of, across, 3), MATRIX_OF(of, across, 4)
#define MATRICES_OF(of) COLUMNS_OF(of, 2), COLUMNS_OF(of, 3), COLUMNS_OF(of, 4)

static const glsl_type matrix_types[] = {MATRICES_OF(IR_F16), MATRICES_OF(IR_F32),
                                         MATRICES_OF(IR_F64)};

static const struct {
    uint8_t scalar, columns, rows;
} numeric_words[] = {
#define NUMERIC_TYPE(word, rule, scalar, columns, rows) {IR_##scalar, columns, rows},
#include "glsl/preprocessor/words.def"
};

static const glsl_type image_types[] = {
#define IMAGE_TYPE(word, rule, used_as, texel, shape, is_arrayed, is_multisampled, is_shadow) \
    {.kind = TYPE_IMAGE,                                                                      \
     .scalar = IR_##texel,                                                                    \
     .use = USE_##used_as,                                                                    \
     .dimension = DIMENSION_##shape,                                                          \
     .arrayed = (is_arrayed),                                                                 \
     .multisampled = (is_multisampled),                                                       \
     .shadow = (is_shadow),                                                                   \
     .holds = HOLDS_OPAQUE | (USE_##used_as == USE_IMAGE) *                                   \
                                 (DIMENSION_##shape != DIMENSION_SUBPASS) * HOLDS_IMAGE,      \
     .leaves = 1,                                                                             \
     .id = WORD_##word,                                                                       \
     .components = 1},
#include "glsl/preprocessor/words.def"
};

#define OPAQUE(word, its_kind, holding, its_ir)                                                \
    {                                                                                          \
        .kind = (its_kind), .holds = HOLDS_OPAQUE | (holding), .leaves = 1, .id = WORD_##word, \
        .ir = (its_ir), .components = 1                                                        \
    }

static const struct {
    char name[28];
    glsl_type type;
} opaque_types[] = {
    {"sampler", OPAQUE(sampler, TYPE_SAMPLER, 0, IR_SAMPLER)},
    {"samplerShadow", OPAQUE(samplerShadow, TYPE_SAMPLER, 0, IR_SAMPLER)},
    {"atomic_uint", OPAQUE(atomic_uint, TYPE_COUNTER, HOLDS_COUNTER, IR_U32)},
    {"accelerationStructureEXT",
     OPAQUE(accelerationStructureEXT, TYPE_ACCELERATION_STRUCTURE, 0, IR_ACCELERATION_STRUCTURE)},
    {"rayQueryEXT", OPAQUE(rayQueryEXT, TYPE_RAY_QUERY, HOLDS_QUERY, IR_RAY_QUERY)},
    {"hitObjectEXT", OPAQUE(hitObjectEXT, TYPE_RAY_QUERY, HOLDS_QUERY, IR_HIT_OBJECT)},
};

const glsl_type *numeric_type(ir_type scalar, uint32_t columns, uint32_t rows)
{
    return columns == 1 ? vector_type(scalar, rows)
                        : &matrix_types[MATRIX_INDEX(scalar, columns, rows)];
}

const glsl_type *type_of_word(glsl_word word)
{
    uint32_t index = (uint32_t)word - WORD_bool;
    if (index < COUNT_OF(numeric_words))
        return numeric_type(numeric_words[index].scalar, numeric_words[index].columns,
                            numeric_words[index].rows);
    index = (uint32_t)word - WORD_sampler1D;
    if (index < COUNT_OF(image_types))
        return &image_types[index];
    if (word == WORD_samplerExternalOES)
        return &image_types[WORD_sampler2D - WORD_sampler1D];
    if (word == WORD_void)
        return &void_type;
    index = (uint32_t)word - WORD_sampler;
    return index < COUNT_OF(opaque_types) ? &opaque_types[index].type : NULL;
}

ir_type type_to_ir(glsl_unit *unit, const glsl_type *type)
{
    if (type->kind != TYPE_MATRIX)
        return type->kind >= TYPE_IMAGE ? IR_NONE : type->ir;
    ir_type *known = &unit->types.matrices[type->id - ID_MATRICES];
    if (*known == IR_NONE)
        *known = ir_matrix(unit->module, ir_vector(type->scalar, type->rows), type->columns);
    return *known;
}

static glsl_type *new_type(glsl_unit *unit, type_kind kind)
{
    glsl_type *type = ARENA_NEW(unit->memory, glsl_type);
    type->kind = (uint8_t)kind;
    type->id = ID_DERIVED + unit->types.derived.count;
    VECTOR_PUSH(unit->memory, &unit->types.derived, type);
    return type;
}

/* Accounts for `count` more parts of the type `part`. */
static void add_parts(glsl_unit *unit, glsl_type *whole, const glsl_type *part, uint32_t count)
{
    uint64_t components = whole->components + (uint64_t)part->components * count;
    uint32_t leaves = (uint32_t)whole->leaves + part->leaves;
    if (components > LIMIT_TYPE_BYTES / sizeof(uint32_t))
        diag_limit(unit->ctx, current_token(unit)->location, "bytes in one type", LIMIT_TYPE_BYTES);
    if (part->depth >= LIMIT_TYPE_DEPTH)
        diag_limit(unit->ctx, current_token(unit)->location,
                   "arrays and structs inside one another", LIMIT_TYPE_DEPTH);
    if (leaves > LIMIT_FLATTENED_RESOURCES)
        diag_limit(unit->ctx, current_token(unit)->location, "samplers and images in one struct",
                   LIMIT_FLATTENED_RESOURCES);
    whole->components = (uint32_t)components;
    whole->leaves = (uint16_t)leaves;
    whole->holds |= part->holds;
    if (whole->depth <= part->depth)
        whole->depth = part->depth + 1;
}

const glsl_type *array_type(glsl_unit *unit, const glsl_type *element, uint32_t length,
                            ir_value specialized)
{
    if (element->kind == TYPE_ERROR)
        return element;
    uint64_t key = (uint64_t)element->id << 33 |
                   (specialized != IR_NONE ? UINT64_C(1) << 32 | specialized : length);
    uint32_t *slot = map_slot(unit->memory, &unit->types.arrays, key);
    if (*slot != 0)
        return unit->types.derived.items[*slot - ID_DERIVED];

    glsl_type *type = new_type(unit, TYPE_ARRAY);
    *slot = type->id;
    type->element = element;
    type->length = length;
    type->specialized_length = specialized;
    type->holds = (uint16_t)(HOLDS_ARRAY | (length == 0 ? HOLDS_UNSIZED : 0) |
                             (specialized != IR_NONE ? HOLDS_SPECIALIZED : 0));
    add_parts(unit, type, element, length == 0 ? 1 : length);
    ir_type part = type_to_ir(unit, element);
    if (part != IR_NONE)
        type->ir = specialized != IR_NONE ? ir_array_sized_by(unit->module, part, specialized, 0)
                                          : ir_array(unit->module, part, length, 0);
    return type;
}

const glsl_type *raw_type(glsl_unit *unit, ir_type type)
{
    uint32_t *slot = map_slot(unit->memory, &unit->types.raws, type);
    if (*slot != 0)
        return unit->types.derived.items[*slot - ID_DERIVED];
    ir_type scalar = ir_info(unit->module, type)->element;
    glsl_type *made = new_type(unit, scalar != IR_NONE ? TYPE_COOPERATIVE_MATRIX : TYPE_RAW);
    *slot = made->id;
    made->scalar = (uint8_t)scalar;
    made->ir = type;
    made->holds = HOLDS_RAW;
    made->components = 1;
    return made;
}

ir_value cooperative_parameter(const ir_module *module, const glsl_type *matrix, uint32_t index)
{
    /* The opcode and the component's type come first. */
    return ir_operands(module, ir_info(module, matrix->ir)->operands)[2 + index];
}

glsl_type *declare_record(glsl_unit *unit, type_kind kind, name_id name)
{
    glsl_type *record = new_type(unit, kind);
    record->name = name;
    record->holds = kind == TYPE_STRUCT  ? HOLDS_STRUCT
                    : kind == TYPE_BLOCK ? HOLDS_BLOCK
                                         : HOLDS_REFERENCE;
    if (kind == TYPE_REFERENCE) {
        record->components = 2;
        record->ir = ir_pointer(unit->module, IR_STORAGE_PHYSICAL,
                                ir_declare_struct(unit->module, name_text(unit, name), true));
    }
    return record;
}

static uint64_t field_key(const glsl_type *record, name_id name)
{
    return (uint64_t)record->id << 32 | name;
}

field *find_field(const glsl_unit *unit, const glsl_type *record, name_id name)
{
    for (uint32_t i = 0; i < record->length && i < FIELDS_SEARCHED_IN_ORDER; i++)
        if (record->fields[i].name == name)
            return &record->fields[i];
    uint32_t index = map_get(&unit->types.later_fields, field_key(record, name));
    return index != 0 ? &record->fields[index] : NULL;
}

static void define_plain_struct(glsl_unit *unit, glsl_type *record)
{
    ir_member *members = ARENA_ARRAY(unit->module->memory, ir_member, record->length);
    uint32_t count = 0;
    for (field *member = record->fields; member != record->fields + record->length; member++) {
        member->index = count;
        ir_type type = type_to_ir(unit, member->type);
        if (type == IR_NONE)
            continue;
        members[count].name = name_text(unit, member->name);
        members[count].type = type;
        if (member->is_relaxed)
            ir_mark(&members[count].decorations, IR_RELAXED_PRECISION);
        members[count++].location = member->location;
    }
    if (count == 0)
        return;
    record->ir =
        ir_declare_struct(unit->module, record->name ? name_text(unit, record->name) : NULL, false);
    ir_define_struct(unit->module, record->ir, members, count);
}

void define_record(glsl_unit *unit, glsl_type *record, field *fields, uint32_t count)
{
    if (count > LIMIT_STRUCT_MEMBERS)
        diag_limit(unit->ctx, fields[0].location, "members", LIMIT_STRUCT_MEMBERS);
    record->fields = fields;
    for (uint32_t i = 0; i < count; record->length = ++i) {
        const field *earlier = find_field(unit, record, fields[i].name);
        if (earlier != NULL)
            report_redeclared(unit, fields[i].name, fields[i].location, earlier->location);
        else if (i >= FIELDS_SEARCHED_IN_ORDER)
            *map_slot(unit->memory, &unit->types.later_fields, field_key(record, fields[i].name)) =
                i;
        fields[i].index = i;
        fields[i].first_leaf = record->leaves;
        if (record->kind != TYPE_REFERENCE)
            add_parts(unit, record, fields[i].type, 1);
    }
    if (record->kind == TYPE_STRUCT)
        define_plain_struct(unit, record);
}

static const char *image_name(glsl_unit *unit, const glsl_type *type)
{
    static const char uses[][8] = {"sampler", "texture", "image"};
    static const char dimensions[][16] = {"1D",     "2D",     "3D",          "Cube",
                                          "2DRect", "Buffer", "subpassInput"};
    return arena_printf(unit->memory, "%s%s%s%s%s%s", ir_scalar_prefix(type->scalar),
                        type->dimension == DIMENSION_SUBPASS ? "" : uses[type->use],
                        dimensions[type->dimension], type->multisampled ? "MS" : "",
                        type->arrayed ? "Array" : "", type->shadow ? "Shadow" : "");
}

static const char *array_name(glsl_unit *unit, const glsl_type *type)
{
    text_buffer name = {.memory = unit->memory};
    text_append_string(&name, type_name(unit, without_arrays(type)));
    for (; type->kind == TYPE_ARRAY; type = type->element) {
        if (type->length == 0)
            text_append_string(&name, "[]");
        else
            text_printf(&name, "[%u%s]", type->length,
                        type->specialized_length != IR_NONE ? ", specialised" : "");
    }
    return text_string(&name);
}

static const char *cooperative_name(glsl_unit *unit, const glsl_type *type)
{
    static const char uses[][12] = {"A", "B", "Accumulator"};
    uint32_t numbers[4];
    for (uint32_t i = 0; i < COUNT_OF(numbers); i++)
        numbers[i] = ir_default_word(unit->module, cooperative_parameter(unit->module, type, i));
    return arena_printf(unit->memory, "coopmat<%s, %ux%u, %s>",
                        type_name(unit, basic_type(type->scalar)), numbers[1], numbers[2],
                        uses[numbers[3]]);
}

const char *type_name(glsl_unit *unit, const glsl_type *type)
{
    switch ((type_kind)type->kind) {
    case TYPE_ERROR:
        return "unknown type";
    case TYPE_VOID:
        return "void";
    case TYPE_STRING:
        return "string";
    case TYPE_COOPERATIVE_MATRIX:
        return cooperative_name(unit, type);
    case TYPE_RAW:
        return "spirv_type";
    case TYPE_SCALAR:
    case TYPE_VECTOR:
    case TYPE_MATRIX:
        return ir_numeric_name(unit->memory, ir_vector(type->scalar, type->rows), type->columns);
    case TYPE_ARRAY:
        return array_name(unit, type);
    case TYPE_STRUCT:
    case TYPE_BLOCK:
    case TYPE_REFERENCE:
        return type->name != 0 ? name_text(unit, type->name) : "nameless struct";
    case TYPE_IMAGE:
        return image_name(unit, type);
    default:
        return opaque_types[type->id - WORD_sampler].name;
    }
}
