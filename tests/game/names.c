/* Gives some of the test game's shaders an RDEF chunk, as fxc would: the assembler writes none.
 * usage: game-names NAME IN.dxbc OUT.dxbc */
#include <stdint.h>
#include <stdio.h>
#include <string.h>

#include "count.h"
#include "dxbc/checksum.h"

/* D3D_SHADER_INPUT_TYPE */
enum {
    CONSTANTS = 0,
    TEXTURE = 2,
    SAMPLER = 3,
    RW_TEXTURE = 4,
    RAW_BUFFER = 7,
    COUNTED_BUFFER = 11,
};

/* Floats all; a matrix has a row to each register. */
typedef struct member {
    const char *name;
    uint32_t offset, rows, columns, elements;
} member;

typedef struct binding {
    const char *name;
    uint32_t type, number;
    const member *members;
    uint32_t member_count, size;
} binding;

static const member frame[] = {
    {"sunDirection", 0, 1, 3, 0}, {"sparkSize", 12, 1, 1, 0},      {"ambient", 16, 1, 3, 0},
    {"detail", 28, 1, 1, 0},      {"lampDirections", 32, 1, 3, 3},
};
static const member object[] = {
    {"toClip", 0, 4, 4, 0}, {"toWorld", 64, 3, 3, 0}, {"colour", 112, 1, 4, 0}};

#define FRAME                                             \
    {                                                     \
        "Frame", CONSTANTS, 0, frame, COUNT_OF(frame), 80 \
    }
#define OBJECT                                                \
    {                                                         \
        "Object", CONSTANTS, 1, object, COUNT_OF(object), 128 \
    }
#define NAMED(kind, register_number, text)                          \
    {                                                               \
        .name = (text), .type = (kind), .number = (register_number) \
    }

enum {
    MAX_BINDINGS = 5
};

static const struct {
    const char *name;
    binding bindings[MAX_BINDINGS];
} shaders[] = {
    {"object.vs", {OBJECT}},
    {"crate.ps", {NAMED(SAMPLER, 0, "sharp"), NAMED(TEXTURE, 0, "planks"), FRAME, OBJECT}},
    {"floor.ps",
     {NAMED(SAMPLER, 1, "smoothed"), NAMED(SAMPLER, 2, "repeated"), NAMED(TEXTURE, 0, "planks"),
      NAMED(TEXTURE, 3, "pattern"), OBJECT}},
    {"gem.ps", {FRAME}},
    {"sparks.cs",
     {NAMED(RAW_BUFFER, 4, "path"), NAMED(COUNTED_BUFFER, 0, "sparks"),
      NAMED(RW_TEXTURE, 1, "pattern"), FRAME}},
};

typedef struct words {
    uint32_t at[4096], count;
} words;

/* Returns where it starts, in bytes. */
static uint32_t append(words *out, const void *data, size_t size)
{
    uint32_t start = out->count;
    memcpy(out->at + start, data, size);
    out->count += (uint32_t)(size + 3) / 4;
    return start * 4;
}

static uint32_t append_name(words *out, const char *name)
{
    return append(out, name, strlen(name) + 1);
}

static uint32_t append_members(words *out, const binding *buffer)
{
    words rows = {0};
    for (const member *m = buffer->members; m < buffer->members + buffer->member_count; m++) {
        const uint32_t type_class = m->rows > 1 ? 2 : m->columns > 1, is_float = 3 << 16,
                       is_used = 2;
        const uint32_t type[9] = {type_class | is_float, m->rows | m->columns << 16, m->elements};
        uint32_t size = (m->rows * (m->elements ? m->elements : 1) - 1) * 16 + m->columns * 4;
        uint32_t name = append_name(out, m->name);
        const uint32_t row[10] = {name, m->offset, size, is_used, append(out, type, sizeof type),
                                  0,    ~0U,       0,    ~0U,     0};
        append(&rows, row, sizeof row);
    }
    return append(out, rows.at, rows.count * sizeof(uint32_t));
}

static void write_definitions(words *out, const binding *bindings, uint32_t program_type)
{
    static const uint32_t program_types[] = {0xffff, 0xfffe, 0x4753, 0x4853, 0x4453, 0x4353};
    const uint32_t header[15] = {
        [4] = program_types[program_type] << 16 | 0x500, [7] = 0x31314452, 60, 24, 32, 40, 36, 12};
    append(out, header, sizeof header);
    words buffers = {0}, rows = {0};
    for (const binding *b = bindings; b < bindings + MAX_BINDINGS && b->name; b++) {
        /* The return type, the dimension and the sample count or stride. */
        static const uint32_t kinds[][3] = {
            [TEXTURE] = {5, 4, ~0U},
            [RW_TEXTURE] = {5, 4, ~0U},
            [RAW_BUFFER] = {6, 1, 0},
            [COUNTED_BUFFER] = {6, 1, 16},
        };
        const uint32_t *kind = kinds[b->type], name = append_name(out, b->name);
        const uint32_t row[8] = {name, b->type, kind[0], kind[1], kind[2], b->number, 1, 0};
        append(&rows, row, sizeof row);
        if (b->members) {
            const uint32_t buffer[6] = {name, b->member_count, append_members(out, b), b->size};
            append(&buffers, buffer, sizeof buffer);
        }
    }
    out->at[0] = buffers.count / 6;
    out->at[1] = append(out, buffers.at, buffers.count * sizeof(uint32_t));
    out->at[2] = rows.count / 8;
    out->at[3] = append(out, rows.at, rows.count * sizeof(uint32_t));
    out->at[6] = append_name(out, "liveshader's tests");
}

static void add_definitions(words *container, const binding *bindings)
{
    enum {
        CHECKSUM = 1,
        VERSION = 5,
        SIZE,
        CHUNK_COUNT,
        CHUNKS
    };
    uint32_t *at = container->at, count = at[CHUNK_COUNT]++, program_type = 0;
    memmove(at + CHUNKS + 1, at + CHUNKS, (container->count++ - CHUNKS) * sizeof *at);
    for (uint32_t i = 1; i <= count; i++) {
        const uint32_t *chunk = at + (at[CHUNKS + i] += 4) / 4;
        if (memcmp(chunk, "SHEX", 4) == 0)
            program_type = chunk[2] >> 16;
    }
    words chunk = {0};
    write_definitions(&chunk, bindings, program_type);
    const uint32_t size = chunk.count * 4;
    at[CHUNKS] = append(container, "RDEF", 4);
    append(container, &size, sizeof size);
    append(container, chunk.at, size);
    at[SIZE] = container->count * 4;
    dxbc_checksum((const uint8_t *)(at + VERSION), at[SIZE] - VERSION * 4, at + CHECKSUM);
}

int main(int argc, char **argv)
{
    FILE *file = argc == 4 ? fopen(argv[2], "rb") : NULL;
    if (!file)
        return 2;
    words container = {0};
    container.count = (uint32_t)fread(container.at, 4, COUNT_OF(container.at) / 2, file);
    fclose(file);
    for (size_t i = 0; i < COUNT_OF(shaders); i++)
        if (strcmp(shaders[i].name, argv[1]) == 0)
            add_definitions(&container, shaders[i].bindings);
    file = fopen(argv[3], "wb");
    if (!file)
        return 1;
    fwrite(container.at, 4, container.count, file);
    return fclose(file) != 0;
}
