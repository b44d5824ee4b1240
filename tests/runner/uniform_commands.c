/* Commands that reach a uniform by its GLSL path, through reflection. */
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "resources.h"

/* Where a path leads inside a block. */
struct field {
    const scl_resource *resource;
    uint32_t element; /* of an array of blocks */
    const scl_member *member;
    const scl_type *type;  /* never an array */
    const scl_type *array; /* the one that `type` is an element of, or NULL */
    size_t offset;
};

static bool accept_name(const char **path, const char *name)
{
    size_t length = strcspn(*path, ".[");
    if (!name || strlen(name) != length || strncmp(*path, name, length) != 0)
        return false;
    *path += length;
    return true;
}

/* A path that leaves an index out means the first element. */
static uint32_t accept_index(const char **path)
{
    if (**path != '[')
        return 0;
    char *end;
    uint32_t index = (uint32_t)strtoul(*path + 1, &end, 10);
    *path = end + (*end == ']');
    return index;
}

static bool follow_path(struct field *field, const scl_type *type, const char *path)
{
    uint32_t index = 0;
    while (index < type->member_count && !accept_name(&path, type->members[index]->name))
        index++;
    if (index == type->member_count)
        return false;
    field->member = type->members[index];
    field->offset += field->member->offset;
    field->array = NULL;
    for (type = field->member->type; type->kind == SCL_TYPE_ARRAY; type = type->element) {
        field->offset += (size_t)accept_index(&path) * type->array_stride;
        field->array = type;
    }
    field->type = type;
    if (type->kind == SCL_TYPE_STRUCT)
        return *path == '.' && follow_path(field, type, path + 1);
    return !*path;
}

static bool find_in_block(struct test *test, const scl_resource *resource, const char *path,
                          bool by_block_name, struct field *field)
{
    *field = (struct field){.resource = resource};
    if (!resource->type || resource->type->kind != SCL_TYPE_STRUCT)
        return false;
    if (by_block_name) {
        if (!accept_name(&path, resource->type->name) && !accept_name(&path, resource->name))
            return false;
        field->element =
            *path == '[' || resource->count == 1 ? accept_index(&path) : test->block_index;
        if (*path++ != '.')
            return false;
    }
    return follow_path(field, resource->type, path);
}

/* A bare name may be in several blocks; a loose uniform comes first. */
static bool find_field(struct test *test, const char *path, struct field *field)
{
    enum {
        LOOSE,
        QUALIFIED,
        BARE
    };
    for (int round = LOOSE; round <= BARE; round++)
        for (struct resource_cursor cursor = {0}; next_resource(test, &cursor);)
            if ((round != LOOSE || strcmp(cursor.resource->name, "gl_DefaultUniformBlock") == 0) &&
                find_in_block(test, cursor.resource, path, round == QUALIFIED, field))
                return true;
    return false;
}

/* Reflection names a sampler by its path without the indices, which together give its element. */
static bool names_opaque(const scl_resource *resource, const char *path, uint32_t *element)
{
    const char *name = resource->name;
    uint32_t depth = 0;
    *element = 0;
    while (*path) {
        if (*path == '[' && depth < resource->length_count)
            *element = *element * resource->lengths[depth++] + accept_index(&path);
        else if (*path++ != *name++)
            return false;
    }
    return !*name && resource->dimension != SCL_DIMENSION_NONE;
}

static void set_unit(struct test *test, struct words *words, const char *path)
{
    uint32_t element;
    for (struct resource_cursor cursor = {0}; next_resource(test, &cursor);) {
        if (names_opaque(cursor.resource, path, &element)) {
            slot_of(test, cursor.resource, element)->unit = take_below(words, UNIT_COUNT);
            return;
        }
    }
    fail(test, "no shader has a uniform '%s'", path);
}

