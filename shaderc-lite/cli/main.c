/* The command whose syntax the build names: shaderc-lite, or a stand-in. */
#include "command.h"
#include "files.h"

extern const struct command_syntax SYNTAX; /* NOLINT(readability-redundant-declaration) */

int main(int argc, char **argv)
{
    command line;
    size_t count = argc > 0 ? (size_t)argc - 1 : 0;
    command_read(&line, &SYNTAX, (const char *const *)argv + 1, count, file_load);
    int status = command_run(&line);
    command_free(&line);
    return status;
}
