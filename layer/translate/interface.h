/* What a shader reads, writes and needs bound: the one description that every check uses. */
#ifndef LAYER_TRANSLATE_INTERFACE_H
#define LAYER_TRANSLATE_INTERFACE_H

#include "base/pool.h"

#include <shaderc-lite/scl.h>

enum {
    INTERFACE_LOCATIONS = 128 /* more than any device has */
};

typedef enum number_kind {
    NUMBER_NONE,
    NUMBER_FLOAT,
    NUMBER_INT,
    NUMBER_UINT,
} number_kind;

/* The part of one variable that lies in one location. */
typedef struct varying {
    const char *name; /* may be NULL */
    uint8_t location;
    uint8_t component; /* these two count 32-bit words */
    uint8_t width;
    uint8_t kind;
    uint8_t bits;
    bool patch;
    bool second_source; /* of a blend */
} varying;

typedef struct varyings {
    const varying *rows;
    uint32_t count;
} varyings;

typedef struct loose_uniform {
    const char *name;
    uint32_t offset;
} loose_uniform;

/* One that is statically used, or whose binding the compiler chose. */
typedef struct resource {
    const char *name;
    const char *label; /* for messages, in the shader's own terms */
    scl_resource_kind kind;
    uint32_t set;
    uint32_t binding;
    uint32_t count; /* of descriptors; 0 if unbounded */
    uint32_t start; /* the bytes that push constants span */
    uint32_t end;
    bool used;
    bool read_only;
    bool automatic;
    bool has_registers;     /* it is Direct3D's */
    uint32_t uniform_count; /* of the default block */
    const loose_uniform *uniforms;
} resource;

typedef struct shader_interface {
    scl_stage stage;
    const char *entry;
    bool needs_link;
    bool uses_sample_count;
    uint32_t workgroup_size[3]; /* zeros if the pipeline may change it */
    /* As in scl_reflection. */
    scl_register_parts input_registers;
    scl_register_parts output_registers;
    const uint8_t *exchanged_inputs;
    uint32_t input_vertices;
    uint32_t tessellated_vertices;
    bool is_adapted; /* to the stages that it was compiled beside */
    varyings inputs;
    varyings outputs;
    uint32_t resource_count;
    const resource *resources;
    const struct shader_interface *next; /* for its holder, to list a module's entry points */
} shader_interface;

/* Each returns NULL when memory runs out. The first two borrow names from their argument. */
shader_interface *interface_from_result(pool *memory, const scl_result *result);
/* Of the stage's entry point of that name, or else its first; `entry` is NULL if it has none. The
 * code must be aligned, but need not be valid. */
shader_interface *interface_from_spirv(pool *memory, const void *code, size_t size, scl_stage stage,
                                       const char *entry);
shader_interface *interface_copy(pool *memory, const shader_interface *original);
/* A small copy: the inputs and outputs alone, with no names. */
shader_interface *interface_outline(pool *memory, const shader_interface *original);
varyings varyings_copy(pool *memory, varyings original, bool with_names);
/* Of all but the names. */
uint64_t varyings_hash(varyings side, uint64_t seed);

/* What holds that component; its kind is NUMBER_NONE if nothing does. */
varying varying_at(varyings side, uint32_t location, uint32_t component);
/* The same, for whichever component is held. */
varying varying_in(varyings side, uint32_t location);
/* NULL if the shader uses none. */
const resource *interface_push_constants(const shader_interface *described);

/* ---- For the two readers -------------------------------------------------------------------- */

typedef struct varying_list {
    varying rows[4 * INTERFACE_LOCATIONS];
    uint32_t count;
} varying_list;

/* Where the next numbers of a variable go. */
typedef struct varying_cursor {
    varying_list *list;
    const char *name;
    uint32_t location; /* UINT32_MAX while there is none */
    uint32_t component;
    bool patch;
    bool second_source;
} varying_cursor;

/* Adds a scalar or a vector, and moves on to the next location. */
void varying_place(varying_cursor *at, number_kind kind, uint32_t bits, uint32_t count);
varyings varying_list_keep(pool *memory, const varying_list *list);

#endif
