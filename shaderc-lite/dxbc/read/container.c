/* Reads and writes the DXBC container. */
#include "dxbc/read/container.h"

#include "dxbc/checksum.h"
#include "dxbc/diagnostics.h"
#include "dxbc/tables.h"

enum {
    CHECKSUM_OFFSET = 4,
    VERSION_OFFSET = 20,
    SIZE_OFFSET = 24,
    CHUNK_COUNT_OFFSET = 28,
    HEADER_BYTES = 32,
    CHUNK_HEADER_BYTES = 8,
    SIGNATURE_HEADER_BYTES = 8,
    PLAIN_ELEMENT_BYTES = 24,
    MOST_ELEMENTS = 1024, /* twice what four streams of 32 registers can hold */
    MOST_NAME_BYTES = 1024,
};

typedef struct signature_format {
    char tag[5];
    uint8_t kind; /* signature_kind */
    bool has_stream;
    bool has_precision;
} signature_format;

/* The plainest of each kind comes first. */
static const signature_format signature_formats[] = {
    {"ISGN", SIGNATURE_INPUT, false, false}, {"OSGN", SIGNATURE_OUTPUT, false, false},
    {"PCSG", SIGNATURE_PATCH, false, false}, {"OSG5", SIGNATURE_OUTPUT, true, false},
    {"ISG1", SIGNATURE_INPUT, true, true},   {"OSG1", SIGNATURE_OUTPUT, true, true},
    {"PSG1", SIGNATURE_PATCH, true, true},
};

static const struct {
    char tag[5];
    char contents[91];
} foreign_chunks[] = {
    {"DXIL", "DXIL (shader model 6), not DXBC; compile the HLSL with fxc, or with dxc -spirv"},
    {"FX10", "an effect (fx_4_0 or later), not one shader; pass each of its shaders by itself"},
    {"LIBF", "a shader library (lib_4_0 or later), not one shader; link it first"},
    {"LIBH", "a shader library (lib_4_0 or later), not one shader; link it first"},
    {"LFS0", "a function of a shader library, not a whole shader; link it first"},
};

static uint32_t word_at(const uint8_t *bytes, size_t offset)
{
    uint32_t word = 0;
    memcpy(&word, bytes + offset, sizeof word);
    return word;
}

static bool has_tag(const uint8_t *bytes, const char *tag)
{
    return memcmp(bytes, tag, 4) == 0;
}

static bool holds(byte_span span, uint64_t offset, uint64_t size)
{
    return offset + size <= span.size;
}

/* NULL unless the span holds all of it. */
static const char *string_at(byte_span span, uint32_t offset)
{
    if (offset >= span.size)
        return NULL;
    uint32_t room = span.size - offset;
    const uint8_t *start = span.bytes + offset;
    return memchr(start, 0, room < MOST_NAME_BYTES ? room : MOST_NAME_BYTES) ? (const char *)start
                                                                             : NULL;
}

static uint32_t element_bytes(const signature_format *format)
{
    return PLAIN_ELEMENT_BYTES + (format->has_stream ? 4U : 0) + (format->has_precision ? 4U : 0);
}

/* ---- Reading -------------------------------------------------------------------------------- */

static void read_signature(context *ctx, const signature_format *format, byte_span chunk,
                           dxbc_signature *signature)
{
    bool has_header = holds(chunk, 0, SIGNATURE_HEADER_BYTES);
    uint32_t count = has_header ? word_at(chunk.bytes, 0) : 0;
    uint32_t offset = has_header ? word_at(chunk.bytes, 4) : 0;
    if (!has_header || count > MOST_ELEMENTS ||
        (count && !holds(chunk, offset, count * element_bytes(format))))
        diag_fatal(ctx, DIAG_DXBC_SIGNATURE, 0, "the %s chunk is too short for its %u elements",
                   format->tag, count);

    dxbc_element *elements = ARENA_RAW_ARRAY(&ctx->memory, dxbc_element, count);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t *start = chunk.bytes + offset + i * element_bytes(format);
        const uint8_t *fields = format->has_stream ? start + 4 : start;
        elements[i] = (dxbc_element){
            .semantic = string_at(chunk, word_at(fields, 0)),
            .semantic_index = word_at(fields, 4),
            .system_value = word_at(fields, 8),
            .component_type = word_at(fields, 12),
            .number = word_at(fields, 16),
            .mask = fields[20] & 15,
            .usage = fields[21] & 15,
            .stream = format->has_stream ? word_at(start, 0) : 0,
            .precision = format->has_precision ? word_at(fields, 24) : 0,
        };
        if (!elements[i].semantic)
            diag_fatal(ctx, DIAG_DXBC_SIGNATURE, 0,
                       "the name of element %u does not end inside the %s chunk", i, format->tag);
    }
    *signature = (dxbc_signature){elements, count, 0};
}

