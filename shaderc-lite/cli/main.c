/* shaderc-lite, the command. */
#include "command.h"
#include "files.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* One entry of each array for each input. */
typedef struct batch {
    char **paths;
    scl_source *sources;
    scl_result **results;
} batch;

static exit_status worse(exit_status a, exit_status b)
{
    return a > b ? a : b;
}

static bool check_path(const command *line, char *const *paths, size_t index)
{
    const char *path = paths[index];
    bool is_binary = line->product == PRODUCT_SPIRV || line->product == PRODUCT_DXBC;
    if (strcmp(path, "-") == 0) {
        if (is_binary && isatty(STDOUT_FILENO)) {
            complain("binary output would go to the terminal; name a file with -o");
            return false;
        }
        return true;
    }
    if (file_is_same(path, line->inputs[index])) {
        complain("the output would replace its input, '%s'", path);
        return false;
    }
    for (size_t i = 0; i < index && strcmp(path, "/dev/null") != 0; i++) {
        if (strcmp(path, paths[i]) != 0)
            continue;
        complain("both '%s' and '%s' would be written to '%s'%s", line->inputs[i],
                 line->inputs[index], path,
                 line->output ? "; with several inputs, -o names a folder that exists" : "");
        return false;
    }
    return true;
}

static bool plan_outputs(const command *line, char **paths)
{
    if (line->dependency_file && file_is_same(line->dependency_file, line->inputs[0])) {
        complain("the dependency file would replace its input, '%s'", line->inputs[0]);
        return false;
    }
    for (size_t i = 0; i < line->input_count; i++) {
        paths[i] = output_path(line, line->inputs[i]);
        if (!paths[i])
            complain("out of memory");
        if (!paths[i] || (line->product != PRODUCT_NOTHING && !check_path(line, paths, i)))
            return false;
    }
    return true;
}

/* Compiles `count` inputs from `first` on, as one program. */
static exit_status compile(const command *line, const batch *work, size_t first, size_t count)
{
    exit_status status = EXIT_COMPILED;
    for (size_t i = first; i < first + count; i++) {
        const char *input = line->inputs[i];
        scl_source *source = &work->sources[i];
        source->name = strcmp(input, "-") == 0 ? "<stdin>" : input;
        source->options = line->options;
        source->code = file_read(input, &source->size);
        if (!source->code)
            status = EXIT_FAULTY_COMMAND;
    }
    if (status == EXIT_COMPILED && !scl_link(work->sources + first, count, work->results + first))
        status = EXIT_FAULTY_SHADER;
    for (size_t i = first; i < first + count; i++) {
        if (work->results[i])
            output_diagnostics(line, work->results[i]);
        if (status == EXIT_COMPILED &&
            !output_write(line, work->results[i], line->inputs[i], work->paths[i]))
            status = EXIT_FAULTY_SHADER;
        scl_result_free(work->results[i]);
        free((void *)work->sources[i].code);
    }
    return status;
}

static exit_status run(const command *line)
{
    size_t count = line->input_count;
    batch work = {
        .paths = calloc(count, sizeof(char *)),
        .sources = calloc(count, sizeof(scl_source)),
        .results = calloc(count, sizeof(scl_result *)),
    };
    exit_status status = EXIT_FAULTY_COMMAND;
    if (!work.paths || !work.sources || !work.results) {
        complain("out of memory");
    } else if (plan_outputs(line, work.paths)) {
        status = EXIT_COMPILED;
        size_t together = line->links ? count : 1;
        for (size_t first = 0; first < count; first += together)
            status = worse(status, compile(line, &work, first, together));
    }
    for (size_t i = 0; work.paths && i < count; i++)
        free(work.paths[i]);
    free(work.paths);
    free(work.sources);
    free(work.results);
    return status;
}

int main(int argc, char **argv)
{
    command line;
    exit_status status = EXIT_COMPILED;
    if (command_read(&line, argc, (const char *const *)argv, &status))
        status = run(&line);
    command_free(&line);
    return (int)status;
}
