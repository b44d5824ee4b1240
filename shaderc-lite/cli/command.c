/* shaderc-lite's own command line. The flags here are those that name files, or that only a command
 * can act on; all others are the library's. */
#include "output.h"
#include "syntax.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* clang-format off */
static const flag own_flags[] = {
    {{"--vn", "NAME", "Write SPIR-V as a C header, with a uint32_t array of that name."}, set_text, NULL, OF_COMMAND(array_name)},
    {{"-fentry-point=", "NAME", "Name the entry point of the SPIR-V, instead of main."}, set_text, NULL, OF_COMMAND(entry_point)},
    {{"--link", "", "Compile the inputs as the stages of one program, matching by name."}, set_linking, NULL, LINK_ALWAYS},
    {{"-fcolor-diagnostics", "", "Use colour even when standard error is no terminal."}, note, NULL, OF_READER(wants_color)},
    {{"-fno-color-diagnostics", "", "Use none."}, note, NULL, OF_READER(refuses_color)},

    /* The library's flags that also change what the command does */
    {{"--disassemble", "", NULL}, set_product, "--disassemble", PRODUCT_TEXT},
    {{"--reflect", "", NULL}, set_product, "--reflect", PRODUCT_TEXT},
    {{"--print-ir", "", NULL}, set_product, "--print-ir", PRODUCT_TEXT},
    {{"--print-ir=", "PASS", NULL}, set_product, "--print-ir=", PRODUCT_TEXT},
    {{"--assemble", "", NULL}, set_product, "--assemble", PRODUCT_DXBC},
    {{"-fsyntax-only", "", NULL}, set_product, "-fsyntax-only", PRODUCT_NOTHING},
    {.apply = NULL},
};
/* clang-format on */

static void add_input(reader *r, const char *path)
{
    r->line->inputs[r->line->input_count++] = (input){.path = path, .stage = SCL_STAGE_UNKNOWN};
}

static bool terminal_wants_color(void)
{
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return !(refusal && *refusal) && !(terminal && strcmp(terminal, "dumb") == 0) &&
           isatty(STDERR_FILENO);
}

static void settle(reader *r)
{
    r->line->uses_color = !r->refuses_color && (r->wants_color || terminal_wants_color());
    settle_shared_flags(r);
}

static size_t without_suffix(const char *name, size_t length, const char *suffix)
{
    size_t cut = strlen(suffix);
    return length > cut && strncmp(name + length - cut, suffix, cut) == 0 ? length - cut : length;
}

/* A stage's extension stays, since it is all that tells a program's files apart. */
static char *name_output(const command *line, const input *from, bool after_input)
{
    bool is_piped = strcmp(from->path, "-") == 0;
    if (is_piped && !line->output && line->product != PRODUCT_RULE)
        return strdup("-");
    const char *name = after_input && !is_piped ? basename(from->path) : "a";
    size_t length = without_suffix(name, strlen(name), ".glsl");
    return output_name(line, name,
                       without_suffix(name, without_suffix(name, length, ".dxbc"), ".asm"));
}

const command_syntax shaderc_lite_syntax = {
    .usage = "Usage: shaderc-lite [FLAG]... FILE...\n"
             "Translates GLSL, DXBC or a DXBC listing to SPIR-V. The file - is standard input.\n"
             "Exit status: 0, 1 for a faulty shader, 2 for a faulty command line.\n",
    .version = "",
    .tables = {shared_flags, own_flags},
    .first_flags = "",
    .takes_library_flags = true,
    .faulty_shader_status = 1,
    .faulty_command_status = 2,
    .add_input = add_input,
    .settle = settle,
    .name_output = name_output,
};