static void read_program(context *ctx, byte_span chunk, dxbc_container *container)
{
    uint32_t count = holds(chunk, 0, 8) ? word_at(chunk.bytes, 4) : 0;
    if (count < 2)
        diag_fatal(ctx, DIAG_DXBC_CONTAINER, 0, "the program is too short for its own header");
    if (count > chunk.size / 4)
        diag_fatal(ctx, DIAG_DXBC_CUT_OFF, 0,
                   "the program is cut off: it says that it has %u tokens, but its chunk holds %u",
                   count, chunk.size / 4);
    const void *tokens = chunk.bytes;
    prefetch_start(tokens, chunk.size);
    if ((uintptr_t)tokens % sizeof(uint32_t))
        tokens = arena_copy(&ctx->memory, tokens, count * sizeof(uint32_t));
    container->tokens = tokens;
    container->token_count = count;
}

static void read_chunk(context *ctx, const uint8_t *tag, byte_span chunk, dxbc_container *container)
{
    for (size_t i = 0; i < COUNT_OF(signature_formats); i++) {
        if (!has_tag(tag, signature_formats[i].tag))
            continue;
        dxbc_signature *signature = &container->signatures[signature_formats[i].kind];
        if (!signature->count)
            read_signature(ctx, &signature_formats[i], chunk, signature);
        return;
    }
    if (has_tag(tag, "SHDR") || has_tag(tag, "SHEX")) {
        if (!container->tokens)
            read_program(ctx, chunk, container);
    } else if (has_tag(tag, "RDEF")) {
        container->definitions = chunk;
    } else if (has_tag(tag, "SFI0") && holds(chunk, 0, 4)) {
        container->requirements = word_at(chunk.bytes, 0);
    } else {
        for (size_t i = 0; i < COUNT_OF(foreign_chunks); i++)
            if (has_tag(tag, foreign_chunks[i].tag))
                diag_fatal(ctx, DIAG_DXBC_NOT_A_SHADER, 0, "this container holds %s",
                           foreign_chunks[i].contents);
    }
}

/* Other bytes may follow a container: runtimes pad it, or pass the size of a larger buffer. */
static void read_trailer(context *ctx, const uint8_t *bytes, size_t size, dxbc_container *container)
{
    if (size < 4 || !has_tag(bytes, "SCLO"))
        return;
    if (size < CHUNK_HEADER_BYTES || word_at(bytes, 4) > size - CHUNK_HEADER_BYTES)
        diag_fatal(ctx, DIAG_DXBC_CONTAINER, 0, "the options trailer is cut off");
    byte_span flags = {bytes + CHUNK_HEADER_BYTES, word_at(bytes, 4)};
    while (flags.size && !flags.bytes[flags.size - 1])
        flags.size--;
    container->flags = flags;
}

void dxbc_read_container(context *ctx, const void *code, size_t size, dxbc_container *container)
{
    *container = (dxbc_container){0};
    if (size < HEADER_BYTES)
        diag_fatal(ctx, DIAG_DXBC_CUT_OFF, 0,
                   "this DXBC container is cut off inside its header, after %zu bytes", size);
    byte_span whole = {code, word_at(code, SIZE_OFFSET)};
    if (whole.size > size)
        diag_fatal(
            ctx, DIAG_DXBC_CUT_OFF, 0,
            "this DXBC container is cut off: it says that it has %u bytes, but there are %zu",
            whole.size, size);
    uint32_t chunk_count = word_at(code, CHUNK_COUNT_OFFSET);
    if (!holds(whole, HEADER_BYTES, (uint64_t)chunk_count * 4))
        diag_fatal(ctx, DIAG_DXBC_CONTAINER, 0,
                   "a DXBC container of %u bytes has no room for its header and %u chunks",
                   whole.size, chunk_count);

    bool has_root_signature = false;
    for (uint32_t i = 0; i < chunk_count; i++) {
        uint32_t offset = word_at(code, HEADER_BYTES + i * 4);
        if (!holds(whole, offset, CHUNK_HEADER_BYTES) ||
            !holds(whole, offset + CHUNK_HEADER_BYTES, word_at(code, offset + 4)))
            diag_fatal(ctx, DIAG_DXBC_CONTAINER, 0,
                       "chunk %u, at byte %u, runs past the end of the DXBC container", i, offset);
        const uint8_t *tag = whole.bytes + offset;
        has_root_signature |= has_tag(tag, "RTS0");
        read_chunk(ctx, tag, (byte_span){tag + CHUNK_HEADER_BYTES, word_at(tag, 4)}, container);
    }
    if (!container->tokens)
        diag_fatal(ctx, DIAG_DXBC_NOT_A_SHADER, 0,
                   "this DXBC container holds %sno program (no SHDR or SHEX chunk)",
                   has_root_signature ? "a root signature but " : "");
    read_trailer(ctx, whole.bytes + whole.size, size - whole.size, container);
}

