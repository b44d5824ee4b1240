/* shaderc-lite: translates Direct3D bytecode (DXBC) and GLSL to SPIR-V for Vulkan.
 *
 * Calls share no state, so any number of threads may compile at once, with the same options too.
 * Structs that the library returns belong to their result, are always reached through a pointer,
 * and may gain fields at their end. Enumerations may gain values. */
#ifndef SHADERC_LITE_SCL_H
#define SHADERC_LITE_SCL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#ifndef SCL_API
#define SCL_API __attribute__((visibility("default")))
#endif

/* The release that this header is of; scl_version gives that of the library. A later release keeps
 * all that an earlier one of the same major version offered. */
#define SCL_VERSION_MAJOR 0
#define SCL_VERSION_MINOR 2
#define SCL_VERSION_PATCH 0
/* For such as `#if SCL_VERSION >= SCL_MAKE_VERSION(0, 2, 0)`. */
#define SCL_MAKE_VERSION(major, minor, patch) (1000000 * (major) + 1000 * (minor) + (patch))
#define SCL_VERSION SCL_MAKE_VERSION(SCL_VERSION_MAJOR, SCL_VERSION_MINOR, SCL_VERSION_PATCH)

typedef struct scl_options scl_options;
typedef struct scl_result scl_result;

/* The first six are in the order that --stage-binding-stride counts. */
typedef enum scl_stage {
    SCL_STAGE_UNKNOWN = -1,
    SCL_STAGE_VERTEX,
    SCL_STAGE_TESS_CONTROL,
    SCL_STAGE_TESS_EVALUATION,
    SCL_STAGE_GEOMETRY,
    SCL_STAGE_FRAGMENT,
    SCL_STAGE_COMPUTE,
    SCL_STAGE_TASK,
    SCL_STAGE_MESH,
    SCL_STAGE_RAY_GENERATION,
    SCL_STAGE_ANY_HIT,
    SCL_STAGE_CLOSEST_HIT,
    SCL_STAGE_MISS,
    SCL_STAGE_INTERSECTION,
    SCL_STAGE_CALLABLE,
} scl_stage;

typedef enum scl_language {
    SCL_LANGUAGE_UNKNOWN, /* compiling it gives a diagnostic that says what the bytes are */
    SCL_LANGUAGE_GLSL,
    SCL_LANGUAGE_DXBC,
    SCL_LANGUAGE_DXBC_LISTING,
    SCL_LANGUAGE_SPIRV,
} scl_language;

SCL_API const char *scl_version(void);
/* It allocates only for UTF-16 text. */
SCL_API scl_language scl_detect_language(const void *code, size_t size);
/* Early Vulkan programs put three words before GLSL text: 0x07230203, 0 and the stage's bit.
 * Returns the size of that header, or 0. Stores the stage, which is unknown unless it names one. */
SCL_API size_t scl_detect_header(const void *code, size_t size, scl_stage *stage);
/* The bit of a stage is 1 << stage, as in Vulkan. Any other value gives SCL_STAGE_UNKNOWN. */
SCL_API scl_stage scl_stage_from_bit(uint32_t bit);
/* "vertex", "fragment", ..., or "unknown". */
SCL_API const char *scl_stage_name(scl_stage stage);
/* "vert", "frag", ..., or "glsl". */
SCL_API const char *scl_stage_extension(scl_stage stage);

/* ---- Compiling ------------------------------------------------------------------------------ */

/* Never returns NULL: running out of memory is a result too. `name` appears in diagnostics. It and
 * `options` may be NULL. The result keeps no pointer to any argument. */
SCL_API scl_result *scl_compile(const void *code, size_t size, const char *name,
                                const scl_options *options);

typedef struct scl_source {
    const void *code;
    size_t size;
    const char *name;
    const scl_options *options;
} scl_source;

/* Compiles the stages of one program together, given in any order: a name with an automatic binding
 * or location gets the same one in every stage, and the stages share one default uniform block.
 * Stores `count` results, and returns whether all succeeded. If one fails, none has SPIR-V.
 * Several GLSL sources for one stage are its shader objects, as in OpenGL. They all get the same
 * result, which is freed once for each. */
