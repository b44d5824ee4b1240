/* Tells whether running a shader twice would leave something else than running it once. */
#include "atomics.h"

#include "base/spirv_module.h"
#include "runtimes/container.h"

static bool is_atomic_change(SpvOp opcode)
{
    return (opcode >= SpvOpAtomicExchange && opcode <= SpvOpAtomicXor) ||
           opcode == SpvOpAtomicFAddEXT;
}

/* `result` is the operand in which those instructions have their id. */
static uint32_t find_definition(const spirv_module *in, uint32_t id, uint32_t result, SpvOp one,
                                SpvOp other)
{
    for (uint32_t at = 0; (at = spirv_next(in, at));)
        if ((spirv_opcode(in, at) == one || spirv_opcode(in, at) == other) &&
            spirv_operand(in, at, result) == id)
            return at;
    return 0;
}

/* Mesh and task shaders often count in memory that ends with their workgroup. */
static bool is_of_workgroup(const spirv_module *in, uint32_t pointer)
{
    uint32_t made = find_definition(in, pointer, 2, SpvOpVariable, SpvOpAccessChain);
    uint32_t type =
        find_definition(in, spirv_operand(in, made, 1), 1, SpvOpTypePointer, SpvOpTypePointer);
    uint32_t storage = spirv_operand(in, type, 2);
    return storage == SpvStorageClassWorkgroup || storage == SpvStorageClassTaskPayloadWorkgroupEXT;
}

static bool spirv_has_atomics(const shader *code)
{
    spirv_module in = spirv_open(code->code, code->size);
    for (uint32_t at = 0; (at = spirv_next(&in, at));)
        if (is_atomic_change(spirv_opcode(&in, at)) &&
            !is_of_workgroup(&in, spirv_operand(&in, at, 3)))
            return true;
    return false;
}

static bool mentions(const shader *code, const char *word)
{
    return memmem(code->code, code->size, word, strlen(word));
}

bool has_lasting_atomics(const shader *code)
{
    if (code->language == SCL_LANGUAGE_SPIRV)
        return spirv_has_atomics(code);
    if (code->language == SCL_LANGUAGE_DXBC)
        return container_has_atomics(container_open(code->code, code->size));
    return mentions(code, "atomic") || mentions(code, "imageAtomic");
}
