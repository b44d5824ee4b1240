/* The options of a compile, as the flags and the public setters leave them. */
#ifndef BASE_OPTIONS_H
#define BASE_OPTIONS_H

#include "base/arena.h"
#include "base/device_limits.h"
#include "base/feature.h"

typedef enum output_mode {
    MODE_SPIRV,
    MODE_SYNTAX_ONLY,
    MODE_PREPROCESS,
    MODE_DISASSEMBLE,
    MODE_ASSEMBLE,
    MODE_REFLECT,
    MODE_PRINT_IR,
} output_mode;

typedef enum glsl_dialect {
    DIALECT_BOTH,
    DIALECT_VULKAN,
    DIALECT_OPENGL,
} glsl_dialect;

typedef enum register_class {
    REGISTER_TEXTURE,
    REGISTER_SAMPLER,
    REGISTER_CONSTANT_BUFFER,
    REGISTER_UAV,
    REGISTER_COUNTER, /* of the UAV with that number */
    REGISTER_CLASS_COUNT
} register_class;

#define ALL_SPACES UINT32_MAX

enum {
    OUTPUT_SWIZZLE_COUNT = 8,
    STREAM_BUFFER_COUNT = 4,
};

typedef struct macro_option {
    const char *name;  /* with its parameter list, if it has one */
    const char *value; /* NULL for -U */
} macro_option;

typedef struct binding_shift {
    register_class register_class;
    uint32_t space; /* or ALL_SPACES */
    uint32_t shift;
} binding_shift;

/* GLSL's kinds of resource, as glslang tells them apart. */
typedef enum resource_class {
    RESOURCE_SAMPLER,
    RESOURCE_TEXTURE,
    RESOURCE_COMBINED, /* takes the base of textures unless it has its own */
    RESOURCE_IMAGE,
    RESOURCE_UNIFORM_BUFFER,
    RESOURCE_STORAGE_BUFFER,
    RESOURCE_ACCELERATION_STRUCTURE,
} resource_class;

typedef struct binding_base {
    resource_class resource_class;
    scl_stage stage; /* unknown for all */
    uint32_t set;    /* or ALL_SPACES */
    uint32_t base;
} binding_base;

typedef struct register_binding {
    register_class register_class;
    uint32_t number;
    uint32_t space;
    uint32_t set;
    uint32_t binding;
    bool buffers_only; /* applies only if the register holds a buffer, and then wins */
} register_binding;

typedef struct push_constant_buffer {
    uint32_t number;
    uint32_t space;
    uint32_t offset; /* both in bytes, and multiples of four */
    uint32_t size;
} push_constant_buffer;

/* Entries fill their buffer in the order given. */
typedef struct stream_output {
    uint32_t stream;
    const char *semantic; /* NULL for a gap */
    uint32_t semantic_index;
    uint32_t first_component; /* counted from the element's own first */
    uint32_t component_count;
    uint32_t buffer;
} stream_output;

/* Where entries of a list disagree, the later one wins. */
typedef struct options {
    output_mode mode;
    const char *print_after; /* the pass that --print-ir names, or NULL for the last */
    bool debug_info;
    bool source_debug_info; /* only with `debug_info` */
    bool optimize;
    bool no_warnings;
    bool warnings_are_errors;
    bool validate_ir;
    bool reflect;
    uint32_t spirv_version; /* 13 for 1.3; 0 for the lowest that the shader needs */
    feature_set present;    /* a feature in neither set is unknown */
    feature_set absent;
    device_limits limits;
    bool invert_y;
    bool exchanges_outputs;
    uint8_t exchanged_outputs[SCL_EXCHANGED_LOCATIONS]; /* each location's other, or itself */
    const struct scl_fit *fit;                          /* borrowed; may be NULL */

    /* GLSL */
    scl_stage stage;
    glsl_dialect dialect;
    uint32_t default_version; /* for text with no #version; 0 for the language's own default */
    bool default_is_es;
    bool opengl_depth_range;
    bool lower_left_origin;
    bool direct3d_floats;
    bool sets_tessellator;
    uint32_t tessellator; /* SCL_FIT_EQUAL_SPACING and so on */
    bool clamps_nan;
    bool combines_samplers;
    bool requires_bindings;
    bool requires_locations;
    bool binds_used_first;
    VECTOR(binding_base) binding_bases;
    VECTOR(macro_option) macros;
    VECTOR(const char *) include_folders;
    bool confine_includes;
    scl_include_callback include_callback;
    void *include_user;

    /* DXBC */
    bool verify_checksum;
    VECTOR(binding_shift) shifts;
    VECTOR(register_binding) bindings;
    VECTOR(push_constant_buffer) push_constants;
    VECTOR(stream_output) stream_outputs;
    uint32_t stream_strides[STREAM_BUFFER_COUNT]; /* 0: as far as the entries reach */
    uint32_t stage_binding_stride;
    bool texel_buffers;
    bool texel_counters;
    bool dual_source_blend;
    bool shared_memory_barriers;
    bool zero_shared_memory;
    bool native_conversions;
    bool fused_mad;
    scl_register_parts previous_outputs;
    uint32_t input_vertices; /* of the primitives that a geometry shader gets; 0 when unknown */
    uint32_t sample_count;   /* 0 when unknown */
    bool specializes_sample_count;
    /* For each component of a render target, the component of the register that it takes. */
    uint8_t output_swizzles[OUTPUT_SWIZZLE_COUNT][4];
} options;

/* Gives zeroed options their defaults. */
void options_init(options *settings);
/* `copy` borrows the lists of `original`, and leaves them alone when it adds to them. */
void options_copy(options *copy, const options *original);
bool options_set_previous_outputs(options *settings, scl_register_parts outputs);
bool options_exchange_outputs(options *settings, const uint8_t others[SCL_EXCHANGED_LOCATIONS]);
bool options_set_feature(options *settings, const char *name, bool present);

/* For a feature that the code can do without. */
static inline bool options_has_feature(const options *settings, feature wanted)
{
    return feature_set_has(&settings->present, wanted);
}

/* For a feature that the code would rather have, and assumes unless it is told otherwise. */
static inline bool options_lacks_feature(const options *settings, feature wanted)
{
    return feature_set_has(&settings->absent, wanted);
}

#endif
