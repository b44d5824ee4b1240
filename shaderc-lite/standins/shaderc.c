/* libshaderc's calls that compile, and their results. */
#include "cli/tools.h"
#include "shaderc_includes.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The interface fixes the parameters. NOLINTBEGIN(misc-unused-parameters) */
#pragma GCC diagnostic ignored "-Wunused-parameter"

enum {
    KIND_SPIRV_ASSEMBLY = 13
};

/* Compiles share nothing, so there is nothing to keep. */
struct shaderc_compiler {
    char nothing;
};

struct shaderc_result {
    int status;
    blob product;
    blob messages;
    FILE *writer; /* of the messages, until the result is handed over */
    size_t warning_count;
    size_t error_count;
};

typedef enum wanted {
    WANT_SPIRV,
    WANT_ASSEMBLY,
    WANT_PREPROCESSED,
} wanted;

typedef struct request {
    const char *text;
    size_t size;
    int kind;
    const char *name;
    const shaderc_options *options;
    wanted product;
} request;

shaderc_compiler *shaderc_compiler_initialize(void)
{
    return calloc(1, sizeof(shaderc_compiler));
}

void shaderc_compiler_release(shaderc_compiler *compiler)
{
    free(compiler);
}

void shaderc_get_spv_version(unsigned *version, unsigned *revision)
{
    *version = 0x10600;
    *revision = 1;
}

__attribute__((format(printf, 4, 5))) static void fail(shaderc_result *result, const request *asked,
                                                       int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(result->writer, "%s: error: ", asked->name);
    vfprintf(result->writer, format, arguments);
    fputc('\n', result->writer);
    va_end(arguments);
    result->status = status;
    result->error_count++;
}

static void take_result(shaderc_result *result, const request *asked, const scl_result *ours)
{
    static const int statuses[] = {
        [SCL_STATUS_SUCCESS] = SHADERC_SUCCESS,
        [SCL_STATUS_INVALID_SHADER] = SHADERC_COMPILE_ERROR,
        [SCL_STATUS_UNKNOWN_STAGE] = SHADERC_NO_STAGE,
        [SCL_STATUS_OUT_OF_MEMORY] = SHADERC_INTERNAL_ERROR,
    };
    const scl_diagnostic *diagnostic;
    for (size_t i = 0; (diagnostic = scl_result_diagnostic(ours, i)); i++) {
        fprintf(result->writer, "%s\n", diagnostic->text);
        ++*(diagnostic->severity == SCL_SEVERITY_ERROR ? &result->error_count
                                                       : &result->warning_count);
    }
    result->status = statuses[scl_result_status(ours)];
    if (result->status != SHADERC_SUCCESS)
        return;
    size_t size = 0;
    const void *text = scl_result_output(ours, &size);
    const void *words = text ? NULL : scl_result_spirv(ours, &size);
    result->product = text ? blob_copy(text, size) : blob_copy(words, size * sizeof(uint32_t));
    if (!result->product.bytes)
        fail(result, asked, SHADERC_INTERNAL_ERROR, "out of memory");
}

static void translate(shaderc_result *result, const request *asked, scl_options *options,
                      const char *text, size_t size)
{
    bool is_default = false;
    scl_stage stage = shaderc_stage_of(asked->kind, &is_default);
    includer includes = {.options = asked->options};
    scl_options_set_stage(options, stage);
    scl_options_set_include_callback(options, includer_find, &includes);
    scl_result *ours = scl_compile(text, size, asked->name, options);
    includer_finish(&includes);
    take_result(result, asked, ours);
    scl_stage found = scl_result_stage(ours);
    if (result->status != SHADERC_SUCCESS && *includes.fault)
        fprintf(result->writer, "%s: note: %s\n", asked->name, includes.fault);
    if (result->status == SHADERC_SUCCESS && !is_default && found != SCL_STAGE_UNKNOWN &&
        found != stage)
        fail(result, asked, SHADERC_NO_STAGE,
             "it is given as a %s shader, but its pragma makes it a %s shader",
             scl_stage_name(stage), scl_stage_name(found));
    scl_result_free(ours);
}