void dxbc_verify_checksum(context *ctx, const void *code)
{
    const uint8_t *bytes = code;
    uint32_t digest[4];
    dxbc_checksum(bytes + VERSION_OFFSET, word_at(bytes, SIZE_OFFSET) - VERSION_OFFSET, digest);
    if (memcmp(digest, bytes + CHECKSUM_OFFSET, sizeof digest) != 0)
        diag_warning(ctx, DIAG_DXBC_CHECKSUM, 0,
                     "the container's checksum is wrong, so Direct3D would refuse it");
}

/* ---- Resource definitions ------------------------------------------------------------------- */

enum {
    DEFINITIONS_BINDING_COUNT = 8,
    DEFINITIONS_BINDINGS = 12,
    DEFINITIONS_VERSION = 16,
    DEFINITIONS_CREATOR = 24,
    DEFINITIONS_HEADER_BYTES = 28,

    BINDING_TYPE = 4,
    BINDING_NUMBER = 20,
    BINDING_SPACE = 32,
    BINDING_BYTES = 32,
    BINDING_BYTES_5_1 = 40,
};

bool dxbc_resource_name_at(const dxbc_container *container, uint32_t index,
                           dxbc_resource_name *resource)
{
    /* By D3D_SHADER_INPUT_TYPE; all later types are UAVs. */
    static const uint8_t classes[] = {
        REGISTER_CONSTANT_BUFFER,
        REGISTER_TEXTURE,
        REGISTER_TEXTURE,
        REGISTER_SAMPLER,
        REGISTER_UAV,
        REGISTER_TEXTURE,
        REGISTER_UAV,
        REGISTER_TEXTURE,
    };
    byte_span chunk = container->definitions;
    if (!holds(chunk, 0, DEFINITIONS_HEADER_BYTES) ||
        index >= word_at(chunk.bytes, DEFINITIONS_BINDING_COUNT))
        return false;
    bool has_spaces = (word_at(chunk.bytes, DEFINITIONS_VERSION) & 0xffff) >= 0x501;
    uint64_t size = has_spaces ? BINDING_BYTES_5_1 : BINDING_BYTES;
    uint64_t offset = word_at(chunk.bytes, DEFINITIONS_BINDINGS) + index * size;
    if (!holds(chunk, offset, size))
        return false;
    const uint8_t *binding = chunk.bytes + offset;
    uint32_t type = word_at(binding, BINDING_TYPE);
    *resource = (dxbc_resource_name){
        .name = string_at(chunk, word_at(binding, 0)),
        .register_class = type < COUNT_OF(classes) ? (register_class)classes[type] : REGISTER_UAV,
        .number = word_at(binding, BINDING_NUMBER),
        .space = has_spaces ? word_at(binding, BINDING_SPACE) : 0,
    };
    return resource->name != NULL;
}

const char *dxbc_creator(const dxbc_container *container)
{
    byte_span chunk = container->definitions;
    const char *creator = holds(chunk, 0, DEFINITIONS_HEADER_BYTES)
                              ? string_at(chunk, word_at(chunk.bytes, DEFINITIONS_CREATOR))
                              : NULL;
    return creator ? creator : "";
}

/* ---- Writing -------------------------------------------------------------------------------- */

typedef struct container_writer {
    text_buffer *out;
    uint32_t start;
    uint32_t chunk_count;
    uint32_t chunk_start;
} container_writer;

static void append_word(text_buffer *out, uint32_t word)
{
    text_append(out, (const char *)&word, sizeof word);
}

