/* Reflection as JSON. */
#include "reflect/reflect.h"

enum {
    FORMAT_VERSION = 1,
    STEPS_FOR_A_MEMBER = 256,
};

typedef struct json {
    context *ctx;
    text_buffer *out;
    text_buffer scratch;
    int depth;
    bool is_empty; /* the innermost object or array */
} json;

/* `key` is NULL for an element of an array. */
static void begin_value(json *j, const char *key)
{
    text_printf(j->out, "%s\n%*s", j->is_empty ? "" : ",", 2 * j->depth, "");
    if (key)
        text_printf(j->out, "\"%s\": ", key);
    j->is_empty = false;
}

static void open_bracket(json *j, const char *key, char bracket)
{
    if (j->depth)
        begin_value(j, key);
    text_append_char(j->out, bracket);
    j->depth++;
    j->is_empty = true;
}

static void close_bracket(json *j, char bracket)
{
    j->depth--;
    if (!j->is_empty)
        text_printf(j->out, "\n%*s", 2 * j->depth, "");
    text_append_char(j->out, bracket);
    j->is_empty = false;
}

static void put_number(json *j, const char *key, uint64_t value)
{
    begin_value(j, key);
    text_printf(j->out, "%llu", (unsigned long long)value);
}

static void put_bool(json *j, const char *key, bool value)
{
    begin_value(j, key);
    text_append_string(j->out, value ? "true" : "false");
}

/* NULL writes nothing. */
static void put_string(json *j, const char *key, const char *value)
{
    if (!value)
        return;
    begin_value(j, key);
    j->scratch.bytes.count = 0;
    text_append_printable(&j->scratch, value, strlen(value));
    text_append_char(j->out, '"');
    FOR_EACH(byte, &j->scratch.bytes) {
        if (*byte == '"' || *byte == '\\')
            text_append_char(j->out, '\\');
        text_append_char(j->out, *byte);
    }
    text_append_char(j->out, '"');
}

static void put_numbers(json *j, const char *key, const uint32_t *values, uint32_t count)
{
    begin_value(j, key);
    for (uint32_t i = 0; i < count; i++)
        text_printf(j->out, "%s%u", i ? ", " : "[", values[i]);
    text_append_string(j->out, count ? "]" : "[]");
}

static void put_type(json *j, const char *key, const scl_type *type);

/* A struct is spelled out wherever it is used, so the text can double with each level. */
static void put_member(json *j, const scl_member *member)
{
    context_spend(j->ctx,
                  STEPS_FOR_A_MEMBER +
                      (member->initializer ? (uint64_t)member->size * STEPS_FOR_A_PART : 0),
                  0, "write the reflection");
    open_bracket(j, NULL, '{');
    put_string(j, "name", member->name);
    put_number(j, "offset", member->offset);
    put_number(j, "size", member->size);
    if (member->matrix_stride) {
        put_number(j, "matrix_stride", member->matrix_stride);
        put_bool(j, "row_major", member->row_major);
    }
    if (member->location >= 0)
        put_number(j, "location", (uint64_t)member->location);
    if (member->initializer) {
        begin_value(j, "initializer");
        text_append_char(j->out, '"');
        for (uint32_t i = 0; i < member->size; i++)
            text_printf(j->out, "%02x", ((const unsigned char *)member->initializer)[i]);
        text_append_char(j->out, '"');
    }
    put_type(j, "type", member->type);
    close_bracket(j, '}');
}

static void put_type(json *j, const char *key, const scl_type *type)
{
    static const char kinds[][12] = {"bool",  "int",    "uint",     "float",
                                     "array", "struct", "reference"};
    if (type->kind != SCL_TYPE_ARRAY && type->kind != SCL_TYPE_STRUCT) {
        begin_value(j, key);
        text_printf(j->out, "{\"kind\": \"%s\", \"bits\": %u, \"rows\": %u, \"columns\": %u}",
                    kinds[type->kind], type->bits, type->rows, type->columns);
        return;
    }
    open_bracket(j, key, '{');
    put_string(j, "kind", kinds[type->kind]);
    if (type->kind == SCL_TYPE_ARRAY) {
        put_number(j, "length", type->length);
        put_number(j, "stride", type->array_stride);
        put_type(j, "element", type->element);
    } else {
        put_string(j, "name", type->name);
        open_bracket(j, "members", '[');
        for (uint32_t i = 0; i < type->member_count; i++)
            put_member(j, type->members[i]);
        close_bracket(j, ']');
    }
    close_bracket(j, '}');
}

