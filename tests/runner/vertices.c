/* Lays out a vertex shader's inputs, and fills them from a test's table or a rectangle. */
#include "vertices.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "program.h"
#include "resources.h"

enum {
    MAX_ATTRIBUTES = 32,
    LOCATION_BYTES = 16,
    VERTEX_BYTES = (MAX_ATTRIBUTES + 1) * LOCATION_BYTES,
};

/* One vector of an input. */
struct attribute {
    uint32_t location;
    uint32_t location_count;
    const scl_type *type;
};

/* A column of the table, and where its values go; `attribute.type` is NULL if nowhere. */
struct column {
    struct attribute attribute;
    struct scalar scalar;
    uint32_t count;
};

static const scl_type *leaf_type(const scl_type *type)
{
    return type->kind == SCL_TYPE_ARRAY ? leaf_type(type->element) : type;
}

static uint32_t vector_count(const scl_type *type)
{
    return type->kind == SCL_TYPE_ARRAY ? type->length * vector_count(type->element)
                                        : type->columns;
}

static struct attribute attribute_of(struct test *test, const scl_varying *input, uint32_t vector)
{
    const scl_type *type = leaf_type(input->type);
    uint32_t locations = type->bits == 64 && type->rows > 2 ? 2 : 1;
    struct attribute attribute = {input->location + vector * locations, locations, type};
    if (attribute.location + locations > MAX_ATTRIBUTES)
        skip(test, "needs more than %d vertex attributes", MAX_ATTRIBUTES);
    return attribute;
}

static void store_component(uint8_t *vertex, struct attribute attribute, uint32_t index,
                            uint64_t bits)
{
    struct scalar scalar = scalar_of(attribute.type);
    if (index * scalar.size < attribute.location_count * LOCATION_BYTES)
        store_bits(vertex + attribute.location * LOCATION_BYTES + index * scalar.size, bits,
                   scalar);
}

/* Inputs that share a location are fetched as one attribute. */
static uint32_t list_attributes(struct test *test, struct attribute *attributes)
{
    const scl_reflection *reflection = reflection_of(test, SCL_STAGE_VERTEX);
    uint32_t count = 0;
    uint32_t taken = 0;
    for (uint32_t i = 0; i < reflection->input_count; i++) {
        const scl_varying *input = reflection->inputs[i];
        for (uint32_t vector = 0; !input->builtin && vector < vector_count(input->type); vector++) {
            struct attribute attribute = attribute_of(test, input, vector);
            if (!(taken & (1U << attribute.location)))
                attributes[count++] = attribute;
            taken |= 1U << attribute.location;
        }
    }
    return count;
}

void describe_vertex_input(struct test *test, VkPipelineVertexInputStateCreateInfo *state)
{
    static const VkVertexInputBindingDescription binding = {.stride = VERTEX_BYTES};
    struct attribute attributes[MAX_ATTRIBUTES];
    uint32_t count = list_attributes(test, attributes);
    VkVertexInputAttributeDescription *descriptions = allocate(test, count, sizeof *descriptions);
    for (uint32_t i = 0; i < count; i++) {
        const scl_type *type = attributes[i].type;
        uint32_t components = type->bits < 64 ? 4 : type->rows > 2 ? type->rows : 2;
        const struct format *format = format_of(test, scalar_of(type), components);
        VkFormatProperties properties;
        vkGetPhysicalDeviceFormatProperties(test->gpu->physical_device, format->vulkan,
                                            &properties);
        if (!(properties.bufferFeatures & VK_FORMAT_FEATURE_VERTEX_BUFFER_BIT))
            skip(test, "needs vertex attributes of %s", format->name);
        descriptions[i] = (VkVertexInputAttributeDescription){
            attributes[i].location, 0, format->vulkan, attributes[i].location * LOCATION_BYTES};
    }
    state->vertexBindingDescriptionCount = 1;
    state->pVertexBindingDescriptions = &binding;
    state->vertexAttributeDescriptionCount = count;
    state->pVertexAttributeDescriptions = descriptions;
}

static uint8_t *vertex_at(const struct buffer *buffer, size_t index)
{
    return bytes_of(buffer).data + index * VERTEX_BYTES;
}

static struct buffer *default_vertices(struct test *test, size_t count)
{
    struct attribute attributes[MAX_ATTRIBUTES];
    uint32_t attribute_count = list_attributes(test, attributes);
    struct buffer *buffer = create_buffer(test, NULL, (count + 1) * VERTEX_BYTES);
    for (size_t vertex = 0; vertex < count; vertex++)
        for (uint32_t i = 0; i < attribute_count; i++)
            store_component(vertex_at(buffer, vertex), attributes[i], 3,
                            encode_number(1, scalar_of(attributes[i].type)));
    return buffer;
}

static bool names_input(struct test *test, const scl_varying *input, const char *name)
{
    if (input->builtin)
        return false;
    if (strcmp(name, print(test, "%s%u", input->semantic ? "v" : "", input->location)) == 0)
        return true;
    if (!input->semantic)
        return strcmp(input->name, name) == 0;
    return strcasecmp(name, print(test, "%s%u", input->semantic, input->semantic_index)) == 0 ||
           (input->semantic_index == 0 && strcasecmp(name, input->semantic) == 0);
}