SCL_API bool scl_link(const scl_source *sources, size_t count, scl_result **results);
/* The same if a stage has something to link (see scl_result_needs_link). Otherwise each stage is
 * compiled by itself, and they need not agree. Either way each source is read once. */
SCL_API bool scl_link_as_needed(const scl_source *sources, size_t count, scl_result **results);

/* ---- Results -------------------------------------------------------------------------------- */

typedef enum scl_status {
    SCL_STATUS_SUCCESS,
    SCL_STATUS_INVALID_SHADER,
    SCL_STATUS_UNKNOWN_STAGE, /* GLSL, and nothing said which stage it is for */
    SCL_STATUS_OUT_OF_MEMORY,
} scl_status;

SCL_API scl_status scl_result_status(const scl_result *result);
/* NULL if it failed, or if the options asked for something other than SPIR-V. */
SCL_API const uint32_t *scl_result_spirv(const scl_result *result, size_t *word_count);
/* What -E, --disassemble, --assemble, --reflect or --print-ir made, or NULL. A NUL follows it. */
SCL_API const char *scl_result_output(const scl_result *result, size_t *size);
SCL_API scl_language scl_result_language(const scl_result *result);
SCL_API scl_stage scl_result_stage(const scl_result *result);
/* Whether a binding or location was chosen for the shader, so that it must be linked. */
SCL_API bool scl_result_needs_link(const scl_result *result);
/* The flags that the shader's pragmas or trailer gave it, fit for scl_options_parse; or "". */
SCL_API const char *scl_result_carried_flags(const scl_result *result);
SCL_API void scl_result_free(scl_result *result);

typedef enum scl_severity {
    SCL_SEVERITY_WARNING,
    SCL_SEVERITY_ERROR,
} scl_severity;

typedef struct scl_diagnostic {
    scl_severity severity;
    uint32_t number; /* 2210 */
    const char *id;  /* "SCL-2210" */
    const char *name;
    uint32_t line; /* from 1; 0 for a fault of the whole shader */
    uint32_t column;
    const char *message; /* the sentence alone */
    const char *text;    /* place, sentence, id, source line, caret and notes; no last newline */
} scl_diagnostic;

/* NULL past the last one. */
SCL_API const scl_diagnostic *scl_result_diagnostic(const scl_result *result, size_t index);
/* The name of each file that was included; NULL past the last one. */
SCL_API const char *scl_result_dependency(const scl_result *result, size_t index);

/* ---- Options -------------------------------------------------------------------------------- */

/* `allocate` returns memory aligned to 16 bytes, or NULL. */
typedef struct scl_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *memory);
    void *user;
} scl_allocator;

/* NULL when out of memory. The allocator, which may be NULL, serves the options, and every compile
 * that uses them and its result. */
SCL_API scl_options *scl_options_create(const scl_allocator *allocator);
/* A copy that borrows from `options`, which must outlive it unchanged. `allocator` may be NULL, to
 * keep that of `options`. */
SCL_API scl_options *scl_options_derive(const scl_options *options, const scl_allocator *allocator);
SCL_API void scl_options_free(scl_options *options);

/* Applies flags as the command spells them, parted by white space; double quotes keep a word whole.
 * Returns NULL, or a message that lasts until the next call with these options. */
SCL_API const char *scl_options_parse(scl_options *options, const char *flags);
/* Applies the one flag that starts `words`, and stores how many words it took. Returns as above. */
SCL_API const char *scl_options_parse_words(scl_options *options, const char *const *words,
                                            size_t count, size_t *taken);

typedef struct scl_flag {
    const char *spelling;
    const char *arguments; /* as a manual shows them after the spelling, or "" */
    const char *help;
} scl_flag;

/* Describes every flag; false past the last one. */
SCL_API bool scl_describe_flag(size_t index, scl_flag *flag);

/* The stage of GLSL that names none itself. It wins over the extension of the shader's name. */
SCL_API void scl_options_set_stage(scl_options *options, scl_stage stage);
/* Says whether the device has a feature, by the name of Vulkan's struct member ("shaderFloat64") or
 * of its extension. A shader that needs an absent one is refused. An optional one is used only when
 * it is known to be present. Returns false for a name that no shader can depend on. */