static void put_registers(json *j, const scl_register_range *range)
{
    open_bracket(j, "registers", '{');
    put_string(j, "class", (const char[]){range->letter, '\0'});
    put_bool(j, "counter", range->is_counter);
    put_number(j, "space", range->space);
    put_number(j, "first", range->first);
    if (range->last != UINT32_MAX)
        put_number(j, "last", range->last);
    close_bracket(j, '}');
}

static void put_image(json *j, const scl_resource *resource)
{
    static const char dimensions[][8] = {"", "1d", "2d", "3d", "cube", "buffer", "subpass"};
    put_string(j, "dimension", dimensions[resource->dimension]);
    put_bool(j, "arrayed", resource->arrayed);
    put_bool(j, "multisampled", resource->multisampled);
    put_bool(j, "shadow", resource->shadow);
    put_string(j, "format", resource->format);
}

static void put_resource(json *j, const scl_resource *resource)
{
    static const char kinds[][24] = {
        "sampler",
        "combined_image_sampler",
        "sampled_image",
        "storage_image",
        "uniform_texel_buffer",
        "storage_texel_buffer",
        "uniform_buffer",
        "storage_buffer",
        "input_attachment",
        "acceleration_structure",
        "push_constants",
    };
    open_bracket(j, NULL, '{');
    put_string(j, "name", resource->name);
    put_string(j, "kind", kinds[resource->kind]);
    if (resource->kind != SCL_RESOURCE_PUSH_CONSTANTS) {
        put_number(j, "set", resource->set);
        put_number(j, "binding", resource->binding);
        put_number(j, "count", resource->count);
        put_bool(j, "automatic", resource->automatic);
    }
    if (resource->automatic && resource->declared_binding >= 0)
        put_number(j, "declared_binding", (uint64_t)resource->declared_binding);
    if (resource->length_count)
        put_numbers(j, "lengths", resource->lengths, resource->length_count);
    put_bool(j, "used", resource->used);
    if (resource->registers)
        put_registers(j, resource->registers);
    if (resource->dimension != SCL_DIMENSION_NONE)
        put_image(j, resource);
    else if (resource->type)
        put_number(j, "size", resource->size);
    if (resource->type)
        put_type(j, "type", resource->type);
    close_bracket(j, '}');
}

static void put_varyings(json *j, const char *key, const scl_varying *const *list, uint32_t count)
{
    open_bracket(j, key, '[');
    for (uint32_t i = 0; i < count; i++) {
        const scl_varying *varying = list[i];
        open_bracket(j, NULL, '{');
        put_string(j, "name", varying->name);
        put_string(j, "builtin", varying->builtin);
        if (!varying->builtin) {
            put_number(j, "location", varying->location);
            put_number(j, "location_count", varying->location_count);
            put_number(j, "component", varying->component);
            put_number(j, "index", varying->index);
        }
        put_string(j, "semantic", varying->semantic);
        if (varying->semantic)
            put_number(j, "semantic_index", varying->semantic_index);
        put_bool(j, "patch", varying->patch);
        put_bool(j, "used", varying->used);
        put_type(j, "type", varying->type);
        close_bracket(j, '}');
    }
    close_bracket(j, ']');
}

void reflect_write_json(context *ctx, const scl_reflection *reflection, scl_language language,
                        scl_stage stage, text_buffer *out)
{
    json j = {.ctx = ctx, .out = out, .scratch = {.memory = out->memory}};
    open_bracket(&j, NULL, '{');
    put_number(&j, "version", FORMAT_VERSION);
    put_string(&j, "language", language == SCL_LANGUAGE_GLSL ? "glsl" : "dxbc");
    put_string(&j, "stage", scl_stage_name(stage));
    if (reflection->workgroup_size[0])
        put_numbers(&j, "workgroup_size", reflection->workgroup_size, 3);
    if (reflection->shared_bytes)
        put_number(&j, "shared_bytes", reflection->shared_bytes);
    put_bool(&j, "uses_sample_count", reflection->uses_sample_count);
    open_bracket(&j, "resources", '[');
    for (uint32_t i = 0; i < reflection->resource_count; i++)
        put_resource(&j, reflection->resources[i]);
    close_bracket(&j, ']');
    put_varyings(&j, "inputs", reflection->inputs, reflection->input_count);
    put_varyings(&j, "outputs", reflection->outputs, reflection->output_count);
    open_bracket(&j, "specializations", '[');
    for (uint32_t i = 0; i < reflection->specialization_count; i++) {
        const scl_specialization *constant = reflection->specializations[i];
        open_bracket(&j, NULL, '{');
        put_string(&j, "name", constant->name);
        put_number(&j, "id", constant->id);
        put_number(&j, "default_bits", constant->default_bits);
        put_type(&j, "type", constant->type);
        close_bracket(&j, '}');
    }
    close_bracket(&j, ']');
    close_bracket(&j, '}');
    text_append_char(out, '\n');
}
