/* glslang's command line. */
#include "cli/output.h"
#include "standins.h"

#include <string.h>

static void set_target(reader *r, UNUSED const flag *row, const char *target)
{
    if (strncmp(target, "spirv", strlen("spirv")) == 0) {
        r->spirv_target = reader_print(r, "spv%s", target + strlen("spirv"));
    } else {
        r->target = target;
        r->wants_spirv = true;
    }
}

static void set_client(reader *r, UNUSED const flag *row, const char *client)
{
    r->wants_spirv = true;
    if (strcmp(client, "vulkan100") != 0)
        reader_fail(r, "--client %.200s is not supported: " NO_OPENGL, client);
}

static void add_preamble(reader *r, UNUSED const flag *row, const char *text)
{
    const char **lines = &r->line->prelude.lines;
    *lines = *lines ? reader_print(r, "%s\n%s", *lines, text) : text;
}

static void set_source_entry_point(reader *r, UNUSED const flag *row, const char *name)
{
    r->renames_entry_point = true;
    if (strcmp(name, "main") != 0)
        reader_fail(r, "the entry point in GLSL must be main, not '%.200s'", name);
}

static void set_numbers(reader *r, UNUSED const flag *row, UNUSED const char *argument)
{
    r->line->format = FORMAT_NUMBERS;
}

static bool number_follows(const reader *r)
{
    return r->words < r->end && is_number(*r->words);
}

/* [STAGE] BASE, or [STAGE] followed by pairs of a base and a set. */
static void shift_bindings(reader *r, const flag *row, UNUSED const char *argument)
{
    const char *stage = number_follows(r) ? "all" : reader_take(r, row);
    do {
        const char *base = reader_take(r, row);
        const char *set = number_follows(r) ? reader_take(r, row) : "all";
        if (row->text)
            READER_PASS(r, "--binding-base", row->text, stage, set, base);
    } while (number_follows(r));
}

#define SHIFT(name, brief, kind, help)                                                      \
    {{"--shift-" name "-binding", "[STAGE] BASE [SET]...", help}, shift_bindings, kind, 0}, \
        {{"--shift-" name "-bindings", "[STAGE] BASE", NULL}, shift_bindings, kind, 0},     \
    {                                                                                       \
        {brief, "[STAGE] BASE", NULL}, shift_bindings, kind, 0                              \
    }
#define NO_NOTICE(spelling)                           \
    {                                                 \
        {spelling, "", NULL}, take_no_notice, NULL, 0 \
    }
#define REFUSED(spelling, why)               \
    {                                        \
        {spelling, "", NULL}, refuse, why, 0 \
    }

