/* Reading the command line. The flags here are those that name files, or that only a command can
 * act on; all others are the library's. */
#include "command.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum own_flag {
    FLAG_OUTPUT,
    FLAG_DEPENDENCY_FILE,
    FLAG_DEPENDENCY_TARGET,
    FLAG_COMPILE,
    FLAG_ASSEMBLY,
    FLAG_DEPENDENCIES,
    FLAG_LINK,
    FLAG_COLOR,
    FLAG_NO_COLOR,
    FLAG_HELP,
    FLAG_VERSION,
    FLAG_COUNT
} own_flag;

/* clang-format off */
static const scl_flag own_flags[FLAG_COUNT] = {
    [FLAG_OUTPUT] = {"-o", "FILE", "Write to FILE, or to standard output for -. With several inputs it names a folder."},
    [FLAG_DEPENDENCY_FILE] = {"-MF", "FILE", "Name the dependency file."},
    [FLAG_DEPENDENCY_TARGET] = {"-MT", "TARGET", "Name the target in the dependency file."},
    [FLAG_COMPILE] = {"-c", "", "Name the output after the input, as NAME.spv, instead of a.spv."},
    [FLAG_ASSEMBLY] = {"-S", "", "Write SPIR-V assembly, as NAME.spvasm."},
    [FLAG_DEPENDENCIES] = {"-MD", "", "Also write the included files as a make rule, in OUTPUT.d."},
    [FLAG_LINK] = {"--link", "", "Compile the inputs as the stages of one program, matching by name."},
    [FLAG_COLOR] = {"-fcolor-diagnostics", "", "Use colour even when standard error is no terminal."},
    [FLAG_NO_COLOR] = {"-fno-color-diagnostics", "", "Use none."},
    [FLAG_HELP] = {"--help", "", "Print this."},
    [FLAG_VERSION] = {"--version", "", "Print the version."},
};

/* The library's flags that also change what the command does. */
static const struct {
    const char *spelling;
    product product;
} products[] = {
    {"-E", PRODUCT_TEXT}, {"--disassemble", PRODUCT_TEXT}, {"--reflect", PRODUCT_TEXT},
    {"--print-ir", PRODUCT_TEXT}, {"--assemble", PRODUCT_DXBC}, {"-fsyntax-only", PRODUCT_NOTHING},
};
/* clang-format on */

