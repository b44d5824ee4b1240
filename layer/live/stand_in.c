/* Writes the GLSL that paints a shader's fragments, or makes the shader do nothing. */
#include "stand_in.h"

#include <stdio.h>
#include <stdlib.h>

static void print_type(FILE *out, number_kind kind, uint32_t bits, uint32_t count)
{
    static const char scalars[][8] = {[NUMBER_FLOAT] = "float", "int", "uint"};
    if (count == 1)
        fprintf(out, "%s%u_t", scalars[kind], bits);
    else
        fprintf(out, "%c%uvec%u", scalars[kind][0], bits, count);
}

/* Declares each of the original's outputs, and writes the value to it. */
static void print_outputs(FILE *out, varyings outputs, const char *start, const char *integers,
                          const char *floats)
{
    fputs("#extension GL_EXT_shader_explicit_arithmetic_types : require\n", out);
    for (int is_body = 0; is_body < 2; is_body++) {
        for (uint32_t i = 0; i < outputs.count; i++) {
            const varying *row = &outputs.rows[i];
            uint32_t count = row->bits == 64 ? row->width / 2U : row->width;
            if (is_body)
                fprintf(out, "o%u = ", i);
            else
                fprintf(out, "layout(location = %u, component = %u%s) out ", row->location,
                        row->component, row->second_source ? ", index = 1" : "");
            print_type(out, row->kind, row->bits, count);
            if (!is_body)
                fprintf(out, " o%u;\n", i);
            else if (row->second_source)
                fputs("(1);\n", out);
            else
                fprintf(out, "((%s).%.*s);\n", row->kind == NUMBER_FLOAT ? floats : integers,
                        (int)count, &"xyzw"[row->component]);
        }
        fputs(is_body ? "}\n" : start, out);
    }
}

static void print_paint(FILE *out, const shader_interface *original, uint32_t color)
{
    char integers[48];
    char floats[64];
    snprintf(integers, sizeof integers, "vec4(%u, %u, %u, 255)", color >> 16, color >> 8 & 0xff,
             color & 0xff);
    snprintf(floats, sizeof floats, "%s / 255.0", integers);
    print_outputs(out, original->outputs, "void main() {\n", integers, floats);
}

/* The stage's flags may ask for whole subgroups, which the original's size is known to give. */
static void print_idle(FILE *out, const shader_interface *original)
{
    static const uint32_t single[] = {1, 1, 1};
    const uint32_t *size = original ? original->workgroup_size : single;
    if (!size[0] || !size[1] || !size[2])
        size = single;
    fprintf(out,
            "layout(local_size_x = %u, local_size_y = %u, local_size_z = %u) in;\nvoid main() {}\n",
            size[0], size[1], size[2]);
}

/* Every vertex goes to one place outside the view, with zeros for the later stages to read. */
static bool print_body(FILE *out, const override *wanted, scl_stage stage,
                       const shader_interface *original)
{
    bool paints = wanted->form == OVERRIDE_PAINT;
    if (paints && stage == SCL_STAGE_FRAGMENT && original)
        print_paint(out, original, wanted->color);
    else if (!paints && stage == SCL_STAGE_FRAGMENT)
        fputs("void main() { discard; }\n", out);
    else if (!paints && stage == SCL_STAGE_COMPUTE)
        print_idle(out, original);
    else if (!paints && stage == SCL_STAGE_VERTEX && original)
        print_outputs(out, original->outputs,
                      "void main() {\ngl_Position = vec4(4, 4, 4, 1);\ngl_PointSize = 1.0;\n",
                      "vec4(0)", "vec4(0)");
    else
        return false;
    return true;
}

const shader *stand_in_for(const override *wanted, scl_stage stage,
                           const shader_interface *original, const suspect *about)
{
    pool *scratch = about->found->memory;
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    bool suits =
        out && fputs("#version 450\n", out) >= 0 && print_body(out, wanted, stage, original);
    const char *copy = out && fclose(out) == 0 ? pool_copy(scratch, text, size) : NULL;
    free(text);
    shader *made = copy ? shader_describe(scratch, copy, size) : NULL;
    if (!made) {
        scratch->ran_out = true;
        return NULL;
    }
    made->name = wanted->name;
    bool paints = wanted->form == OVERRIDE_PAINT;
    if (!suits)
        FOUND_ERROR(about, DIAG_OVERRIDE_INVALID, 0, "only a %s can be %s, and this is a %s shader",
                    paints ? "sound fragment shader" : "fragment, compute or sound vertex shader",
                    paints ? "painted" : "skipped", scl_stage_name(stage));
    return suits ? made : NULL;
}
