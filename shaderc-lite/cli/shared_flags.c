/* glslc's flags that shaderc-lite has too. */
#include "syntax.h"

#include <string.h>

static void set_format(reader *r, UNUSED const flag *row, const char *name)
{
    static const char names[][4] = {
        [FORMAT_BINARY] = "bin", [FORMAT_NUMBERS] = "num", [FORMAT_INITIALIZER] = "c"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcmp(name, names[i]) == 0) {
            r->line->format = (word_format)i;
            return;
        }
    }
    reader_fail(r, "-mfmt= takes bin, num or c, not '%.200s'", name);
}

static void set_language(reader *r, UNUSED const flag *row, const char *language)
{
    r->is_glsl = true;
    if (strcmp(language, "glsl") != 0)
        reader_fail(r, "-x takes only glsl, not '%.200s'; HLSL must be compiled to DXBC first",
                    language);
}

static void set_binding_base(reader *r, const flag *row, UNUSED const char *argument)
{
    const char *word = reader_take(r, row);
    const char *stage = is_number(word) ? "all" : word;
    const char *base = is_number(word) ? word : reader_take(r, row);
    if (row->text)
        READER_PASS(r, "--binding-base", row->text, stage, "all", base);
}

/* clang-format off */
const flag shared_flags[] = {
    {{"-o", "FILE", "Write to FILE, or to standard output for -. With several inputs it names a folder."}, set_text, NULL, OF_COMMAND(output)},
    {{"-c", "", "Name the output after the input, as NAME.spv, instead of a.spv."}, turn_on, NULL, OF_COMMAND(names_after_input)},
    {{"-S", "", "Write SPIR-V assembly, as NAME.spvasm."}, note, NULL, OF_READER(wants_assembly)},
    {{"-mfmt=", "bin|num|c", "Write SPIR-V as binary, as numbers with commas, or as those in braces."}, set_format, NULL, 0},
    {{"-M", "", "Write only the included files, as a make rule."}, set_product, "-E", PRODUCT_RULE},
    {{"-MM", "", "The same."}, set_product, "-E", PRODUCT_RULE},
    {{"-MD", "", "Also write that rule, in OUTPUT.d."}, turn_on, NULL, OF_COMMAND(writes_dependencies)},
    {{"-MF", "FILE", "Name the dependency file."}, set_text, NULL, OF_COMMAND(dependency_file)},
    {{"-MT", "TARGET", "Name the target in the dependency file."}, set_text, NULL, OF_COMMAND(dependency_target)},
    {{"-x", "glsl", "Say that the inputs are GLSL."}, set_language, NULL, 0},
    {{"-finvert-y", "", "Negate the y of the position."}, pass_on, "-fvk-invert-y", 0},
    {{"-fpreserve-bindings", "", "Keep the resources that are not used, as is always done."}, take_no_notice, NULL, 0},
    {{"-fubo-binding-base", "[STAGE] BASE", "Add BASE to the bindings of uniform blocks."}, set_binding_base, "ubo", 0},
    {{"-fssbo-binding-base", "[STAGE] BASE", "The same for storage blocks."}, set_binding_base, "ssbo", 0},
    {{"-ftexture-binding-base", "[STAGE] BASE", "The same for textures, with a sampler or without."}, set_binding_base, "texture", 0},
    {{"-fsampler-binding-base", "[STAGE] BASE", "The same for lone samplers."}, set_binding_base, "sampler", 0},
    {{"-fimage-binding-base", "[STAGE] BASE", "The same for storage images."}, set_binding_base, "image", 0},
    {{"-fcbuffer-binding-base", "[STAGE] BASE", NULL}, set_binding_base, "ubo", 0},
    {{"-fuav-binding-base", "[STAGE] BASE", NULL}, set_binding_base, NULL, 0}, /* only HLSL has those */
    {{"--help", "", "Print this."}, set_product, NULL, PRODUCT_HELP},
    {{"-h", "", NULL}, set_product, NULL, PRODUCT_HELP},
    {{"--version", "", "Print the version."}, set_product, NULL, PRODUCT_VERSION},
    {{"-E", "", NULL}, set_product, "-E", PRODUCT_TEXT},
    {{"-O0", "", NULL}, set_optimizer, NULL, OPTIMIZER_NONE},
    {{"-O", "", NULL}, set_optimizer, NULL, OPTIMIZER_SPEED},
    {{"-Os", "", NULL}, set_optimizer, NULL, OPTIMIZER_SIZE},
    {.apply = NULL},
};
/* clang-format on */

void settle_shared_flags(reader *r)
{
    command *line = r->line;
    if (r->wants_assembly && line->product == PRODUCT_SPIRV)
        line->product = PRODUCT_SPIRV_ASSEMBLY;
    line->writes_dependencies |= line->dependency_file != NULL;
    line->names_after_input |= line->input_count > 1 || line->product != PRODUCT_SPIRV;
    if (line->product == PRODUCT_RULE) {
        READER_PASS(r, "-E", "-w");
        line->writes_dependencies = false;
        line->output = line->dependency_file ? line->dependency_file : line->output;
    }
    if (line->input_count == 0)
        reader_fail(r, "no input file (see --help)");
    else if (line->input_count > 1 && (line->dependency_file || line->dependency_target))
        reader_fail(r, "-MF and -MT take one input file");
    else if ((line->format || line->array_name) && line->product != PRODUCT_SPIRV)
        reader_fail(r, "only SPIR-V can be written as numbers or as a C array");
}
