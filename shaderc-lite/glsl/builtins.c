/* The tables of built-in functions and variables, indexed by word. */
#include "glsl/builtins.h"

#define KIND(scalar) (1 << (scalar) / 4)

enum {
    KINDS_NONE = 0,
    KINDS_SINGLES = KIND(IR_F16) | KIND(IR_F32),
    KINDS_FLOATS = KINDS_SINGLES | KIND(IR_F64),
    KINDS_WORDS = KIND(IR_I32) | KIND(IR_U32),
    KINDS_LONGS = KIND(IR_I64) | KIND(IR_U64),
    KINDS_SIGNED = KIND(IR_I8) | KIND(IR_I16) | KIND(IR_I32) | KIND(IR_I64),
    KINDS_INTEGERS = KINDS_SIGNED | KIND(IR_U8) | KIND(IR_U16) | KIND(IR_U32) | KIND(IR_U64),
    KINDS_SHORT_SIGNED = KINDS_SIGNED & ~KINDS_LONGS,
    KINDS_SHORT_UNSIGNED = KINDS_INTEGERS & ~KINDS_SIGNED & ~KINDS_LONGS,
    KINDS_SIZED = KINDS_INTEGERS & ~KINDS_WORDS,
    KINDS_DISCRETE = KINDS_INTEGERS | KIND(IR_BOOL),
    KINDS_NUMBERS = KINDS_INTEGERS | KINDS_FLOATS,
    KINDS_ALL = KINDS_NUMBERS | KIND(IR_BOOL),
    KINDS_ATOMIC_INTEGERS = KINDS_WORDS | KINDS_LONGS,
    KINDS_ATOMICS = KINDS_ATOMIC_INTEGERS | KINDS_FLOATS,

    IR_BUILTIN_NONE = NO_BUILTIN,
    UNSIZED = UNSIZED_LENGTH,
};

/* A row with no name is numbered under that of its line. */
#define JOIN(first, second) first##second
#define NUMBERED(prefix, line) JOIN(prefix, line)

enum {
    NO_FUNCTION_ROW,
#define FUNCTION(name, ...) ROW_##name,
#define TYPE_FUNCTION FUNCTION
#define OVERLOAD(...) NUMBERED(FUNCTION_ROW_, __LINE__),
#include "glsl/builtin_functions.def"
};

enum {
    NO_VARIABLE_ROW,
#define VARIABLE(name, ...) ROW_##name,
#define ALSO(...) NUMBERED(VARIABLE_ROW_, __LINE__),
#define CONSTANT VARIABLE
#include "glsl/builtin_variables.def"
};

static const uint16_t function_rows[WORD_COUNT] = {
#define FUNCTION(name, ...) [WORD_##name] = ROW_##name,
#define TYPE_FUNCTION FUNCTION
#define OVERLOAD(...)
#include "glsl/builtin_functions.def"
};

static const uint16_t variable_rows[WORD_COUNT] = {
#define VARIABLE(name, ...) [WORD_##name] = ROW_##name,
#define ALSO(...)
#define CONSTANT VARIABLE
#include "glsl/builtin_variables.def"
};

static const builtin_function functions[] = {
    {.word = WORD_NONE},
#define FUNCTION(name, signature, kinds, gate, stages, form, detail) \
    {signature, KINDS_##kinds, IN_##stages, detail, WORD_##name, GATE_##gate, FORM_##form},
#define TYPE_FUNCTION FUNCTION
#define OVERLOAD(signature, kinds, gate, stages, form, detail) \
    {signature, KINDS_##kinds, IN_##stages, detail, WORD_NONE, GATE_##gate, FORM_##form},
#include "glsl/builtin_functions.def"
    {.word = WORD_COUNT},
};

static const builtin_variable variables[] = {
    {.word = WORD_NONE},
#define VARIABLE(name, stages, storage, type, length, builtin, form, gate) \
    {length,    IN_##stages,          WORD_##name,     STORAGE_##storage,  \
     IR_##type, IR_BUILTIN_##builtin, VARIABLE_##form, GATE_##gate},
#define ALSO(...) VARIABLE(NONE, __VA_ARGS__)
#define CONSTANT(name, type, value, gate) \
    VARIABLE(name, ANY, NONE, type, value, NONE, CONSTANT, gate)
#include "glsl/builtin_variables.def"
    {.word = WORD_COUNT},
};

/* One after another, each with its NUL. */
static const char function_names[] =
#define FUNCTION(name, ...) #name "\0"
#define TYPE_FUNCTION FUNCTION
#define OVERLOAD(...)
#include "glsl/builtin_functions.def"
    ;

static const char variable_names[] =
#define VARIABLE(name, ...) #name "\0"
#define ALSO(...)
#define CONSTANT VARIABLE
#include "glsl/builtin_variables.def"
    ;

const builtin_function *find_builtin_function(glsl_word word)
{
    return function_rows[word] != NO_FUNCTION_ROW ? &functions[function_rows[word]] : NULL;
}

const builtin_variable *find_builtin_variable(glsl_word word)
{
    return variable_rows[word] != NO_VARIABLE_ROW ? &variables[variable_rows[word]] : NULL;
}

static void suggest_each(glsl_unit *unit, suggestion *search, const char *names)
{
    for (; *names != '\0'; names += strlen(names) + 1)
        suggest(unit, search, names);
}

void suggest_builtin_functions(glsl_unit *unit, suggestion *search)
{
    suggest_each(unit, search, function_names);
}

void suggest_builtin_variables(glsl_unit *unit, suggestion *search)
{
    suggest_each(unit, search, variable_names);
}