SCL_API bool scl_options_set_feature(scl_options *options, const char *name, bool present);
/* These do what --target-spv=1.MINOR, --dual-source-blend, --verify-checksum and --disassemble do.
 */
SCL_API void scl_options_set_spirv_version(scl_options *options, uint32_t minor);
SCL_API void scl_options_set_dual_source_blend(scl_options *options, bool enabled);
SCL_API void scl_options_verify_checksums(scl_options *options, bool enabled);
SCL_API void scl_options_set_disassemble(scl_options *options);
/* The rasteriser's sample count, for where no --sample-count gives it. */
SCL_API void scl_options_set_sample_count(scl_options *options, uint32_t count);
/* Applies the flags that the result's shader carried. False when memory runs out. */
SCL_API bool scl_options_inherit(scl_options *options, const scl_result *result);
/* Gives one of the device's limits, by the name of Vulkan's struct member ("maxClipDistances",
 * "maxComputeWorkGroupSize[0]"). A shader that passes it is refused. Returns false for a name that
 * no shader can depend on, or a value that the member cannot have. */
SCL_API bool scl_options_set_limit(scl_options *options, const char *name, int64_t value);
/* Forgets all of them. */
SCL_API void scl_options_clear_limits(scl_options *options);
/* Whether results offer scl_result_reflection. It is off at first, since it takes time. */
SCL_API void scl_options_set_reflection(scl_options *options, bool enabled);
/* Whether #include is kept inside the -I folders, instead of also looking beside the shader. */
SCL_API void scl_options_confine_includes(scl_options *options, bool confined);

typedef enum scl_part_kind {
    SCL_PART_FLOAT,
    SCL_PART_INT,
    SCL_PART_UINT,
    SCL_PART_POSITION,
    SCL_PART_CLIP_DISTANCE,
    SCL_PART_CULL_DISTANCE,
} scl_part_kind;

/* Components of a Direct3D register that pass between two stages. It is kept in arrays, and so will
 * gain no fields. */
typedef struct scl_register_part {
    uint8_t number; /* below 32 */
    uint8_t mask;   /* a bit for each component, with no gaps */
    uint8_t kind;   /* scl_part_kind */
    uint8_t place;  /* its location, or for distances their index in the array; below 128 */
    bool patch;
} scl_register_part;

typedef struct scl_register_parts {
    const scl_register_part *items; /* NULL where there is no such list, and not for an empty one */
    uint32_t count;
} scl_register_parts;

#define SCL_EXCHANGED_LOCATIONS 32

/* These three do as --previous-outputs, --input-primitive and --exchange-outputs do. Each returns
 * false, and changes nothing, for a value that its flag could not spell. The parts are borrowed. */
SCL_API bool scl_options_set_previous_outputs(scl_options *options, scl_register_parts outputs);
/* By the number of its vertices: 1, 2, 3, 4 or 6. */
SCL_API bool scl_options_set_input_primitive(scl_options *options, uint32_t vertices);
/* For each location, the one that it changes places with, or itself. */
SCL_API bool scl_options_exchange_outputs(scl_options *options,
                                          const uint8_t others[SCL_EXCHANGED_LOCATIONS]);

typedef struct scl_include {
    const char *name; /* for diagnostics, and as `includer` of what it includes */
    const void *text;
    size_t size;
} scl_include;

/* Fills `include` and returns true, or returns false when there is no such file. The library copies
 * the name and the text before it calls again or returns. */
typedef bool (*scl_include_callback)(void *user, const char *path, bool angled,
                                     const char *includer, scl_include *include);
/* Replaces the search of the file system. */
SCL_API void scl_options_set_include_callback(scl_options *options, scl_include_callback callback,
                                              void *user);

/* ---- Reflection ----------------------------------------------------------------------------- */

typedef enum scl_type_kind {
    SCL_TYPE_BOOL, /* in a block, stored as 32 bits */
    SCL_TYPE_INT,
    SCL_TYPE_UINT,
    SCL_TYPE_FLOAT,
    SCL_TYPE_ARRAY,
    SCL_TYPE_STRUCT,
    SCL_TYPE_REFERENCE, /* a buffer's 64-bit address */
} scl_type_kind;