void set_uniform_if_used(struct test *test, const char *path, const float values[16])
{
    struct field field;
    if (!find_field(test, path, &field))
        return;
    struct buffer *buffer = buffer_in(test, field.resource, slot_of(test, field.resource, 0));
    size_t rows = field.type->rows;
    for (size_t column = 0; column < field.type->columns; column++)
        write_buffer(test, buffer, field.offset + column * field.member->matrix_stride,
                     (struct bytes){(uint8_t *)(values + column * rows), rows * sizeof(float)});
}

/* The member's own type says how to read the values, but a bool may be set from any number. */
static void set_uniform(struct test *test, struct words *words, UNUSED unsigned variant)
{
    take_word(words);
    const char *path = take_word(words);
    struct field field;
    if (!find_field(test, path, &field)) {
        set_unit(test, words, path);
        return;
    }
    struct buffer *buffer = test->push_constants;
    if (field.resource->kind != SCL_RESOURCE_PUSH_CONSTANTS)
        buffer = buffer_in(test, field.resource, slot_of(test, field.resource, field.element));
    struct scalar scalar = scalar_of(field.type);
    size_t row_stride = scalar.size;
    size_t column_stride = field.member->matrix_stride;
    if (field.type->columns > 1 && field.member->row_major) {
        row_stride = column_stride;
        column_stride = scalar.size;
    }
    for (uint32_t column = 0; column < field.type->columns; column++) {
        for (uint32_t row = 0; row < field.type->rows; row++) {
            uint64_t bits;
            if (!has_word(words) && test->glsl_version)
                bits = 0; /* as in piglit's runner */
            else if (field.type->kind == SCL_TYPE_BOOL)
                bits = take_float(words) != 0;
            else if (field.type->kind == SCL_TYPE_REFERENCE)
                bits = buffer_address(test, take_word(words));
            else
                bits = parse_value(test, take_word(words), scalar);
            write_buffer(test, buffer, field.offset + column * column_stride + row * row_stride,
                         (struct bytes){(uint8_t *)&bits, scalar.size});
        }
    }
}

static const char *opengl_type_name(struct test *test, const scl_type *type)
{
    static const char *const kinds[] = {"BOOL", "INT", "UNSIGNED_INT", "FLOAT"};
    const char *kind = type->kind <= SCL_TYPE_FLOAT ? kinds[type->kind] : "";
    if (type->kind == SCL_TYPE_FLOAT && type->bits == 64)
        kind = "DOUBLE";
    if (type->columns > 1 && type->columns != type->rows)
        return print(test, "GL_%s_MAT%ux%u", kind, type->columns, type->rows);
    if (type->rows > 1)
        return print(test, "GL_%s_%s%u", kind, type->columns > 1 ? "MAT" : "VEC", type->rows);
    return print(test, "GL_%s", kind);
}

static void check_uniform(struct test *test, struct words *words, UNUSED unsigned variant)
{
    const char *path = take_word(words);
    struct field field;
    if (!find_field(test, path, &field))
        fail(test, "no shader has a uniform '%s'", path);
    bool is_matrix = field.type->columns > 1;
    const char *answers[] = {
        opengl_type_name(test, field.type),
        print(test, "%u", field.array ? field.array->length : 1),
        print(test, "%zu", field.offset),
        print(test, "%u", field.array ? field.array->array_stride : 0),
        print(test, "%u", is_matrix ? field.member->matrix_stride : 0),
        is_matrix && field.member->row_major ? "1" : "0",
    };
    const char *answer = answers[take_choice(
        words, "GL_UNIFORM_TYPE GL_UNIFORM_SIZE GL_UNIFORM_OFFSET GL_UNIFORM_ARRAY_STRIDE "
               "GL_UNIFORM_MATRIX_STRIDE GL_UNIFORM_IS_ROW_MAJOR")];
    if (!accept(words, answer))
        fail(test, "the answer is %s", answer);
    test->checks++;
}

static void choose_block(struct test *test, struct words *words, UNUSED unsigned variant)
{
    test->block_index = take_uint(words);
}

const struct command uniform_commands[] = {
    {"uniform", set_uniform, 0},
    {"active uniform", check_uniform, 0},
    {"ubo array index", choose_block, 0},
    {0},
};
