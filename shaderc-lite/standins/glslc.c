/* glslc's command line. */
#include "cli/output.h"
#include "standins.h"

#include <stdlib.h>
#include <string.h>

static void set_limits(reader *r, UNUSED const flag *row, const char *text)
{
    read_limits(r, text, false);
}

static void set_limits_from(reader *r, UNUSED const flag *row, const char *path)
{
    read_limits_file(r, path, false);
}

/* clang-format off */
static const flag own_flags[] = {
    {{"-E", "", "Preprocess, and write the text."}, set_product, "-E", PRODUCT_TEXT},
    {{"-O", "", "Add SPIRV-Tools' optimiser; -Os sets it for size, and -O0 turns off our own passes."}, set_optimizer, NULL, OPTIMIZER_SPEED},
    {{"-D", "NAME[=VALUE]", "Define a macro."}, define_macro, NULL, 0},
    {{"-I", "FOLDER", "Look for included files there."}, pass_on, NULL, 0},
    {{"-g", "", "Add local names, the source text and line numbers."}, pass_on, NULL, 0},
    {{"-w", "", "Give no warnings."}, pass_on, NULL, 0},
    {{"-Werror", "", "Make warnings errors."}, pass_on, NULL, 0},
    {{"-std=", "VERSION", "Replace the shader's #version, by such as 450core or 310es."}, force_version, NULL, 0},
    {{"-fshader-stage=", "STAGE", "Give the stage of the files that follow."}, force_stage, NULL, 0},
    {{"--target-env=", "ENV", "Target vulkan1.0 to vulkan1.4."}, note_text, NULL, OF_READER(target)},
    {{"--target-spv=", "VERSION", "Target spv1.0 to spv1.6."}, note_text, NULL, OF_READER(spirv_target)},
    {{"-fauto-bind-uniforms", "", "Choose the bindings that are missing."}, pass_on, NULL, 0},
    {{"-fauto-map-locations", "", "Choose the locations that are missing."}, pass_on, NULL, 0},
    {{"-fauto-combined-image-sampler", "", "Make each texture a combined image sampler, and drop the samplers."}, pass_on, NULL, 0},
    {{"-fnan-clamp", "", "Make min, max and clamp pass over a NaN."}, pass_on, NULL, 0},
    {{"-flimit=", "SETTINGS", "Give gl_Max constants their values, as in 'MaxDrawBuffers 4'."}, set_limits, NULL, 0},
    {{"-flimit-file", "FILE", "The same, from a file."}, set_limits_from, NULL, 0},

    /* glslc applies these to HLSL alone */
    {{"-fentry-point=", "NAME", "Accepted. As with glslc, the entry point of GLSL stays main."}, take_no_notice, NULL, 0},
    {{"-fhlsl-16bit-types", "", NULL}, take_no_notice, NULL, 0},
    {{"-fhlsl-iomap", "", NULL}, take_no_notice, NULL, 0},
    {{"-fhlsl-functionality1", "", NULL}, take_no_notice, NULL, 0},
    {{"-fhlsl_functionality1", "", NULL}, take_no_notice, NULL, 0},

    {{"-fhlsl-offsets", "", NULL}, refuse, NO_HLSL_OFFSETS, 0},
    {{"-fresource-set-binding", "", NULL}, refuse, NO_HLSL, 0},
    {{"--show-limits", "", NULL}, refuse, NO_SUCH_THING, 0},
    {.apply = NULL},
};
/* clang-format on */

static void add_input(reader *r, const char *path)
{
    bool is_known = r->is_glsl || r->stage != SCL_STAGE_UNKNOWN;
    if (strcmp(extension_of(path), "hlsl") == 0 && !r->is_glsl)
        reader_fail(r, "'%s' is not supported: " NO_HLSL, path);
    r->line->inputs[r->line->input_count++] =
        (input){path, r->stage, !is_known && strcmp(extension_of(path), "spvasm") == 0};
}

/* A name loses its extension, unless that is a stage's. */
static char *name_output(const command *line, const input *from, bool after_input)
{
    const char *name = after_input ? basename(from->path) : "a";
    const char *extension = extension_of(name);
    scl_stage stage = stage_named(extension, strlen(extension));
    bool keeps = !*extension ||
                 (stage != SCL_STAGE_UNKNOWN && strcmp(extension, scl_stage_extension(stage)) == 0);
    return output_name(line, name, keeps ? strlen(name) : (size_t)(extension - 1 - name));
}

/* The rule for a.spv is named as if -c were given. */
static void name_rule(reader *r)
{
    command *line = r->line;
    char *name = name_output(line, &line->inputs[0], true);
    if (!name) {
        reader_fail(r, "out of memory");
        return;
    }
    if (!line->dependency_target)
        line->dependency_target = reader_print(r, "%s", name);
    if (!line->dependency_file)
        line->dependency_file = reader_print(r, "%s.d", name);
    free(name);
}

static void settle(reader *r)
{
    command *line = r->line;
    bool is_single =
        !line->names_after_input && !r->wants_assembly && line->product == PRODUCT_SPIRV;
    if (is_single && line->input_count > 1)
        reader_fail(r, "several files cannot be linked into one; compile each by itself with -c");
    if ((line->dependency_file || line->dependency_target) && !line->writes_dependencies &&
        line->product != PRODUCT_RULE)
        reader_fail(r, "-MF and -MT need -M or -MD");
    settle_shared_flags(r);
    settle_stand_in(r);
    for (size_t i = 0; i < line->input_count; i++)
        if (line->inputs[i].is_spirv_assembly && line->product != PRODUCT_SPIRV)
            reader_fail(r, "'%s' can only be assembled", line->inputs[i].path);
    if (!line->fault && is_single && line->writes_dependencies && !line->output)
        name_rule(r);
}

const command_syntax glslc_syntax = {
    .usage = "Usage: glslc [FLAG]... FILE...\n"
             "Compiles GLSL to SPIR-V with shaderc-lite, in glslc's place. The file - is standard "
             "input.\n",
    .version = "shaderc v2026.3, as stood in for by ",
    .tables = {own_flags, shared_flags},
    .first_flags = STRICT_FLAGS,
    .keeps_quiet = true,
    .faulty_shader_status = 1,
    .faulty_command_status = 1,
    .add_input = add_input,
    .settle = settle,
    .name_output = name_output,
};