typedef struct scl_member scl_member;

typedef struct scl_type {
    scl_type_kind kind;
    uint32_t bits;    /* of one component */
    uint32_t rows;    /* a vector's components; 1 for a scalar */
    uint32_t columns; /* 1 unless it is a matrix */
    uint32_t length;  /* of an array; 0 when it is known only at run time */
    uint32_t array_stride;
    const struct scl_type *element;
    const char *name; /* of a struct */
    uint32_t member_count;
    const scl_member *const *members;
} scl_type;

struct scl_member {
    const char *name;
    const scl_type *type;
    uint32_t offset;
    uint32_t matrix_stride; /* for a matrix, or an array of them */
    bool row_major;
    int32_t location;        /* an explicit one, or -1 */
    const void *initializer; /* a loose uniform's first value as the block lays it out, or NULL */
    uint32_t size;
    uint32_t component; /* of its location, in an input or output block */
};

typedef enum scl_resource_kind {
    SCL_RESOURCE_SAMPLER,
    SCL_RESOURCE_COMBINED_IMAGE_SAMPLER,
    SCL_RESOURCE_SAMPLED_IMAGE,
    SCL_RESOURCE_STORAGE_IMAGE,
    SCL_RESOURCE_UNIFORM_TEXEL_BUFFER,
    SCL_RESOURCE_STORAGE_TEXEL_BUFFER,
    SCL_RESOURCE_UNIFORM_BUFFER,
    SCL_RESOURCE_STORAGE_BUFFER,
    SCL_RESOURCE_INPUT_ATTACHMENT,
    SCL_RESOURCE_ACCELERATION_STRUCTURE,
    SCL_RESOURCE_PUSH_CONSTANTS, /* has no set or binding */
} scl_resource_kind;

typedef enum scl_dimension {
    SCL_DIMENSION_NONE,
    SCL_DIMENSION_1D,
    SCL_DIMENSION_2D,
    SCL_DIMENSION_3D,
    SCL_DIMENSION_CUBE,
    SCL_DIMENSION_BUFFER,
    SCL_DIMENSION_SUBPASS,
} scl_dimension;

/* Direct3D's name for a resource. */
typedef struct scl_register_range {
    char letter; /* 'b', 't', 's' or 'u' */
    bool is_counter;
    uint32_t space;
    uint32_t first;
    uint32_t last; /* UINT32_MAX when unbounded */
} scl_register_range;

typedef struct scl_resource {
    const char *name;  /* the variable's; for a block with no instance name, the block's */
    const char *label; /* in the shader's own terms, for messages: "t3, space1" or "'albedo'" */
    scl_resource_kind kind;
    uint32_t set;
    uint32_t binding;
    uint32_t count;       /* of descriptors; 0 when unbounded */
    bool used;            /* statically, by the entry point */
    bool automatic;       /* the binding was chosen by the compiler */
    const scl_type *type; /* a block's struct, or an image's component type; else NULL */
    uint32_t size;        /* of a block, without any run-time array */
    scl_dimension dimension;
    bool arrayed;
    bool multisampled;
    bool shadow;
    const char *format;                  /* of a storage image, as GLSL spells it, or NULL */
    const scl_register_range *registers; /* NULL for GLSL */
    /* The length of each array on the way to it, outermost first. `count` is their product. */
    uint32_t length_count;
    const uint32_t *lengths;
    /* The binding that the shader names, or -1. OpenGL numbers each kind of resource apart, so with
     * --dialect=opengl the later of two kinds that meet is moved, and `binding` then differs. */
    int32_t declared_binding;
    bool read_only; /* a storage buffer or image that is declared so */
} scl_resource;

/* An input or output of the stage. */
typedef struct scl_varying {
    const char *name;
    const scl_type *type; /* without the outer array of a per-vertex variable */
    const char *builtin;  /* SPIR-V's name for it, or NULL; then there is no location */
    uint32_t location;
    uint32_t location_count;
    uint32_t component;
    uint32_t index; /* for dual-source blending */
    bool patch;
    bool used;
    const char *semantic; /* NULL for GLSL */
    uint32_t semantic_index;
} scl_varying;

