/* Writes shaders for the stages that OpenGL has built in and Vulkan has not. */
#include "fixed_stages.h"

#include <string.h>

#include "program.h"
#include "words.h"

/* The GLSL of a control shader that hands the vertex shader's outputs on. */
struct relay {
    const char *declarations;
    const char *copies;
    /* For the evaluation shader, since an output cannot share an input's name. */
    const char *renames;
};

static void relay_output(struct test *test, struct relay *relay, const scl_varying *output)
{
    static const char *const scalars[] = {"bool", "int", "uint", "float"};
    static const char *const vectors[] = {"bvec", "ivec", "uvec", "vec"};
    const scl_type *type = output->type;
    if (output->builtin || type->kind > SCL_TYPE_FLOAT || type->columns > 1)
        return;
    const char *spelling =
        type->rows > 1 ? print(test, "%s%u", vectors[type->kind], type->rows) : scalars[type->kind];
    const char *name = output->name;
    relay->declarations = print(test, "%sin %s %s[];\nout %s %s_relayed[];\n", relay->declarations,
                                spelling, name, spelling, name);
    relay->copies = print(test, "%s    %s_relayed[gl_InvocationID] = %s[gl_InvocationID];\n",
                          relay->copies, name, name);
    relay->renames = print(test, "%s#define %s %s_relayed\n", relay->renames, name, name);
}

static struct relay relay_outputs(struct test *test)
{
    struct relay relay = {"", "", ""};
    const scl_reflection *reflection = reflect_alone(test, SCL_STAGE_VERTEX);
    for (uint32_t i = 0; i < reflection->output_count; i++)
        relay_output(test, &relay, reflection->outputs[i]);
    struct section *source = &test->shaders[SCL_STAGE_TESS_EVALUATION].source;
    const char *version = strstr(source->text, "#version ");
    int start = version ? (int)(version - source->text) + (int)strcspn(version, "\n") : 0;
    source->text =
        print(test, "%.*s\n%s%s", start, source->text, relay.renames, source->text + start);
    return relay;
}

static void add_control_shader(struct test *test)
{
    float levels[6] = {1, 1, 1, 1, 1, 1};
    struct words words;
    uint32_t vertices = 3;
    if (find_command(test, "patch parameter vertices", &words))
        vertices = take_uint(&words);
    if (find_command(test, "draw rect patch", &words) ||
        find_command(test, "draw rect ortho patch", &words) ||
        find_command(test, "draw instanced rect ortho patch", &words))
        vertices = 4;
    if (find_command(test, "patch parameter default level outer", &words))
        take_floats(&words, levels, 4);
    if (find_command(test, "patch parameter default level inner", &words))
        take_floats(&words, levels + 4, 2);
    struct relay relay = relay_outputs(test);
    test->shaders[SCL_STAGE_TESS_CONTROL].source.text =
        print(test,
              "#version 450\n"
              "layout(vertices = %u) out;\n"
              "%s"
              "void main() {\n"
              "%s"
              "    gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;\n"
              "    gl_TessLevelOuter = float[](%f, %f, %f, %f);\n"
              "    gl_TessLevelInner = float[](%f, %f);\n"
              "}\n",
              vertices, relay.declarations, relay.copies, levels[0], levels[1], levels[2],
              levels[3], levels[4], levels[5]);
}

void add_fixed_stages(struct test *test)
{
    if (has_stage(test, SCL_STAGE_COMPUTE))
        return;
    struct shader *vertex = &test->shaders[SCL_STAGE_VERTEX];
    struct words words;
    if (!has_stage(test, SCL_STAGE_VERTEX) && find_command(test, "ortho", &words))
        vertex->source.text = print(test, "#version 110\nvoid main() { gl_Position = ftransform(); "
                                          "gl_TexCoord[0] = gl_MultiTexCoord0; }\n");
    if (!has_stage(test, SCL_STAGE_VERTEX)) {
        vertex->source.text = print(test, "%s", "");
        vertex->is_passthrough = true;
    }
    if (!has_stage(test, SCL_STAGE_FRAGMENT) && strstr(vertex->source.text, "gl_FrontColor"))
        test->shaders[SCL_STAGE_FRAGMENT].source.text =
            print(test, "#version 110\nvoid main() { gl_FragColor = gl_Color; }\n");
    if (has_stage(test, SCL_STAGE_TESS_EVALUATION) && !has_stage(test, SCL_STAGE_TESS_CONTROL))
        add_control_shader(test);
}