/* clang-format off */
static const flag flags[] = {
    {{"-V", "", "Write SPIR-V for Vulkan, as STAGE.spv. Without it, the files are checked as OpenGL's GLSL."}, note, NULL, OF_READER(wants_spirv)},
    {{"-V100", "", NULL}, note, NULL, OF_READER(wants_spirv)},
    {{"--client", "CLIENT", NULL}, set_client, NULL, 0},
    {{"--target-env", "ENV", "Target vulkan1.0 to vulkan1.4, which implies -V, or spirv1.0 to spirv1.6."}, set_target, NULL, 0},
    {{"-o", "FILE", "Write to FILE."}, set_text, NULL, OF_COMMAND(output)},
    {{"-x", "", "Write the words as numbers with commas."}, set_numbers, NULL, 0},
    {{"--vn", "NAME", "Write a C header, with a uint32_t array of that name."}, set_text, NULL, OF_COMMAND(array_name)},
    {{"--variable-name", "NAME", NULL}, set_text, NULL, OF_COMMAND(array_name)},
    {{"--depfile", "FILE", "Also write the included files as a make rule."}, set_text, NULL, OF_COMMAND(dependency_file)},
    {{"-S", "STAGE", "Give the stage, instead of the file's extension."}, force_stage, NULL, 0},
    {{"--stdin", "", "Read standard input; it needs -S."}, note, NULL, OF_READER(reads_standard_input)},
    {{"-E", "", "Preprocess, and write the text."}, set_product, "-E", PRODUCT_TEXT},
    {{"-l", "", "Link the files, as -V does."}, set_linking, NULL, LINK_AS_NEEDED},
    {{"--validate-io", "", "Hold each stage's inputs against the outputs before it."}, set_linking, NULL, LINK_ALWAYS},
    {{"-D", "", NULL}, refuse, NO_HLSL, 0},
    {{"-D", "NAME[=VALUE]", "Define a macro; write the name right after -D."}, define_macro, NULL, 0},
    {{"--D", "NAME[=VALUE]", NULL}, define_macro, NULL, 0},
    {{"--define-macro", "NAME[=VALUE]", NULL}, define_macro, NULL, 0},
    {{"-U", "NAME", "Undefine a macro."}, pass_on, NULL, 0},
    {{"--U", "NAME", NULL}, pass_on, "-U", 0},
    {{"--undef-macro", "NAME", NULL}, pass_on, "-U", 0},
    {{"-I", "FOLDER", "Look for included files there."}, pass_on, NULL, 0},
    {{"-P", "TEXT", "Put the text right after the #version."}, add_preamble, NULL, 0},
    {{"--P", "TEXT", NULL}, add_preamble, NULL, 0},
    {{"--preamble-text", "TEXT", NULL}, add_preamble, NULL, 0},
    {{"--glsl-version", "VERSION", "Replace the shader's #version."}, force_version, NULL, 0},
    {{"-d", "", "Take a shader with no #version as 110, not as 100."}, pass_on, "-std=110", 0},
    {{"-e", "NAME", "With --sep main, name the entry point of the SPIR-V."}, note_text, NULL, OF_READER(entry_point)},
    {{"--entry-point", "NAME", NULL}, note_text, NULL, OF_READER(entry_point)},
    {{"--sep", "NAME", NULL}, set_source_entry_point, NULL, 0},
    {{"--source-entrypoint", "NAME", NULL}, set_source_entry_point, NULL, 0},
    {{"-g", "", "Add local names, the source text and line numbers."}, pass_on, NULL, 0},
    {{"-gV", "", NULL}, pass_on, "--source-debug-info", 0},
    {{"-gVS", "", "Add NonSemantic.Shader.DebugInfo.100, for source-level debuggers."}, pass_on, "--source-debug-info", 0},
    {{"-g0", "", "Leave out all names."}, turn_on, NULL, OF_COMMAND(strips_names)},
    {{"-O", "", "Add SPIRV-Tools' optimiser."}, set_optimizer, NULL, OPTIMIZER_SPEED},
    {{"-Os", "", "The same, set for size."}, set_optimizer, NULL, OPTIMIZER_SIZE},
    {{"-Od", "", "Turn off our own optional passes."}, set_optimizer, "-O0", OPTIMIZER_NONE},
    {{"-R", "", "Accept loose uniforms, and choose the bindings that are missing."}, pass_on, "-fauto-bind-uniforms", 0},
    {{"--amb", "", "Choose the bindings that are missing."}, pass_on, "-fauto-bind-uniforms", 0},
    {{"--auto-map-binding", "", NULL}, pass_on, "-fauto-bind-uniforms", 0},
    {{"--auto-map-bindings", "", NULL}, pass_on, "-fauto-bind-uniforms", 0},
    {{"--aml", "", "Choose the locations that are missing."}, pass_on, "-fauto-map-locations", 0},
    {{"--auto-map-locations", "", NULL}, pass_on, "-fauto-map-locations", 0},
    {{"--auto-sampled-textures", "", "Make each texture a combined image sampler, and drop the samplers."}, pass_on, "-fauto-combined-image-sampler", 0},
    SHIFT("ubo", "--sub", "ubo", "Add BASE to the bindings of uniform blocks. There are also ssbo, texture, sampler, combined-sampler, image and as."),
    SHIFT("cbuffer", "--scb", "ubo", NULL),
    SHIFT("ssbo", "--sbb", "ssbo", NULL),
    SHIFT("texture", "--stb", "texture", NULL),
    SHIFT("sampler", "--ssb", "sampler", NULL),
    SHIFT("combined-sampler", "--scsb", "combined", NULL),
    SHIFT("image", "--sib", "image", NULL),
    SHIFT("as", "--sab", "acceleration", NULL),
    SHIFT("uav", "--suavb", NULL, NULL), /* only HLSL has those */
    {{"--invert-y", "", "Negate the y of the position."}, pass_on, "-fvk-invert-y", 0},
    {{"--iy", "", NULL}, pass_on, "-fvk-invert-y", 0},
    {{"--nan-clamp", "", "Make min, max and clamp pass over a NaN."}, pass_on, "-fnan-clamp", 0},
    {{"--discard-is-terminate", "", "Never make a helper invocation of one that is discarded."}, pass_on, "--no-feature=shaderDemoteToHelperInvocation", 0},
    {{"--spirv-val", "", "Check the result with SPIRV-Tools."}, turn_on, NULL, OF_COMMAND(validates)},
    {{"--spirv-dis", "", "Also print its assembly."}, turn_on, NULL, OF_COMMAND(prints_assembly)},
    {{"-w", "", "Give no warnings."}, pass_on, NULL, 0},
    {{"--suppress-warnings", "", NULL}, pass_on, "-w", 0},
    {{"-s", "", "Print no diagnostics."}, turn_on, NULL, OF_COMMAND(is_silent)},
    {{"--quiet", "", "Do not print the files' names."}, note, NULL, OF_READER(is_quiet)},
    {{"--help", "", "Print this."}, set_product, NULL, PRODUCT_HELP},
    {{"-h", "", NULL}, set_product, NULL, PRODUCT_HELP},
    {{"--version", "", "Print the version."}, set_product, NULL, PRODUCT_VERSION},
    {{"-v", "", NULL}, set_product, NULL, PRODUCT_VERSION},

    /* These change only glslang's messages, its way of working, or HLSL */
    NO_NOTICE("-C"), NO_NOTICE("-t"), NO_NOTICE("-r"), NO_NOTICE("--relaxed-errors"),
    NO_NOTICE("--enhanced-msgs"), NO_NOTICE("--error-column"), NO_NOTICE("--absolute-path"),
    NO_NOTICE("--relax-set-binding-limits"), NO_NOTICE("-fhlsl_functionality1"),
    NO_NOTICE("--hlsl-enable-16bit-types"), NO_NOTICE("--hlsl-iomap"),

    REFUSED("-G", NO_OPENGL), REFUSED("-G100", NO_OPENGL), REFUSED("--hlsl-offsets", NO_HLSL_OFFSETS),
    REFUSED("-H", "use --spirv-dis"), REFUSED("-q", "use shaderc-lite --reflect"),
    REFUSED("-i", NO_SUCH_THING), REFUSED("-c", NO_SUCH_THING), REFUSED("--no-link", NO_SUCH_THING),
    REFUSED("--keep-uncalled", NO_SUCH_THING), REFUSED("--ku", NO_SUCH_THING),
    REFUSED("--resource-set-binding", NO_SUCH_THING), REFUSED("--rsb", NO_SUCH_THING),
    REFUSED("--set-default-uniform-block", NO_SUCH_THING), REFUSED("--sdub", NO_SUCH_THING),
    REFUSED("--no-storage-format", NO_SUCH_THING), REFUSED("--nsf", NO_SUCH_THING),
    {.apply = NULL},
};
/* clang-format on */

