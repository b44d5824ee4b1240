/* The tables by which a command line is read. */
#ifndef CLI_SYNTAX_H
#define CLI_SYNTAX_H

#include "command.h"

typedef struct reader {
    command *line;
    const char *const *words; /* those not yet read */
    const char *const *end;
    file_reader read_file;

    /* What is settled only when all has been read, or holds for the files that follow. */
    scl_stage stage;
    bool is_glsl; /* whatever a file's extension says */
    const char *target;
    const char *spirv_target;
    const char *entry_point;
    bool renames_entry_point;
    bool wants_spirv;
    bool wants_assembly;
    bool wants_color;
    bool refuses_color;
    bool is_quiet;
    bool reads_standard_input;
    struct glsl_limits *limits; /* NULL until one is given */
} reader;

typedef struct flag flag;
typedef void flag_action(reader *r, const flag *row, const char *argument);

struct flag {
    /* A spelling that ends in '=' is joined to its argument, and one of two letters may be, as may
     * -MF and -MT. An argument that starts with '[' is left to the action. A row with no help is
     * left out of --help. */
    scl_flag about;
    flag_action *apply;
    const char *text; /* these two are for the action */
    size_t datum;
};

typedef struct command_syntax {
    const char *usage;
    const char *version;     /* the lines before our own */
    const flag *tables[3];   /* each ends in an empty row, and they end in NULL */
    const char *first_flags; /* the library's, before all others */
    bool takes_library_flags;
    /* Builds take any message for a failure, so the optimiser gives up in silence. */
    bool keeps_quiet;
    int faulty_shader_status;
    int faulty_command_status;
    void (*add_input)(reader *r, const char *path);
    void (*settle)(reader *r);
    /* The name of an input's product, with no folder. The caller frees it. */
    char *(*name_output)(const command *line, const input *from, bool after_input);
} command_syntax;

#define UNUSED __attribute__((unused))
#define OF_COMMAND(field) offsetof(command, field)
#define OF_READER(field) offsetof(reader, field)

/* The first fault is the one that counts, and ends the reading. */
void reader_fail(reader *r, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Text that lasts as long as the command. If memory runs out, that is the fault, and it is "". */
const char *reader_print(reader *r, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The next word; after a fault that names the row, "" if there is none. */
const char *reader_take(reader *r, const flag *row);
/* Applies flags of the library. */
void reader_pass(reader *r, const char *const *words, size_t count);
#define READER_PASS(r, ...)                            \
    reader_pass(r, (const char *const[]){__VA_ARGS__}, \
                COUNT_OF(((const char *const[]){__VA_ARGS__})))

/* Passes the row's text to the library, or its spelling if it has none, with the argument. */
flag_action pass_on;
/* These set the field at `datum`, of the command or of the reader. */
flag_action set_text, turn_on, note_text, note;
/* These take their value from `datum`, and pass on the row's text if it has one. */
flag_action set_product, set_optimizer, set_linking;
/* For a flag that cannot change what we make. */
flag_action take_no_notice;
/* The row's text says why. */
flag_action refuse;

void syntax_print_help(const command_syntax *syntax);

/* The stage with that name or extension, or unknown. */
scl_stage stage_named(const char *name, size_t length);
bool is_number(const char *word);

/* glslc's flags that shaderc-lite has too. */
extern const flag shared_flags[];
/* Checks and completes what those said. */
void settle_shared_flags(reader *r);

#endif
