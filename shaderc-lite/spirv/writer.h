/* The writer's state, and what its files share. */
#ifndef SPIRV_WRITER_H
#define SPIRV_WRITER_H

#include "ir/constants.h"

typedef uint32_t spirv_id;
typedef VECTOR(uint32_t) section;

typedef enum instruction_set {
    SET_CORE,
    SET_GLSL,
    SET_PRINTF,
    SET_DEBUG,
    SET_COUNT
} instruction_set;

/* Kinds of instruction that may take more than copying out. */
enum {
    CASE_NEEDS = 1 << 0,    /* always: it may need a feature */
    CASE_ACCESS = 1 << 1,   /* once there is an array of descriptors */
    CASE_TRANSFER = 1 << 2, /* with buffer addresses, or Vulkan's memory model */
};

typedef struct spirv_opcode {
    uint16_t set; /* instruction_set */
    uint16_t number;
    uint32_t cases;
} spirv_opcode;

extern const spirv_opcode spirv_opcodes[IR_OP_COUNT] __attribute__((visibility("hidden")));

typedef struct debug_writer debug_writer;

/* A pointer to the array that is all of a buffer. */
typedef struct array_start {
    spirv_id type; /* 0 for any other variable */
    spirv_id id;
    ir_value block; /* the label of the block that made it */
} array_start;

typedef struct writer {
    ir_module *module;
    arena *memory;
    uint32_t version; /* 13 for 1.3 */
    bool debug_info;
    debug_writer *source_debug; /* NULL unless it is asked for */

    section modes; /* those that the shader spells itself */
    section strings;
    section names;
    section decorations;
    section globals;
    section code;

    spirv_id next_id;
    spirv_id *value_ids; /* 0 until it has one */
    spirv_id *type_ids;
    spirv_id *block_ids;
    spirv_id *set_ids;  /* ours, then those that the shader names */
    map function_types; /* where each is in `globals`, plus one */
    VECTOR(ir_value) pending_values;
    VECTOR(ir_type) pending_pointers; /* declared forward, and not yet defined */
    bool *is_buffer_block;            /* for each struct; NULL from SPIR-V 1.3 on */
    bool names_structs;
    uint32_t special_cases; /* those that do, in this module */

    array_start *array_starts; /* for each variable */
    ir_value first_block;      /* the label that the function starts with */
    ir_value block;

    spirv_id untyped_pointer;       /* 0 unless a descriptor heap is used */
    spirv_id heaps[2];              /* of resources, and of samplers */
    spirv_id buffer_descriptors[2]; /* the types for uniform and for storage buffers */

    source_location location; /* of what is being written, for the needs that it brings */
    feature_set needed;
    VECTOR(ir_requirement) needs;
    uint32_t small_types; /* the IR_HOLDS_ bits of the scalars written so far */

    string_table files;
    VECTOR(spirv_id) file_ids;
    source_place line; /* the one in force */
} writer;

static inline spirv_id new_id(writer *w)
{
    return w->next_id++;
}

static inline spirv_id id_in(writer *w, spirv_id *place)
{
    return *place ? *place : (*place = new_id(w));
}

/* Adds an instruction with room for `count` operands, and returns that room. */
static inline uint32_t *spirv_begin_instruction(writer *w, section *to, SpvOp opcode,
                                                uint32_t count)
{
    VECTOR_RESERVE(w->memory, to, count + 1);
    uint32_t *words = to->items + to->count;
    to->count += count + 1;
    words[0] = (count + 1) << SpvWordCountShift | opcode;
    return words + 1;
}

static inline void spirv_put_words(writer *w, section *to, SpvOp opcode, const uint32_t *operands,
                                   uint32_t count)
{
    uint32_t *words = spirv_begin_instruction(w, to, opcode, count);
    for (uint32_t i = 0; i < count; i++)
        words[i] = operands[i];
}

/* ---- words.c */

/* An instruction whose last operand is a string. */
void spirv_put_with_text(writer *w, section *to, SpvOp opcode, const uint32_t *operands,
                         uint32_t count, const char *text, size_t length);
/* Adds operands to the instruction that starts at `start`, which is the section's last. */
void spirv_extend_instruction(writer *w, section *to, uint32_t start, uint32_t word);

#define WORDS(...) \
    (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)
#define PUT(w, to, opcode, ...) spirv_put_words(w, to, opcode, WORDS(__VA_ARGS__))

