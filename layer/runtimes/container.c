/* The few facts about a game's DXBC that say what a runtime's module means. */
#include "container.h"

#include <string.h>

enum {
    SIZE_OFFSET = 24,
    CHUNK_COUNT_OFFSET = 28,
    HEADER_BYTES = 32,
    CHUNK_HEADER_BYTES = 8,
    MOST_CHUNKS = 64,
    MOST_ELEMENTS = 4 * 4 * SIGNATURE_REGISTERS, /* of four streams */
    PLAIN_ELEMENT_BYTES = 24,
    OPCODE_MASK = 0x7ff,
    OPCODE_CUSTOM_DATA = 0x35,
    OPCODE_FIRST_ATOMIC = 0xa9,
    OPCODE_LAST_ATOMIC = 0xbd,
    OPCODE_SYNC = 0xbe,
    SYNC_THREADS = 1 << 11,
};

/* D3D_NAME */
enum {
    NAME_POSITION = 1,
    NAME_CLIP_DISTANCE,
    NAME_CULL_DISTANCE,
    NAME_LAYER,
    NAME_VIEWPORT,
    NAME_PRIMITIVE_ID = 7,
    NAME_QUAD_EDGE = 11,
    NAME_QUAD_INSIDE,
    NAME_TRIANGLE_EDGE,
    NAME_TRIANGLE_INSIDE,
    NAME_LINE_DETAIL,
    NAME_LINE_DENSITY,
    NAME_COUNT
};

uint32_t span_word_at(byte_span span, size_t offset)
{
    uint32_t word = 0;
    if (span.size >= sizeof word && offset <= span.size - sizeof word)
        memcpy(&word, span.bytes + offset, sizeof word);
    return word;
}

byte_span container_open(const void *bytes, size_t size)
{
    byte_span whole = {bytes, size};
    uint32_t declared = span_word_at(whole, SIZE_OFFSET);
    bool is_whole = declared >= HEADER_BYTES && declared <= size && memcmp(bytes, "DXBC", 4) == 0;
    return (byte_span){bytes, is_whole ? declared : 0};
}

byte_span container_chunk(byte_span container, const char *tag)
{
    size_t count = span_word_at(container, CHUNK_COUNT_OFFSET);
    for (size_t i = 0; i < count && i < MOST_CHUNKS; i++) {
        size_t at = span_word_at(container, HEADER_BYTES + 4 * i);
        if (at > container.size - CHUNK_HEADER_BYTES || memcmp(container.bytes + at, tag, 4) != 0)
            continue;
        size_t size = span_word_at(container, at + 4);
        if (size <= container.size - CHUNK_HEADER_BYTES - at)
            return (byte_span){container.bytes + at + CHUNK_HEADER_BYTES, size};
    }
    return (byte_span){0};
}

static byte_span find_code(byte_span container)
{
    byte_span code = container_chunk(container, "SHEX");
    return code.size ? code : container_chunk(container, "SHDR");
}

scl_stage container_stage(byte_span container)
{
    static const scl_stage stages[] = {SCL_STAGE_FRAGMENT,        SCL_STAGE_VERTEX,
                                       SCL_STAGE_GEOMETRY,        SCL_STAGE_TESS_CONTROL,
                                       SCL_STAGE_TESS_EVALUATION, SCL_STAGE_COMPUTE};
    byte_span code = find_code(container);
    uint32_t type = span_word_at(code, 0) >> 16;
    return code.size && type < sizeof stages / sizeof *stages ? stages[type] : SCL_STAGE_UNKNOWN;
}

bool container_has_ranges(byte_span container)
{
    return (span_word_at(find_code(container), 0) & 0xff) >= 0x51;
}

uint32_t span_word(byte_span span, size_t index)
{
    return span_word_at(span, 4 * index);
}

byte_span container_next_instruction(byte_span container, byte_span previous)
{
    byte_span code = find_code(container);
    size_t at = previous.size ? (size_t)(previous.bytes - code.bytes) + previous.size : 8;
    uint32_t token = span_word_at(code, at);
    size_t length = (token & OPCODE_MASK) == OPCODE_CUSTOM_DATA ? span_word_at(code, at + 4)
                                                                : token >> 24 & 0x7f;
    return length && length <= (code.size - at) / 4 ? (byte_span){code.bytes + at, 4 * length}
                                                    : (byte_span){0};
}

bool container_has_atomics(byte_span container)
{
    for (byte_span each = {0}; (each = container_next_instruction(container, each)).size;) {
        uint32_t opcode = span_word(each, 0) & OPCODE_MASK;
        if (opcode >= OPCODE_FIRST_ATOMIC && opcode <= OPCODE_LAST_ATOMIC)
            return true;
    }
    return false;
}

