/* Turns the entries of --stream-output into Vulkan's transform feedback. */
#include "dxbc/lift/lifter.h"
#include "dxbc/listing/scan.h"

typedef struct feedback_buffer {
    uint32_t size;
    uint32_t stride;
    uint32_t stream;
    bool is_used;
} feedback_buffer;

static const dxbc_varying *find_output(const lifter *l, const stream_output *entry)
{
    size_t length = strlen(entry->semantic);
    const scanner wanted = {entry->semantic, entry->semantic + length, NULL};
    FOR_EACH(varying, &l->shader->tables[TABLE_OUTPUT + entry->stream].varyings) {
        if (!varying->semantic || varying->semantic_index != entry->semantic_index ||
            scan_match(&wanted, varying->semantic) != length)
            continue;
        if (entry->component_count &&
            entry->first_component + entry->component_count <= count_components(varying->mask))
            return varying;
        diag_fatal(l->ctx, DIAG_DXBC_STREAM_OUTPUT, varying->location,
                   "stream output takes %u components from component %u of %s%u, which has %u",
                   entry->component_count, entry->first_component, entry->semantic,
                   entry->semantic_index, count_components(varying->mask));
    }
    diag_fatal(l->ctx, DIAG_DXBC_STREAM_OUTPUT, 0,
               "stream output takes %s%u, which is no output of stream %u", entry->semantic,
               entry->semantic_index, entry->stream);
}

/* Vulkan captures a variable whole, and once. Anything else is copied to a variable of its own. */
static ir_variable *variable_for(lifter *l, const stream_output *entry, uint32_t *next_location)
{
    const dxbc_varying *varying = find_output(l, entry);
    table_kind kind = (table_kind)(TABLE_OUTPUT + entry->stream);
    ir_value own = l->varyings[kind][varying - l->shader->tables[kind].varyings.items].variable;
    if (own && entry->component_count == count_components(varying->mask) &&
        !ir_has(&ir_variable_of(l->module, own)->decorations, IR_XFB_BUFFER))
        return ir_variable_of(l->module, own);

    ir_variable *copy = ir_add_variable(
        l->module, IR_STORAGE_OUTPUT, ir_vector(scalar_of_varying(varying), entry->component_count),
        "captured", varying->location);
    ir_decorate(&copy->decorations, IR_LOCATION, (*next_location)++);
    if (entry->stream)
        ir_decorate(&copy->decorations, IR_STREAM, entry->stream);
    VECTOR_PUSH(l->module->memory, &l->captures,
                (capture){copy->value, entry->stream, varying->number,
                          first_component(varying->mask) + entry->first_component});
    return copy;
}

static void measure_buffers(const lifter *l, feedback_buffer *buffers)
{
    const options *settings = &l->ctx->options;
    FOR_EACH(entry, &settings->stream_outputs) {
        feedback_buffer *buffer = &buffers[entry->buffer];
        if (buffer->is_used && buffer->stream != entry->stream)
            diag_fatal(l->ctx, DIAG_DXBC_STREAM_OUTPUT, 0,
                       "streams %u and %u both write to stream-output buffer %u", buffer->stream,
                       entry->stream, entry->buffer);
        buffer->is_used = true;
        buffer->stream = entry->stream;
        buffer->stride += 4 * entry->component_count;
    }
    for (uint32_t i = 0; i < STREAM_BUFFER_COUNT; i++) {
        uint32_t stride = settings->stream_strides[i];
        if (stride && stride < buffers[i].stride)
            diag_fatal(l->ctx, DIAG_DXBC_STREAM_OUTPUT, 0,
                       "the entries of stream-output buffer %u take %u bytes, but its stride is %u",
                       i, buffers[i].stride, stride);
        buffers[i].stride = stride ? stride : buffers[i].stride;
    }
}

void bind_stream_output(lifter *l)
{
    if (!l->ctx->options.stream_outputs.count ||
        !(1 << l->shader->program.stage & IN_LAST_BEFORE_PS))
        return;
    feedback_buffer buffers[STREAM_BUFFER_COUNT] = {0};
    measure_buffers(l, buffers);
    uint32_t next_location = 0;
    for (uint32_t kind = TABLE_OUTPUT; kind < TABLE_COUNT; kind++) {
        uint32_t count = registers_in(&l->shader->tables[kind]);
        next_location = count > next_location ? count : next_location;
    }
    FOR_EACH(entry, &l->ctx->options.stream_outputs) {
        feedback_buffer *buffer = &buffers[entry->buffer];
        if (entry->semantic) {
            ir_variable *variable = variable_for(l, entry, &next_location);
            variable->flags |= IR_VARIABLE_KEEP;
            ir_decorate(&variable->decorations, IR_XFB_BUFFER, entry->buffer);
            ir_decorate(&variable->decorations, IR_XFB_STRIDE, buffer->stride);
            ir_decorate(&variable->decorations, IR_OFFSET, buffer->size);
            ir_set_mode(l->module, IR_MODE_XFB, 0, 0, 0);
        }
        buffer->size += 4 * entry->component_count;
    }
}