static void patch_word(text_buffer *out, uint32_t offset, uint32_t word)
{
    memcpy(out->bytes.items + offset, &word, sizeof word);
}

static void pad_to_word(const container_writer *writer)
{
    while ((writer->out->bytes.count - writer->start) % 4)
        text_append_char(writer->out, 0);
}

static void begin_chunk(container_writer *writer, const char *tag)
{
    text_buffer *out = writer->out;
    patch_word(out, writer->start + HEADER_BYTES + 4 * writer->chunk_count++,
               out->bytes.count - writer->start);
    text_append(out, tag, 4);
    append_word(out, 0);
    writer->chunk_start = out->bytes.count;
}

static void end_chunk(const container_writer *writer)
{
    pad_to_word(writer);
    patch_word(writer->out, writer->chunk_start - 4,
               writer->out->bytes.count - writer->chunk_start);
}

static const signature_format *choose_format(const dxbc_signature *signature, signature_kind kind)
{
    bool has_stream = false;
    bool has_precision = false;
    FOR_EACH(element, signature) {
        has_stream |= element->stream != 0;
        has_precision |= element->precision != 0;
    }
    const signature_format *format = signature_formats;
    while (format->kind != kind || format->has_stream < has_stream ||
           format->has_precision < has_precision)
        format++;
    return format;
}

static void write_signature(container_writer *writer, const dxbc_signature *signature,
                            signature_kind kind)
{
    text_buffer *out = writer->out;
    const signature_format *format = choose_format(signature, kind);
    begin_chunk(writer, format->tag);
    append_word(out, signature->count);
    append_word(out, SIGNATURE_HEADER_BYTES);
    uint32_t name_offset = SIGNATURE_HEADER_BYTES + signature->count * element_bytes(format);
    FOR_EACH(element, signature) {
        if (format->has_stream)
            append_word(out, element->stream);
        uint32_t fields[] = {name_offset,           element->semantic_index,
                             element->system_value, element->component_type,
                             element->number,       element->mask | (uint32_t)element->usage << 8};
        text_append(out, (const char *)fields, sizeof fields);
        if (format->has_precision)
            append_word(out, element->precision);
        name_offset += (uint32_t)strlen(element->semantic) + 1;
    }
    FOR_EACH(element, signature)
        text_append(out, element->semantic, strlen(element->semantic) + 1);
    end_chunk(writer);
}

void dxbc_write_container(const dxbc_container *container, text_buffer *out)
{
    container_writer writer = {.out = out, .start = out->bytes.count};
    uint32_t stage = container->tokens[0] >> 16;
    bool has_patch = stage == DXBC_HULL || stage == DXBC_DOMAIN;
    uint32_t signature_count = has_patch ? SIGNATURE_KIND_COUNT : SIGNATURE_PATCH;
    uint32_t chunk_count = signature_count + 1 + (container->requirements != 0);

    uint32_t header[] = {0, 0, 0, 0, 1, 0, chunk_count};
    text_append(out, "DXBC", 4);
    text_append(out, (const char *)header, sizeof header);
    for (uint32_t i = 0; i < chunk_count; i++)
        append_word(out, 0);

    for (uint32_t kind = 0; kind < signature_count; kind++)
        write_signature(&writer, &container->signatures[kind], (signature_kind)kind);
    begin_chunk(&writer, (container->tokens[0] & 0xff) >= 0x50 ? "SHEX" : "SHDR");
    text_append(out, (const char *)container->tokens, container->token_count * sizeof(uint32_t));
    end_chunk(&writer);
    if (container->requirements) {
        begin_chunk(&writer, "SFI0");
        append_word(out, container->requirements);
        append_word(out, 0);
        end_chunk(&writer);
    }

    uint32_t size = out->bytes.count - writer.start;
    patch_word(out, writer.start + SIZE_OFFSET, size);
    uint8_t *bytes = (uint8_t *)out->bytes.items + writer.start;
    uint32_t digest[4];
    dxbc_checksum(bytes + VERSION_OFFSET, size - VERSION_OFFSET, digest);
    memcpy(bytes + CHECKSUM_OFFSET, digest, sizeof digest);

    if (container->flags.size) {
        text_append(out, "SCLO", 4);
        append_word(out, container->flags.size);
        text_append(out, (const char *)container->flags.bytes, container->flags.size);
        pad_to_word(&writer);
    }
}