uint32_t container_count_barriers(byte_span container)
{
    uint32_t count = 0;
    for (byte_span each = {0}; (each = container_next_instruction(container, each)).size;)
        count +=
            (span_word(each, 0) & OPCODE_MASK) == OPCODE_SYNC && span_word(each, 0) & SYNC_THREADS;
    return count;
}

/* ---- Signatures ----------------------------------------------------------------------------- */

signature container_signature(byte_span container, signature_kind kind)
{
    static const struct {
        signature_kind kind;
        char tag[5];
        uint8_t element_bytes;
    } forms[] = {
        {SIGNATURE_INPUT, "ISG1", 32},  {SIGNATURE_INPUT, "ISGN", 24},
        {SIGNATURE_OUTPUT, "OSG1", 32}, {SIGNATURE_OUTPUT, "OSG5", 28},
        {SIGNATURE_OUTPUT, "OSGN", 24}, {SIGNATURE_PATCH, "PSG1", 32},
        {SIGNATURE_PATCH, "PCSG", 24},
    };
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        byte_span chunk =
            forms[i].kind == kind ? container_chunk(container, forms[i].tag) : (byte_span){0};
        uint32_t count = span_word_at(chunk, 0);
        if (chunk.size && count <= MOST_ELEMENTS)
            return (signature){chunk, count, forms[i].element_bytes};
    }
    return (signature){0};
}

signature_element signature_at(const signature *list, uint32_t index)
{
    byte_span chunk = list->chunk;
    size_t at = (size_t)span_word_at(chunk, 4) + (size_t)index * list->element_bytes;
    signature_element element = {.semantic = ""};
    if (list->element_bytes > PLAIN_ELEMENT_BYTES) {
        element.stream = span_word_at(chunk, at);
        at += 4;
    }
    size_t name = span_word_at(chunk, at);
    if (name < chunk.size && memchr(chunk.bytes + name, '\0', chunk.size - name))
        element.semantic = (const char *)chunk.bytes + name;
    element.semantic_index = span_word_at(chunk, at + 4);
    element.system_value = span_word_at(chunk, at + 8);
    element.component_type = span_word_at(chunk, at + 12);
    element.number = span_word_at(chunk, at + 16);
    element.mask = element.number < SIGNATURE_REGISTERS ? span_word_at(chunk, at + 20) & 0xf : 0;
    return element;
}

uint32_t signature_registers(const signature *list)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        signature_element element = signature_at(list, i);
        if (element.mask && element.number >= count)
            count = element.number + 1;
    }
    return count;
}

/* Distances fill their array in the order of their semantics. */
static uint32_t distances_before(const signature *list, const signature_element *element)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        signature_element other = signature_at(list, i);
        if (other.system_value == element->system_value && other.stream == element->stream &&
            other.semantic_index < element->semantic_index)
            count += (uint32_t)__builtin_popcount(other.mask);
    }
    return count;
}

scl_fit_slot signature_builtin(const signature *list, const signature_element *element,
                               uint32_t component)
{
    static const scl_fit_role roles[NAME_COUNT] = {
        [NAME_POSITION] = SCL_FIT_POSITION,           [NAME_CLIP_DISTANCE] = SCL_FIT_CLIP_DISTANCE,
        [NAME_CULL_DISTANCE] = SCL_FIT_CULL_DISTANCE, [NAME_LAYER] = SCL_FIT_LAYER,
        [NAME_VIEWPORT] = SCL_FIT_VIEWPORT,           [NAME_PRIMITIVE_ID] = SCL_FIT_PRIMITIVE_ID,
        [NAME_QUAD_EDGE] = SCL_FIT_OUTER_LEVEL,       [NAME_QUAD_INSIDE] = SCL_FIT_INNER_LEVEL,
        [NAME_TRIANGLE_EDGE] = SCL_FIT_OUTER_LEVEL,   [NAME_TRIANGLE_INSIDE] = SCL_FIT_INNER_LEVEL,
        [NAME_LINE_DETAIL] = SCL_FIT_OUTER_LEVEL,     [NAME_LINE_DENSITY] = SCL_FIT_OUTER_LEVEL,
    };
    uint32_t name = element->system_value < NAME_COUNT ? element->system_value : 0;
    scl_fit_slot slot = {.role = roles[name]};
    if (name == NAME_POSITION)
        slot.component = component;
    else if (name == NAME_CLIP_DISTANCE || name == NAME_CULL_DISTANCE)
        slot.component = distances_before(list, element) +
                         (uint32_t)__builtin_popcount(element->mask & ((1U << component) - 1));
    else if (name >= NAME_LINE_DETAIL)
        slot.component = name == NAME_LINE_DETAIL;
    else if (name >= NAME_QUAD_EDGE)
        slot.component = element->semantic_index & 3;
    return slot;
}