static void compile_glsl(shaderc_result *result, const request *asked)
{
    const char *refusal = shaderc_refusal(asked->options);
    if (refusal) {
        fail(result, asked, SHADERC_COMPILE_ERROR, "%s", refusal);
        return;
    }
    const prelude *top = &asked->options->prelude;
    size_t size = asked->size;
    char *changed = prelude_is_empty(top) ? NULL : prelude_apply(top, asked->text, &size);
    scl_options *options = shaderc_translate_options(asked->options);
    if (!options || (!changed && !prelude_is_empty(top)) ||
        (asked->product == WANT_PREPROCESSED && scl_options_parse(options, "-E")))
        fail(result, asked, SHADERC_BAD_CONFIGURATION,
             "a macro has no name, a binding base is too large, or memory ran out");
    else
        translate(result, asked, options, changed ? changed : asked->text, size);
    scl_options_free(options);
    free(changed);
}

static void assemble(shaderc_result *result, const request *asked)
{
    char fault[TOOL_FAULT_BYTES] = "out of memory";
    int minor = shaderc_spirv_minor(asked->options);
    result->product = blob_copy(asked->text, asked->size);
    if (!result->product.bytes ||
        !tool_assemble(minor < 0 ? 0 : (uint32_t)minor, &result->product, fault))
        fail(result, asked, SHADERC_BAD_ASSEMBLY, "%s", fault);
}

/* A program that compiles as it runs hands the module to a driver, which optimises for speed
 * anyway, so SPIRV-Tools would only cost it time. The module is good without that, so nothing is
 * lost if it fails. */
static void run_tools(shaderc_result *result, const request *asked)
{
    char fault[TOOL_FAULT_BYTES];
    if (asked->options->shrinks)
        tool_run(COMPANION_OPTIMIZE_SIZE, &result->product, fault);
    if (asked->product == WANT_ASSEMBLY &&
        !tool_run(COMPANION_DISASSEMBLE, &result->product, fault))
        fail(result, asked, SHADERC_INTERNAL_ERROR, "%s", fault);
}

static shaderc_result *serve(request asked)
{
    static const shaderc_options defaults;
    shaderc_result *result = calloc(1, sizeof *result);
    if (result)
        result->writer = open_memstream(&result->messages.bytes, &result->messages.size);
    if (!result || !result->writer) {
        free(result);
        return NULL;
    }
    asked.options = asked.options ? asked.options : &defaults;
    asked.name = asked.name ? asked.name : "shader";
    if (!asked.text)
        fail(result, &asked, SHADERC_COMPILE_ERROR, "there is no source text");
    else if (asked.kind == KIND_SPIRV_ASSEMBLY)
        assemble(result, &asked);
    else
        compile_glsl(result, &asked);
    if (result->status == SHADERC_SUCCESS && asked.kind != KIND_SPIRV_ASSEMBLY &&
        asked.product != WANT_PREPROCESSED)
        run_tools(result, &asked);
    if (result->status != SHADERC_SUCCESS)
        result->product.size = 0;
    fclose(result->writer);
    return result;
}

/* The entry point of GLSL is main, whatever the call says. */
SHADERC_COMPILE(spv)
{
    return serve((request){text, size, kind, name, options, WANT_SPIRV});
}

SHADERC_COMPILE(spv_assembly)
{
    return serve((request){text, size, kind, name, options, WANT_ASSEMBLY});
}

SHADERC_COMPILE(preprocessed_text)
{
    return serve((request){text, size, kind, name, options, WANT_PREPROCESSED});
}

shaderc_result *shaderc_assemble_into_spv(shaderc_compiler *compiler, const char *text, size_t size,
                                          const shaderc_options *options)
{
    return serve((request){text, size, KIND_SPIRV_ASSEMBLY, "assembly", options, WANT_SPIRV});
}

void shaderc_result_release(shaderc_result *result)
{
    if (!result)
        return;
    free(result->product.bytes);
    free(result->messages.bytes);
    free(result);
}

size_t shaderc_result_get_length(const shaderc_result *result)
{
    return result ? result->product.size : 0;
}

size_t shaderc_result_get_num_warnings(const shaderc_result *result)
{
    return result ? result->warning_count : 0;
}

size_t shaderc_result_get_num_errors(const shaderc_result *result)
{
    return result ? result->error_count : 0;
}

int shaderc_result_get_compilation_status(const shaderc_result *result)
{
    return result ? result->status : SHADERC_NO_RESULT;
}

const char *shaderc_result_get_bytes(const shaderc_result *result)
{
    return result && result->product.size ? result->product.bytes : "";
}

const char *shaderc_result_get_error_message(const shaderc_result *result)
{
    return result && result->messages.bytes ? result->messages.bytes : "";
}
/* NOLINTEND(misc-unused-parameters) */
