/* The command line, once read. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

#include <shaderc-lite/scl.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

typedef enum exit_status {
    EXIT_COMPILED,
    EXIT_FAULTY_SHADER,
    EXIT_FAULTY_COMMAND,
} exit_status;

/* What is made of each input. */
typedef enum product {
    PRODUCT_SPIRV,
    PRODUCT_SPIRV_ASSEMBLY,
    PRODUCT_DXBC,
    PRODUCT_TEXT, /* goes to standard output unless -o names a file */
    PRODUCT_NOTHING,
} product;

typedef enum optimizer {
    OPTIMIZER_NONE,
    OPTIMIZER_SPEED,
    OPTIMIZER_SIZE,
} optimizer;

typedef struct command {
    scl_options *options;
    const char **inputs;
    size_t input_count;
    const char *output;
    const char *dependency_file;
    const char *dependency_target;
    product product;
    optimizer optimizer;
    bool names_after_input; /* -c */
    bool writes_dependencies;
    bool links;
    bool uses_color;
} command;

/* Returns true if there is work to do; else it has said why not, and stores the exit status. */
bool command_read(command *line, int argc, const char *const *argv, exit_status *status);
void command_free(command *line);

/* "shaderc-lite: error: ..." on standard error. */
void complain(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