static void add_input(reader *r, const char *path)
{
    if (strcmp(extension_of(path), "conf") == 0)
        read_limits_file(r, path, true);
    else if (strcmp(extension_of(path), "hlsl") == 0)
        reader_fail(r, "'%s' is not supported: " NO_HLSL, path);
    else
        r->line->inputs[r->line->input_count++] = (input){.path = path};
}

/* From "water.frag" or "water.frag.glsl". */
static scl_stage stage_of_file(const char *path)
{
    const char *end = extension_of(path);
    if (strcmp(end, "glsl") != 0)
        return stage_named(end, strlen(end));
    const char *dot = memrchr(path, '.', (size_t)(end - 1 - path));
    return dot ? stage_named(dot + 1, (size_t)(end - 2 - dot)) : SCL_STAGE_UNKNOWN;
}

static void settle_inputs(reader *r)
{
    command *line = r->line;
    if (r->reads_standard_input && line->input_count == 0)
        add_input(r, "-");
    if (line->input_count == 0)
        reader_fail(r, "no input file (see --help)");
    uint32_t stages = 0;
    for (input *each = line->inputs; each < line->inputs + line->input_count; each++) {
        each->stage = r->stage != SCL_STAGE_UNKNOWN ? r->stage : stage_of_file(each->path);
        if (each->stage == SCL_STAGE_UNKNOWN)
            reader_fail(r, "the name '%s' gives no stage; use -S", each->path);
        if (stages & 1U << (each->stage + 1) && (r->wants_spirv || line->linking))
            line->linking = LINK_ALWAYS;
        stages |= 1U << (each->stage + 1);
    }
}

static void settle(reader *r)
{
    command *line = r->line;
    settle_inputs(r);
    settle_stand_in(r);
    bool preprocesses = line->product == PRODUCT_TEXT;
    if (!r->wants_spirv && (line->output || r->spirv_target))
        reader_fail(r, "to write SPIR-V, give -V or a Vulkan target");
    if (line->dependency_file && line->input_count > 1)
        reader_fail(r, "--depfile takes one input file");
    if (!r->wants_spirv)
        READER_PASS(r, "--dialect=opengl", "-fauto-bind-uniforms", "-fauto-map-locations");
    if (!r->wants_spirv && !preprocesses) {
        READER_PASS(r, "-fsyntax-only");
        line->product = PRODUCT_NOTHING;
    }
    if (line->linking == LINK_AS_NEEDED && !r->wants_spirv)
        line->linking = LINK_ALWAYS;
    if (line->linking == LINK_NEVER && r->wants_spirv)
        line->linking = LINK_AS_NEEDED;
    if (r->renames_entry_point)
        line->entry_point = r->entry_point;
    line->writes_dependencies = line->dependency_file != NULL;
    line->announces_input = !r->is_quiet && !line->is_silent && !preprocesses &&
                            (r->wants_spirv || line->input_count > 1);
}

static char *name_output(const command *line, const input *from, UNUSED bool after_input)
{
    const char *name = scl_stage_extension(from->stage);
    return output_name(line, name, strlen(name));
}

const command_syntax glslang_syntax = {
    .usage = "Usage: glslang [FLAG]... FILE...\n"
             "Compiles GLSL to SPIR-V with shaderc-lite, in glslang's place.\n",
    /* Builds read the version from between the second and the third colon. */
    .version = "Glslang Version: 11:16.0.0\nStood in for by: ",
    .tables = {flags},
    .first_flags = STRICT_FLAGS " -std=100",
    .keeps_quiet = true,
    .faulty_shader_status = 2,
    .faulty_command_status = 1,
    .add_input = add_input,
    .settle = settle,
    .name_output = name_output,
};
