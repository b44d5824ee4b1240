/* What the checker learns of a program: all that it declares, and how it uses that. A program that
 * passes the checker can be lifted without another look at its operands. */
#ifndef DXBC_SHADER_H
#define DXBC_SHADER_H

#include "base/map.h"
#include "dxbc/read/program.h"

enum {
    VARYING_REGISTERS = 32,
    RENDER_TARGETS = 8,
    STREAMS = 4,
    CONSTANT_BUFFER_VECTORS = 4096,

    FLAG_REFACTORING_ALLOWED = 1 << 11,
    FLAG_EARLY_DEPTH_STENCIL = 1 << 13,
    UAV_GLOBALLY_COHERENT = 1 << 16,
    UAV_RASTERIZER_ORDERED = 1 << 17,

    SYNC_THREADS = 1 << 11,
    SYNC_SHARED = 1 << 12,
    SYNC_UAV_GROUP = 1 << 13,
    SYNC_UAV_GLOBAL = 1 << 14,

    FLAT_INTERPOLATION = 1,
    FIRST_PER_SAMPLE_INTERPOLATION = 6,
    POINT_TOPOLOGY = 1,
    TESSELLATOR_POINTS = 1,
    TESSELLATOR_COUNTERCLOCKWISE = 4,

    RETURNS_SIGNED = 3,
    RETURNS_UNSIGNED = 4,
};

/* ---- Resources ------------------------------------------------------------------------------ */

#define UNBOUNDED UINT32_MAX

/* Before 5.1 a range holds one register. */
typedef struct register_range {
    uint32_t space;
    uint32_t first;
    uint32_t last; /* or UNBOUNDED */
} register_range;

enum {
    USE_READ = 1 << 0,
    USE_WRITE = 1 << 1,
    USE_ATOMIC = 1 << 2,
    USE_COUNTER = 1 << 3,
    USE_COMPARE = 1 << 4,
};

/* A constant buffer, sampler, texture, UAV, block of shared memory or x# array. */
typedef struct dxbc_resource {
    uint8_t file;  /* dxbc_file */
    uint8_t shape; /* dxbc_shape */
    uint8_t return_type;
    uint8_t uses;
    uint32_t flags; /* of its declaration's opcode token */
    register_range range;
    uint32_t length; /* vectors of a constant buffer or array; elements of shared memory */
    uint32_t width;  /* words of a structure, or components of an array's vectors */
    source_location location;
} dxbc_resource;

/* The declaration of an operand that picks among all of its file at run time, as class code does.
 */
#define ANY_DECLARATION UINT32_MAX

/* ---- Inputs and outputs --------------------------------------------------------------------- */

/* As declarations number them. */
typedef enum system_value {
    SYSTEM_NONE,
    SYSTEM_POSITION,
    SYSTEM_CLIP_DISTANCE,
    SYSTEM_CULL_DISTANCE,
    SYSTEM_LAYER,
    SYSTEM_VIEWPORT,
    SYSTEM_VERTEX_ID,
    SYSTEM_PRIMITIVE_ID,
    SYSTEM_INSTANCE_ID,
    SYSTEM_FRONT_FACE,
    SYSTEM_SAMPLE_INDEX,
    SYSTEM_QUAD_EDGE,
    SYSTEM_QUAD_INSIDE = SYSTEM_QUAD_EDGE + 4,
    SYSTEM_TRIANGLE_EDGE = SYSTEM_QUAD_INSIDE + 2,
    SYSTEM_TRIANGLE_INSIDE = SYSTEM_TRIANGLE_EDGE + 3,
    SYSTEM_LINE_DETAIL,
    SYSTEM_LINE_DENSITY,
    SYSTEM_VALUE_COUNT
} system_value;

/* An element of a signature, or components that a declaration names and no element does. */
typedef struct dxbc_varying {
    const char *semantic; /* NULL for the latter */
    uint32_t semantic_index;
    uint8_t number;
    uint8_t mask; /* without gaps */
    uint8_t component_type;
    uint8_t system; /* system_value */
    uint8_t interpolation;
    uint8_t given_location; /* plus one, where the stage before has it; else 0 */
    bool is_declared;
    source_location location;
} dxbc_varying;

