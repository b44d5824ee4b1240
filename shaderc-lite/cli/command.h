/* A command line, once read. shaderc-lite and the stand-ins differ only in how they read one. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include "count.h"
#include "prelude.h"

#include <shaderc-lite/scl.h>

/* What is made of each input. */
typedef enum product {
    PRODUCT_SPIRV,
    PRODUCT_SPIRV_ASSEMBLY,
    PRODUCT_DXBC,
    PRODUCT_TEXT, /* goes to standard output unless -o names a file */
    PRODUCT_RULE, /* the same, for make */
    PRODUCT_NOTHING,
    PRODUCT_HELP, /* these two take no input */
    PRODUCT_VERSION,
} product;

/* How SPIR-V is written. */
typedef enum word_format {
    FORMAT_BINARY,
    FORMAT_NUMBERS,     /* with commas between them */
    FORMAT_INITIALIZER, /* those in braces */
} word_format;

typedef enum optimizer {
    OPTIMIZER_NONE,
    OPTIMIZER_SPEED,
    OPTIMIZER_SIZE,
} optimizer;

typedef enum linking {
    LINK_NEVER,
    LINK_AS_NEEDED,
    LINK_ALWAYS,
} linking;

typedef struct input {
    const char *path;
    scl_stage stage; /* the one that it must have, or unknown */
    bool is_spirv_assembly;
} input;

typedef struct command {
    const struct command_syntax *syntax;
    scl_options *options;
    input *inputs;
    size_t input_count;
    prelude prelude;
    linking linking;

    product product;
    word_format format;
    const char *array_name; /* makes the words a C array */
    const char *entry_point;
    optimizer optimizer;
    uint32_t assembly_minor; /* of the SPIR-V that assembly gives */
    bool strips_names;
    bool validates;
    bool prints_assembly; /* besides writing the product */

    const char *output;
    const char *dependency_file;
    const char *dependency_target;
    bool names_after_input; /* -c */
    bool writes_dependencies;

    bool is_silent; /* prints no diagnostics */
    bool announces_input;
    bool uses_color;

    const char *fault; /* NULL unless the command line cannot be used */
    struct kept_text *kept;
} command;

/* Gives the caller the bytes to free, or NULL. */
typedef char *(*file_reader)(const char *path, size_t *size);

/* Prints nothing. `words` leaves out the program's name, and must outlive the command. */
void command_read(command *line, const struct command_syntax *syntax, const char *const *words,
                  size_t count, file_reader read_file);
void command_free(command *line);
/* Does what the command line says, and returns the exit status. */
int command_run(const command *line);

extern const struct command_syntax shaderc_lite_syntax;

/* "PROGRAM: error: ..." on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