static const scl_varying *find_input(struct test *test, const char *name)
{
    const scl_reflection *reflection = reflection_of(test, SCL_STAGE_VERTEX);
    for (uint32_t i = 0; i < reflection->input_count; i++)
        if (names_input(test, reflection->inputs[i], name))
            return reflection->inputs[i];
    return NULL;
}

/* A number, or a GLSL type, whose last digit is that of its rows. */
static uint32_t component_count(const char *text)
{
    size_t length = strcspn(text, "/");
    return length && strchr("1234", text[length - 1]) ? (uint32_t)(text[length - 1] - '0') : 1;
}

static struct scalar column_scalar(struct test *test, const char *name)
{
    static const char *const aliases[][2] = {
        {"byte", "int8"}, {"ubyte", "uint8"}, {"short", "int16"}, {"ushort", "uint16"}};
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if (strcmp(name, aliases[i][0]) == 0)
            name = aliases[i][1];
    struct scalar scalar;
    if (!accept_scalar(&(struct words){test, (const char *[]){name, NULL}}, &scalar))
        fail(test, "unknown type '%s'", name);
    return scalar;
}

/* NAME[ELEMENT]/TYPE/COUNT/MATRIX-COLUMN, where the element and the column may be left out. */
static struct column parse_column(struct test *test, const char *word)
{
    char *rest;
    char *name = strtok_r(print(test, "%s", word), "/", &rest);
    const char *type = strtok_r(NULL, "/", &rest);
    const char *count = strtok_r(NULL, "/", &rest);
    const char *matrix_column = strtok_r(NULL, "/", &rest);
    if (!name || !type || !count)
        fail(test, "'%s' is not NAME/TYPE/COUNT", word);
    struct column column = {.scalar = column_scalar(test, type), .count = component_count(count)};
    char *index = strchr(name, '[');
    if (index)
        *index++ = '\0';
    const scl_varying *input = find_input(test, name);
    if (!input && !test->glsl_version)
        fail(test, "the vertex shader has no input '%s'", name);
    if (!input)
        return column;
    uint32_t vector = matrix_column ? (uint32_t)strtoul(matrix_column, NULL, 10) : 0;
    for (const scl_type *array = input->type; index && array->kind == SCL_TYPE_ARRAY;
         array = array->element) {
        vector += (uint32_t)strtoul(index, &index, 10) * vector_count(array->element);
        index = strncmp(index, "][", 2) == 0 ? index + 2 : NULL;
    }
    column.attribute = attribute_of(test, input, vector);
    return column;
}

static void read_column(struct words *words, const struct column *column, uint8_t *vertex)
{
    for (uint32_t i = 0; i < column->count; i++) {
        uint64_t bits = parse_value(words->test, take_word(words), column->scalar);
        if (!column->attribute.type)
            continue;
        struct scalar wanted = scalar_of(column->attribute.type);
        if (wanted.size != column->scalar.size ||
            (wanted.kind == SCALAR_FLOAT) != (column->scalar.kind == SCALAR_FLOAT))
            bits = encode_number(decode_number(bits, column->scalar), wanted);
        store_component(vertex, column->attribute, i, bits);
    }
}

struct buffer *table_vertices(struct test *test, size_t least_count)
{
    unsigned line = test->line;
    struct section section = test->vertex_data;
    size_t line_count = 0;
    for (const char *next = section.text; next && *next; next++)
        line_count += *next == '\n';
    struct buffer *buffer =
        default_vertices(test, line_count > least_count ? line_count : least_count);
    struct words words;
    struct column columns[4 * MAX_ATTRIBUTES];
    size_t column_count = 0;
    if (next_line(test, &section, &words))
        while (has_word(&words) && column_count < COUNT_OF(columns))
            columns[column_count++] = parse_column(test, take_word(&words));
    for (size_t vertex = 0; next_line(test, &section, &words); vertex++)
        for (size_t i = 0; i < column_count; i++)
            read_column(&words, &columns[i], vertex_at(buffer, vertex));
    test->line = line;
    return buffer;
}

static void store_corners(struct test *test, const struct buffer *buffer, const scl_varying *input,
                          const float box[4])
{
    struct attribute attribute = attribute_of(test, input, 0);
    for (uint32_t corner = 0; corner < 4; corner++)
        for (uint32_t axis = 0; axis < 2; axis++)
            store_component(vertex_at(buffer, corner), attribute, axis,
                            encode_number(box[axis] + ((corner >> axis) & 1 ? box[axis + 2] : 0),
                                          scalar_of(attribute.type)));
}

struct buffer *rectangle_vertices(struct test *test, const float position[4],
                                  const float texture[4])
{
    static const char *const position_names[] = {"piglit_vertex", "gl_Vertex", "0", "v0"};
    static const char *const texture_names[] = {"piglit_texcoord", "gl_MultiTexCoord0"};
    struct buffer *buffer = default_vertices(test, 4);
    const scl_varying *input = NULL;
    for (size_t i = 0; i < COUNT_OF(position_names) && !input; i++)
        input = find_input(test, position_names[i]);
    if (input)
        store_corners(test, buffer, input, position);
    for (size_t i = 0; i < COUNT_OF(texture_names) && texture; i++)
        if ((input = find_input(test, texture_names[i])))
            store_corners(test, buffer, input, texture);
    return buffer;
}