static const char *const optimizer_flags[] = {
    [OPTIMIZER_NONE] = "-O0",
    [OPTIMIZER_SPEED] = "-O",
    [OPTIMIZER_SIZE] = "-Os",
};

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("shaderc-lite: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

static void print_flag(const scl_flag *flag)
{
    enum {
        INDENT = 30,
        WIDTH = 100
    };
    int column =
        printf("  %s%s%s", flag->spelling,
               strchr(flag->spelling, '=') || !*flag->arguments ? "" : " ", flag->arguments);
    bool is_first = true;
    for (const char *word = flag->help; *word; word += strspn(word, " ")) {
        int length = (int)strcspn(word, " ");
        if (column + 1 + length > WIDTH || (is_first && column >= INDENT)) {
            putchar('\n');
            column = 0;
        }
        column += printf("%*s %.*s", column < INDENT ? INDENT - column : 0, "", length, word);
        word += length;
        is_first = false;
    }
    putchar('\n');
}

static void print_help(void)
{
    puts("Usage: shaderc-lite [FLAG]... FILE...\n"
         "Translates GLSL, DXBC or a DXBC listing to SPIR-V. The file - is standard input.\n"
         "Exit status: 0, 1 for a faulty shader, 2 for a faulty command line.\n");
    for (size_t i = 0; i < FLAG_COUNT; i++)
        print_flag(&own_flags[i]);
    putchar('\n');
    scl_flag flag;
    for (size_t i = 0; scl_describe_flag(i, &flag); i++)
        print_flag(&flag);
}

static own_flag find_own_flag(const char *word)
{
    if (strcmp(word, "-h") == 0)
        return FLAG_HELP;
    own_flag flag = 0;
    for (; flag < FLAG_COUNT; flag++) {
        size_t length = strlen(own_flags[flag].spelling);
        if (strncmp(word, own_flags[flag].spelling, length) == 0 &&
            (!word[length] || *own_flags[flag].arguments))
            break;
    }
    return flag;
}

static void note_library_flag(command *line, const char *word)
{
    for (size_t i = 0; i < COUNT_OF(products); i++)
        if (strlen(products[i].spelling) == strcspn(word, "=") &&
            strncmp(word, products[i].spelling, strcspn(word, "=")) == 0)
            line->product = products[i].product;
    for (size_t i = 0; i < COUNT_OF(optimizer_flags); i++)
        if (strcmp(word, optimizer_flags[i]) == 0)
            line->optimizer = (optimizer)i;
}

/* Returns how many words it took, or 0 after a complaint. */
static size_t read_flag(command *line, const char *const *words, size_t count, bool *given)
{
    own_flag flag = find_own_flag(words[0]);
    size_t taken = 1;
    if (flag == FLAG_COUNT) {
        const char *fault = scl_options_parse_words(line->options, words, count, &taken);
        if (fault)
            complain("%s (see --help)", fault);
        note_library_flag(line, words[0]);
        return fault ? 0 : taken;
    }
    given[flag] = true;
    if (!*own_flags[flag].arguments)
        return taken;
    const char *argument = words[0] + strlen(own_flags[flag].spelling);
    if (!*argument && count > 1)
        argument = words[taken++];
    if (!*argument) {
        complain("%s needs a %s after it", words[0], own_flags[flag].arguments);
        return 0;
    }
    if (flag == FLAG_OUTPUT)
        line->output = argument;
    else if (flag == FLAG_DEPENDENCY_FILE)
        line->dependency_file = argument;
    else
        line->dependency_target = argument;
    return taken;
}

static bool terminal_wants_color(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(STDERR_FILENO);
}

static bool settle(command *line, const bool *given)
{
    if (given[FLAG_ASSEMBLY] && line->product == PRODUCT_SPIRV)
        line->product = PRODUCT_SPIRV_ASSEMBLY;
    line->links = given[FLAG_LINK];
    line->writes_dependencies = given[FLAG_DEPENDENCIES] || given[FLAG_DEPENDENCY_FILE];
    line->names_after_input =
        given[FLAG_COMPILE] || line->input_count > 1 || line->product != PRODUCT_SPIRV;
    line->uses_color = !given[FLAG_NO_COLOR] && (given[FLAG_COLOR] || terminal_wants_color());
    if (line->input_count == 0)
        complain("no input file (see --help)");
    else if (line->input_count > 1 && (line->dependency_file || line->dependency_target))
        complain("-MF and -MT take one input file");
    else
        return true;
    return false;
}

bool command_read(command *line, int argc, const char *const *argv, exit_status *status)
{
    size_t count = (size_t)argc;
    *line = (command){.options = scl_options_create(NULL), .inputs = calloc(count, sizeof(char *))};
    *status = EXIT_FAULTY_COMMAND;
    if (!line->options || !line->inputs) {
        complain("out of memory");
        return false;
    }
    bool given[FLAG_COUNT] = {false};
    bool only_files = false;
    for (size_t at = 1, taken = 1; at < count; at += taken) {
        taken = 1;
        if (only_files || argv[at][0] != '-' || !argv[at][1])
            line->inputs[line->input_count++] = argv[at];
        else if (strcmp(argv[at], "--") == 0)
            only_files = true;
        else
            taken = read_flag(line, argv + at, count - at, given);
        if (taken == 0)
            return false;
    }
    if (!given[FLAG_HELP] && !given[FLAG_VERSION])
        return settle(line, given);
    if (given[FLAG_HELP])
        print_help();
    else
        printf("shaderc-lite %s\n", scl_version());
    *status = EXIT_COMPILED;
    return false;
}

void command_free(command *line)
{
    scl_options_free(line->options);
    free(line->inputs);
}