typedef struct varying_table {
    VECTOR(dxbc_varying) varyings;
    uint8_t at[VARYING_REGISTERS][4]; /* a varying's index plus one */
    uint32_t declared;                /* these three have a bit for each register */
    uint32_t indexed;
    uint32_t written;
} varying_table;

typedef enum table_kind {
    TABLE_INPUT,
    TABLE_PATCH,
    TABLE_OUTPUT, /* of stream 0; the other streams follow */
    TABLE_COUNT = TABLE_OUTPUT + STREAMS
} table_kind;

/* ---- Code ----------------------------------------------------------------------------------- */

typedef struct dxbc_body {
    body_kind kind;
    body_kind phase; /* to which a subroutine belongs; else the same as `kind` */
    uint32_t first;  /* after the declarations that it starts with */
    uint32_t end;    /* its last ret is left out, with all that follows it */
    uint32_t first_construct;
    uint32_t instance_count;
    bool has_constructs;
    bool has_loops;
    bool returns_early;
} dxbc_body;

/* One subroutine that one instruction may call. Those of an instruction are neighbours. */
typedef struct dxbc_call {
    const dxbc_instruction *instruction;
    uint32_t caller;
    uint32_t callee;
    uint32_t table; /* for an fcall, the ft# that leads there */
} dxbc_call;

typedef struct dxbc_shader {
    context *ctx;
    arena *scratch; /* for what is not needed after lifting */
    const dxbc_container *container;
    dxbc_program program;

    VECTOR(dxbc_body) bodies;
    VECTOR(dxbc_call) calls;
    VECTOR(dxbc_resource) resources;
    VECTOR(uint32_t) choosable; /* the resources among which class code picks */
    varying_table tables[TABLE_COUNT];
    uint64_t declared_files; /* a bit for each file with no indices, such as oDepth */
    uint32_t temp_count;     /* as far as they may be used */
    uint32_t flow_count;     /* of instructions that branch, join or leave */
    uint32_t interface_slots;
    const uint32_t *immediate_buffer;
    uint32_t immediate_vectors;
    uint32_t immediate_mask; /* the components that are read */

    uint32_t global_flags;
    uint32_t sync_flags;
    uint32_t thread_group[3];
    uint32_t input_vertices;
    uint32_t output_vertices;
    uint32_t instance_count;
    /* As their declarations number them. */
    uint32_t output_topology;
    uint32_t domain;
    uint32_t partitioning;
    uint32_t tessellator_output;

    bool runs_per_sample;
    bool has_streams;
    bool has_doubles;
    bool has_loops;
    bool has_side_effects;
    bool has_discard;
    bool derives_after_discard;
} dxbc_shader;

/* Takes a shader with its first four fields set. Any fault ends the compile. */
void dxbc_check(dxbc_shader *shader);

static inline bool declares_file(const dxbc_shader *shader, dxbc_file file)
{
    return shader->declared_files >> file & 1;
}

/* Where the registers of a file are described, for code in that phase. */
static inline table_kind table_of(uint32_t file, body_kind phase)
{
    if (file == FILE_PATCH_CONSTANT || (file == FILE_OUTPUT && phase >= BODY_FORK))
        return TABLE_PATCH;
    return file == FILE_OUTPUT || file == FILE_OUTPUT_POINT ? TABLE_OUTPUT : TABLE_INPUT;
}

/* The components of a register that belong to some varying. */
static inline uint32_t covered_mask(const varying_table *table, uint32_t number)
{
    const uint8_t *at = table->at[number];
    return (at[0] ? 1U : 0) | (at[1] ? 2U : 0) | (at[2] ? 4U : 0) | (at[3] ? 8U : 0);
}

/* The registers that a relative index can reach. */
static inline uint32_t indexable_registers(const varying_table *table)
{
    return table->indexed ? table->indexed : table->declared;
}

static inline bool returns_integers(const dxbc_resource *resource)
{
    return resource->return_type == RETURNS_SIGNED || resource->return_type == RETURNS_UNSIGNED;
}

/* Whether an instruction can be applied to a texture, UAV or block of shared memory. */
static inline bool resource_suits(const dxbc_opcode_info *info, const dxbc_resource *resource)
{
    return shape_is_in(resource->shape, info->shapes) &&
           !(returns_integers(resource) && strchr(info->operands, 'k'));
}

#endif
