/* Reads SPIR-V that others made. It need not be valid: whatever is missing reads as 0 or "". */
#ifndef LAYER_BASE_SPIRV_MODULE_H
#define LAYER_BASE_SPIRV_MODULE_H

#include "pool.h"

#include <shaderc-lite/scl.h>
#include <spirv/unified1/spirv.h>

#define SPIRV_WHOLE UINT32_MAX /* in place of a member's index */

/* An instruction is named by the offset of its first word; 0 is none. */
typedef struct spirv_id {
    uint32_t definition; /* of a type, a constant, a variable or a function */
    uint32_t name;       /* its OpName */
    uint32_t last_decoration;
    uint32_t next_to_visit;
    bool used; /* see spirv_mark_used */
} spirv_id;

typedef struct spirv_module {
    const uint32_t *words;
    uint32_t count;
    /* The rest is filled by spirv_index. */
    uint32_t bound;
    spirv_id *ids;                /* one more than `bound`, for ids out of range */
    uint32_t *earlier_decoration; /* of the same id, by offset */
    uint32_t variable_count;
} spirv_module;

/* ---- Walking, which takes no memory --------------------------------------------------------- */

/* The code must be aligned, and outlive the module. */
static inline spirv_module spirv_open(const void *code, size_t size)
{
    return (spirv_module){.words = code, .count = (uint32_t)(size / sizeof(uint32_t))};
}

static inline uint32_t spirv_length(const spirv_module *in, uint32_t at)
{
    return at ? in->words[at] >> SpvWordCountShift : 0;
}

/* Word 0 holds the opcode. */
static inline uint32_t spirv_operand(const spirv_module *in, uint32_t at, uint32_t index)
{
    return index < spirv_length(in, at) ? in->words[at + index] : 0;
}

static inline SpvOp spirv_opcode(const spirv_module *in, uint32_t at)
{
    return (SpvOp)(spirv_operand(in, at, 0) & SpvOpCodeMask);
}

/* Starts from 0, and returns 0 at the end or at an instruction that does not fit. */
uint32_t spirv_next(const spirv_module *in, uint32_t at);
/* The same, but ends at the first function. */
uint32_t spirv_next_global(const spirv_module *in, uint32_t at);
uint32_t spirv_next_global_variable(const spirv_module *in, uint32_t at);
const char *spirv_string(const spirv_module *in, uint32_t at, uint32_t index);
/* Whether the instructions fill the module exactly, and the last one ends a function. */
bool spirv_is_whole(const spirv_module *in);

/* Walks the OpEntryPoints, starting from 0. */
uint32_t spirv_next_entry(const spirv_module *in, uint32_t at);
scl_stage spirv_entry_stage(const spirv_module *in, uint32_t entry);
const char *spirv_entry_name(const spirv_module *in, uint32_t entry);
/* The stage's entry point of that name, or else its first; 0 if it has none. */
uint32_t spirv_find_entry(const spirv_module *in, scl_stage stage, const char *name);

/* ---- Ids ------------------------------------------------------------------------------------ */

/* False when memory runs out. The functions below need it. */
bool spirv_index(spirv_module *in, pool *memory);

static inline spirv_id *spirv_facts(const spirv_module *in, uint32_t id)
{
    return &in->ids[id < in->bound ? id : in->bound];
}

/* The instruction that defines the id in that operand. */
static inline uint32_t spirv_follow(const spirv_module *in, uint32_t at, uint32_t index)
{
    return spirv_facts(in, spirv_operand(in, at, index))->definition;
}

static inline const char *spirv_name(const spirv_module *in, uint32_t id)
{
    return spirv_string(in, spirv_facts(in, id)->name, 2);
}

/* Stores the decoration's first value, unless `value` is NULL. */
bool spirv_decoration(const spirv_module *in, uint32_t id, uint32_t member, SpvDecoration kind,
                      uint32_t *value);
/* Marks the variables and functions that the entry point uses statically. */
void spirv_mark_used(const spirv_module *in, uint32_t entry);
/* `type` defines what a variable of that storage class holds, without any array around it. */
scl_resource_kind spirv_resource_kind(const spirv_module *in, uint32_t type, uint32_t storage);

#endif