/* ---- types.c and globals.c. Each writes its subject when it is first asked for. */

spirv_id spirv_write_type(writer *w, ir_type type);
spirv_id spirv_function_type_id(writer *w, const ir_function *function);
SpvStorageClass spirv_storage_class(const writer *w, ir_storage storage);
/* For a value that has no id yet. */
spirv_id spirv_write_value(writer *w, ir_value value);
void spirv_write_variables(writer *w);
/* Vulkan wants these marked, since they can change while the shader runs. */
bool spirv_is_volatile_builtin(const writer *w, const ir_variable *variable);

static inline spirv_id type_id(writer *w, ir_type type)
{
    return RARELY(!w->type_ids[type]) ? spirv_write_type(w, type) : w->type_ids[type];
}

static inline spirv_id value_id(writer *w, ir_value value)
{
    return w->value_ids[value] ? w->value_ids[value] : spirv_write_value(w, value);
}

/* ---- annotations.c */

#define WHOLE_OBJECT UINT32_MAX

enum {
    SOURCE_PIECE_BYTES = 200000 /* of text in one instruction */
};

/* `member` is an index, or WHOLE_OBJECT. A NULL or empty name writes nothing. */
void spirv_write_name(writer *w, spirv_id id, uint32_t member, const char *name);
void spirv_write_decorations(writer *w, spirv_id id, uint32_t member,
                             const ir_decorations *decorations, ir_storage storage);
/* For the flags of an instruction. */
void spirv_write_flags(writer *w, spirv_id id, uint32_t flags);
/* For a variable or parameter that is, or holds, a buffer's address. */
void spirv_write_aliasing(writer *w, spirv_id id, ir_type type);
/* Comes last, and leaves out those of what was not written. */
void spirv_write_raw_annotations(writer *w);
/* The length of at most `most` bytes of the text, ending between two characters. */
size_t spirv_cut_text(const char *text, size_t length, size_t most);
spirv_id spirv_file_id(writer *w, const char *name);
void spirv_write_sources(writer *w);
void spirv_write_line(writer *w, source_location location);

/* ---- debug_info.c */

void spirv_begin_debug_info(writer *w);
void spirv_describe_variables(writer *w);
/* In its first block, after its locals. */
void spirv_describe_function(writer *w, const ir_function *function);
/* Before each instruction that may have another before it. */
void spirv_describe_place(writer *w, source_location location, bool starts_block);

/* ---- access.c */

enum {
    MOST_ACCESS_WORDS = 7 /* beside one for each operand */
};

/* Comes after the variable is written. */
void spirv_plan_array_start(writer *w, const ir_variable *variable);
/* `out` has room. Returns the end of what it wrote. */
uint32_t *spirv_write_access(writer *w, ir_value access, uint32_t *out);

/* ---- heap.c */

void spirv_write_heap_view(writer *w, const ir_variable *variable);
void spirv_write_heap_access(writer *w, ir_value access);

/* ---- code.c */

void spirv_write_function(writer *w, const ir_function *function);

/* ---- needs.c */

void spirv_add_need(writer *w, feature needed);

static inline void need(writer *w, feature needed)
{
    if (needed != FEATURE_NONE && !feature_set_has(&w->needed, needed))
        spirv_add_need(w, needed);
}

void spirv_need_for_type(writer *w, ir_type type);
void spirv_need_for_builtin(writer *w, ir_builtin builtin, ir_storage storage);
/* What an instruction needs because of its operands, beyond its row's feature. */
void spirv_need_for_instruction(writer *w, ir_value value);
void spirv_need_small_arithmetic(writer *w, uint32_t holds);
/* A device that cannot write a resource, or read it without a format, wants it marked as not used
 * so. A shader that does use it so is refused. */
void spirv_promise_access(const writer *w, const ir_variable *variable,
                          ir_decorations *decorations);
/* Adds the needs of the module as a whole, and returns the lowest version that meets them all. */
uint32_t spirv_finish_needs(writer *w);

/* ---- capabilities.c */

bool spirv_is_group_feature(feature each);
uint32_t spirv_least_version(const writer *w);
/* Whether the options say that the device has neither the feature nor a stand-in for it. */
bool spirv_device_lacks(const writer *w, feature wanted);
void spirv_report_unmet_needs(const writer *w);
void spirv_write_capabilities(writer *w, section *to);

#endif