/* The constant that --sample-count=specialized makes, with id 0. */
#define SCL_SAMPLE_COUNT_NAME "rasterizer_sample_count"

typedef struct scl_specialization {
    const char *name;
    uint32_t id;
    const scl_type *type;
    uint64_t default_bits;
} scl_specialization;

typedef struct scl_reflection {
    uint32_t resource_count;
    const scl_resource *const *resources;
    uint32_t input_count;
    const scl_varying *const *inputs;
    uint32_t output_count;
    const scl_varying *const *outputs;
    uint32_t specialization_count;
    const scl_specialization *const *specializations;
    uint32_t workgroup_size[3];
    bool uses_sample_count; /* the code depends on --sample-count */
    /* The least that its shared variables take on any device, and under any specialisation. */
    uint64_t shared_bytes;
    /* For DXBC, what it expects of the stage before and gives to the next. Two stages fit if each
     * part of the inputs is among the outputs; else see scl_options_set_previous_outputs. */
    scl_register_parts input_registers;
    scl_register_parts output_registers;
    /* If a geometry shader's inputs were moved to fit the device, what the stage before needs for
     * scl_options_exchange_outputs; else NULL. The two lists give the locations before the move. */
    const uint8_t *exchanged_inputs;
    uint32_t input_vertices; /* of a geometry shader's primitive; else 0 */
    /* Of the tessellator's primitives, if this stage says; else 0. The less of two stages holds. */
    uint32_t tessellated_vertices;
} scl_reflection;

/* NULL if it failed, or unless scl_options_set_reflection or --reflect asked for it. */
SCL_API const scl_reflection *scl_result_reflection(const scl_result *result);

/* ---- Fitting -------------------------------------------------------------------------------- */

/* A fit says where another module has its resources, inputs and outputs, so that a compile can take
 * that module's place in a pipeline. Zero is the default of every field but `version`. */

enum {
    SCL_FIT_VERSION = 1, /* of the structs below */
    SCL_FIT_CLASS_WORDS = 5
};

typedef enum scl_fit_path {
    SCL_FIT_BINDING, /* a descriptor at `set` and `binding` */
    SCL_FIT_HEAP,    /* a sampler of the array there, chosen by the 16 bits at `push_offset` */
    SCL_FIT_ADDRESS, /* a counter at the 64-bit address at `push_offset`; null counts nothing */
} scl_fit_path;

typedef struct scl_fit_resource {
    const char *name;             /* for a fit by name; NULL matches by set and binding */
    scl_register_range registers; /* for a fit by register; more than one make an array */
    scl_fit_path path;
    scl_resource_kind kind;
    uint32_t set;
    uint32_t binding;
    uint32_t push_offset;
    /* Of an image or texel buffer. */
    scl_dimension dimension;
    bool arrayed;
    bool multisampled;
    bool reports_residency;
    scl_type_kind component_type;
} scl_fit_resource;

typedef enum scl_fit_source {
    SCL_FIT_ABSENT,
    SCL_FIT_CONSTANT,       /* `number` is its bits */
    SCL_FIT_SPECIALIZATION, /* `number` is its id */
    SCL_FIT_PUSHED,         /* `number` is its offset in the push constants */
    SCL_FIT_UNIFORM,        /* `number` is its offset in the buffer at `set` and `binding` */
} scl_fit_source;

/* Where a specialisation constant, or a member of a block, gets its value. One that is absent may
 * name an input, which then reads as zero without a warning. */
typedef struct scl_fit_value {
    const char *name;
    scl_fit_source source;
    uint32_t number;
    uint32_t set;
    uint32_t binding;
} scl_fit_value;

/* What an input or output is: a location, or one of the built-ins that pass between stages. */
typedef enum scl_fit_role {
    SCL_FIT_NOTHING,
    SCL_FIT_LOCATION,
    SCL_FIT_POSITION,
    SCL_FIT_POINT_SIZE,
    SCL_FIT_CLIP_DISTANCE,
    SCL_FIT_CULL_DISTANCE,
    SCL_FIT_LAYER,
    SCL_FIT_VIEWPORT,
    SCL_FIT_PRIMITIVE_ID,
    SCL_FIT_OUTER_LEVEL,
    SCL_FIT_INNER_LEVEL,
} scl_fit_role;

