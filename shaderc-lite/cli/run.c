/* Does what a command line says. */
#include "files.h"
#include "output.h"
#include "syntax.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum outcome {
    COMPILED,
    FAULTY_SHADER,
    FAULTY_COMMAND,
} outcome;

/* One entry of each array for each input. */
typedef struct batch {
    char **paths;
    scl_source *sources;
    scl_result **results;
} batch;

static outcome worse(outcome a, outcome b)
{
    return a > b ? a : b;
}

/* Linking makes one module of them. */
static bool is_same_stage(const command *line, size_t first, size_t second)
{
    scl_stage stage = line->inputs[first].stage;
    return line->linking == LINK_ALWAYS && stage != SCL_STAGE_UNKNOWN &&
           stage == line->inputs[second].stage;
}

static bool check_path(const command *line, char *const *paths, size_t index)
{
    const char *path = paths[index];
    bool is_binary = (line->product == PRODUCT_SPIRV && !line->format && !line->array_name) ||
                     line->product == PRODUCT_DXBC;
    if (strcmp(path, "-") == 0) {
        if (is_binary && isatty(STDOUT_FILENO)) {
            complain("binary output would go to the terminal; name a file with -o");
            return false;
        }
        return true;
    }
    if (file_is_same(path, line->inputs[index].path)) {
        complain("the output would replace its input, '%s'", path);
        return false;
    }
    for (size_t i = 0; i < index && strcmp(path, "/dev/null") != 0; i++) {
        if (strcmp(path, paths[i]) != 0 || is_same_stage(line, i, index))
            continue;
        complain("both '%s' and '%s' would be written to '%s'%s", line->inputs[i].path,
                 line->inputs[index].path, path,
                 line->output ? "; with several inputs, -o names a folder that exists" : "");
        return false;
    }
    return true;
}

static bool plan_outputs(const command *line, char **paths)
{
    if (line->dependency_file && file_is_same(line->dependency_file, line->inputs[0].path)) {
        complain("the dependency file would replace its input, '%s'", line->inputs[0].path);
        return false;
    }
    for (size_t i = 0; i < line->input_count; i++) {
        paths[i] = output_path(line, &line->inputs[i]);
        if (!paths[i])
            complain("out of memory");
        if (!paths[i] || (line->product != PRODUCT_NOTHING && !check_path(line, paths, i)))
            return false;
    }
    return true;
}

static bool read_source(const command *line, const input *from, scl_source *source)
{
    source->name = strcmp(from->path, "-") == 0 ? "<stdin>" : from->path;
    char *code = file_load(from->path, &source->size);
    source->code = code;
    if (!code)
        return false;
    if (!prelude_is_empty(&line->prelude)) {
        source->code = prelude_apply(&line->prelude, code, &source->size);
        free(code);
    }
    scl_options *options = scl_options_derive(line->options, NULL);
    source->options = options;
    if (!options || !source->code)
        complain("out of memory");
    else if (from->stage != SCL_STAGE_UNKNOWN)
        scl_options_set_stage(options, from->stage);
    return options && source->code;
}

/* With us a pragma wins over a flag, and with glslc and glslang the flag does. */
static bool has_its_stage(const input *from, const scl_result *result)
{
    scl_stage stage = scl_result_stage(result);
    if (from->stage == SCL_STAGE_UNKNOWN || stage == SCL_STAGE_UNKNOWN || stage == from->stage)
        return true;
    complain("'%s' is given as a %s shader, but its pragma makes it a %s shader", from->path,
             scl_stage_name(from->stage), scl_stage_name(stage));
    return false;
}

/* Compiles `count` inputs from `first` on, as one program. */
static outcome compile(const command *line, const batch *work, size_t first, size_t count)
{
    outcome status = COMPILED;
    for (size_t i = first; i < first + count; i++)
        if (!read_source(line, &line->inputs[i], &work->sources[i]))
            status = FAULTY_COMMAND;
    if (status == COMPILED && !(line->linking == LINK_AS_NEEDED ? scl_link_as_needed : scl_link)(
                                  work->sources + first, count, work->results + first))
        status = FAULTY_SHADER;
    for (size_t i = first; i < first + count; i++) {
        if (work->results[i] && line->announces_input)
            fprintf(stderr, "%s\n", work->sources[i].name);
        /* The sources of one stage share a result. */
        size_t same = first;
        while (work->results[same] != work->results[i])
            same++;
        if (work->results[i] && same == i)
            output_diagnostics(line, work->results[i]);
    }
    for (size_t i = first; i < first + count; i++) {
        const input *from = &line->inputs[i];
        if (status == COMPILED && !(has_its_stage(from, work->results[i]) &&
                                    output_write(line, work->results[i], from, work->paths[i])))
            status = FAULTY_SHADER;
        scl_result_free(work->results[i]);
        scl_options_free((scl_options *)work->sources[i].options);
        free((void *)work->sources[i].code);
    }
    return status;
}

static outcome assemble(const command *line, const input *from, const char *path)
{
    char fault[TOOL_FAULT_BYTES];
    blob text = {0};
    text.bytes = file_load(from->path, &text.size);
    if (!text.bytes)
        return FAULTY_COMMAND;
    if (tool_assemble(line->assembly_minor, &text, fault))
        return output_spirv(line, text, path) ? COMPILED : FAULTY_SHADER;
    complain("'%s': %s", from->path, fault);
    free(text.bytes);
    return FAULTY_SHADER;
}

static outcome run(const command *line)
{
    size_t count = line->input_count;
    batch work = {
        .paths = calloc(count, sizeof(char *)),
        .sources = calloc(count, sizeof(scl_source)),
        .results = calloc(count, sizeof(scl_result *)),
    };
    outcome status = FAULTY_COMMAND;
    if (!work.paths || !work.sources || !work.results) {
        complain("out of memory");
    } else if (plan_outputs(line, work.paths)) {
        status = COMPILED;
        size_t together = line->linking == LINK_NEVER ? 1 : count;
        for (size_t first = 0; first < count; first += together)
            status = worse(status, line->inputs[first].is_spirv_assembly
                                       ? assemble(line, &line->inputs[first], work.paths[first])
                                       : compile(line, &work, first, together));
    }
    for (size_t i = 0; work.paths && i < count; i++)
        free(work.paths[i]);
    free(work.paths);
    free(work.sources);
    free(work.results);
    return status;
}

int command_run(const command *line)
{
    const command_syntax *syntax = line->syntax;
    outcome status = line->fault ? FAULTY_COMMAND : COMPILED;
    if (line->fault)
        complain("%s", line->fault);
    else if (line->product == PRODUCT_HELP)
        syntax_print_help(syntax);
    else if (line->product == PRODUCT_VERSION)
        printf("%sshaderc-lite %s\n", syntax->version, scl_version());
    else
        status = run(line);
    if (status == COMPILED)
        return EXIT_SUCCESS;
    return status == FAULTY_SHADER ? syntax->faulty_shader_status : syntax->faulty_command_status;
}
