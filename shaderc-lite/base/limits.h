/* Every limit of the compiler. Passing one is a diagnostic; docs/limits.md lists them. */
#ifndef BASE_LIMITS_H
#define BASE_LIMITS_H

enum {
    LIMIT_INPUT_BYTES = 64 << 20, /* the shader, and again all that it includes */
    LIMIT_MEMORY_BYTES = 512 << 20,
    LIMIT_MESSAGES = 100,
    LIMIT_STEPS = 1 << 25, /* of work that can grow faster than the text; see context_spend */

    /* These bound recursion, and together keep a compile inside 128 KiB of stack. */
    LIMIT_NESTING = 128, /* brackets, prefix operators and statements inside one another */
    LIMIT_EXPRESSION_HEIGHT = 256, /* a chain of binary operators, or of ?:, counts once */
    LIMIT_TYPE_DEPTH = 32,
    LIMIT_MACRO_DEPTH = 128,
    LIMIT_INCLUDE_DEPTH = 64,

    LIMIT_CONDITIONAL_DEPTH = 1024, /* #if */
    LIMIT_TOKENS = 8 << 20,         /* read or made by the preprocessor */
    LIMIT_TYPE_BYTES = 1 << 30,
    LIMIT_FLATTENED_RESOURCES = 4096,    /* paths to opaque members */
    LIMIT_INSTRUCTIONS = 1000000,        /* of DXBC or IR; SPIR-V has ids for four times as many */
    LIMIT_COMPARED_COMPONENTS = 1 << 18, /* by all == and != on arrays and structs together */
    LIMIT_OVERLOADS = 1024,
    LIMIT_FUNCTION_COPIES = 4096, /* one for each set of resources that a function is passed */
    LIMIT_LOCATIONS = 4096,
    LIMIT_LISTED_WORDS = 1 << 19, /* of DXBC; a fault in a longer program is given no line */

    /* Direct3D's own limits are no higher. */
    LIMIT_TEMPORARY_REGISTERS = 65536,
    LIMIT_PHASE_INSTANCES = 128,

    /* SPIR-V's universal limits. */
    LIMIT_CONTROL_DEPTH = 1023,
    LIMIT_OPERANDS = 65530, /* so also the elements of a constructor */
    LIMIT_STRUCT_MEMBERS = 16383,
    LIMIT_SWITCH_CASES = 16383,
    LIMIT_PARAMETERS = 255,
    LIMIT_GLOBAL_VARIABLES = 65000,
    LIMIT_LOCAL_VARIABLES = 524287,
    LIMIT_NAME_BYTES = 1024,
};

#endif