/* One 32-bit number among the shader's own inputs or outputs. */
typedef struct scl_fit_slot {
    scl_fit_role role;
    uint32_t location;  /* 0 for a built-in; the second source of blending counts as location 1 */
    uint32_t component; /* or the element of a built-in array */
} scl_fit_slot;

enum {
    SCL_FIT_OUTPUT = 1 << 0,
    SCL_FIT_PATCH = 1 << 1,
    SCL_FIT_FLAT = 1 << 2,
    SCL_FIT_NO_PERSPECTIVE = 1 << 3,
    SCL_FIT_CENTROID = 1 << 4,
    SCL_FIT_PER_SAMPLE = 1 << 5,
    SCL_FIT_INVARIANT = 1 << 6,
    SCL_FIT_SECOND_SOURCE = 1 << 7,
    SCL_FIT_CAPTURED = 1 << 8, /* by transform feedback */
    SCL_FIT_16_BITS = 1 << 9,  /* the numbers are converted */
};

/* A variable that the result must have, and which of the shader's own numbers it carries. */
typedef struct scl_fit_varying {
    const char *name; /* in a fit by name, the shader's variable of this name is what it carries */
    uint32_t flags;
    scl_fit_role role;
    uint32_t location;
    uint32_t component;
    scl_type_kind component_type;
    uint32_t component_count;    /* 1 to 4 */
    uint32_t length;             /* of an array of those, or 0 */
    uint32_t vertex_count;       /* of an outer array with an element for each vertex, or 0 */
    const scl_fit_slot *carries; /* one for each component of each element */
    uint32_t stream;
    uint32_t feedback_buffer;
    uint32_t feedback_stride;
    uint32_t feedback_offset;
} scl_fit_varying;

enum {
    SCL_FIT_EQUAL_SPACING = 1 << 0,
    SCL_FIT_EVEN_SPACING = 1 << 1,
    SCL_FIT_ODD_SPACING = 1 << 2,
    SCL_FIT_CLOCKWISE = 1 << 3,
    SCL_FIT_COUNTERCLOCKWISE = 1 << 4,
    SCL_FIT_POINTS = 1 << 5,
};

typedef struct scl_fit_field {
    uint32_t first_bit;
    uint32_t bit_count;
} scl_fit_field;

typedef struct scl_fit {
    uint32_t version;
    scl_stage stage;
    /* Resources and varyings are matched by name. Otherwise the shader is DXBC, or is GLSL with
     * DXBC's default bindings and locations. */
    bool by_name;
    /* The other module was made from this very shader, so what it lacks cannot matter. */
    bool same_source;

    const scl_fit_resource *resources;
    uint32_t resource_count;
    const scl_fit_value *values;
    uint32_t value_count;
    const scl_fit_varying *varyings;
    uint32_t varying_count;

    /* A bit for each location where the shader may have more than `varyings` carry. Elsewhere such
     * an input reads as zero, and such an output is dropped. */
    uint32_t open_inputs;
    uint32_t open_outputs;
    bool floats_between_stages; /* what is added there must be declared as floats */

    uint32_t input_vertices;          /* of the primitives that reach a geometry shader, or 0 */
    uint32_t tessellator;             /* SCL_FIT_EQUAL_SPACING and so on; GLSL gets these */
    scl_fit_value tessellation_limit; /* a float, to which the levels are clamped */

    /* If it is not 0, the bytes of each interface slot in b14, and where its words lie in them. */
    uint32_t class_stride;
    scl_fit_field class_fields[SCL_FIT_CLASS_WORDS];
} scl_fit;

/* False for a version that the library does not know, and for a fit that contradicts itself. */
SCL_API bool scl_fit_is_sound(const scl_fit *fit);
/* The options borrow the fit and all that it points to. NULL takes it away. Returns false, and
 * changes nothing, unless it is sound. */
SCL_API bool scl_options_set_fit(scl_options *options, const scl_fit *fit);

#ifdef __cplusplus
}
#endif

#endif
