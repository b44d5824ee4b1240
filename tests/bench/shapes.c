/* Generated shaders that each grow in one way. */
#include "bench.h"

#include <stdlib.h>
#include <string.h>

#define GLSL_START                                 \
    "#version 450\nlayout(local_size_x = 1) in;\n" \
    "layout(binding = 0) buffer Data { vec4 v[64]; int k; float f; } data;\n"
#define GLSL_MAIN "void main()\n{\n    vec4 a = data.v[0];\n    int k = data.k;\n"
#define GLSL_END "    data.v[0] = a;\n}\n"

#define DXBC_START                                                          \
    "cs_5_0\ndcl_constantbuffer cb0[4], immediateIndexed\ndcl_uav_raw u0\n" \
    "dcl_thread_group 1, 1, 1\n"
#define DXBC_MAIN "mov r0.xyzw, cb0[0].xyzw\n"
#define DXBC_END "store_raw u0.xyzw, l(0), r0.xyzw\nret\n"

/* The first, third and fifth parts are written once, and the others `count` times. '@' is the
 * number of the repeat, from 1; '`' is one less; '$' is one more than `count`. */
static const struct {
    const char *name;
    const char *parts[5];
} shapes[] = {
    {"GLSL statements",
     {GLSL_START, "", GLSL_MAIN, "    a = a * data.v[@ % 64] + vec4(@.5);\n", GLSL_END}},
    {"GLSL functions",
     {GLSL_START, "vec4 step@(vec4 a) { return a * @.5 + data.v[@ % 64]; }\n", GLSL_MAIN,
      "    a = step@(a);\n", GLSL_END}},
    {"GLSL local variables",
     {GLSL_START GLSL_MAIN "    vec4 local0 = a;\n", "    vec4 local@ = local` * data.v[@ % 64];\n",
      "", "    a += local@;\n", GLSL_END}},
    {"GLSL global variables",
     {GLSL_START, "vec4 global@;\n", GLSL_MAIN, "    global@ = a * @.5;\n    a += global@;\n",
      GLSL_END}},
    {"GLSL arrays",
     {GLSL_START, "", GLSL_MAIN,
      "    float array@[4];\n    array@[k] = a.x;\n    a.x += array@[k ^ @ & 3];\n", GLSL_END}},
    {"GLSL arrays alive together",
     {GLSL_START GLSL_MAIN, "    float array@[4];\n    array@[k] = a.x * @.5;\n", "",
      "    a.x += array@[k ^ @ & 3];\n", GLSL_END}},
    {"GLSL branches",
     {GLSL_START, "", GLSL_MAIN, "    if (a.x < @.5) a *= data.v[@ % 64]; else a.y += 1.0;\n",
      GLSL_END}},
    {"GLSL loops",
     {GLSL_START, "", GLSL_MAIN, "    for (int i = 0; i < k; i++) a += data.v[i] * @.5;\n",
      GLSL_END}},
    {"GLSL structs",
     {GLSL_START, "struct Type@ { vec4 colour; float weight; };\n", GLSL_MAIN,
      "    Type@ value@ = Type@(a, @.5);\n    a = value@.colour * value@.weight;\n", GLSL_END}},
    {"GLSL terms of a sum",
     {GLSL_START, "", GLSL_MAIN "    a = a\n", "        + data.v[@ % 64] * @.5\n", ";\n" GLSL_END}},
    {"GLSL table of constants",
     {GLSL_START "const vec2 table[] = vec2[](\n", "    vec2(0.@, @.25),\n",
      "    vec2(0));\n" GLSL_MAIN "    a.xy = table[k];\n", "", GLSL_END}},
    {"GLSL macros",
     {GLSL_START, "#define STEP@(x) ((x) * @.5 + data.f)\n", GLSL_MAIN,
      "#ifdef STEP@\n    a = STEP@(a);\n#else\n    a = vec4(@); /* never */\n#endif\n", GLSL_END}},
    {"DXBC instructions",
     {DXBC_START "dcl_temps 1\n", "", DXBC_MAIN,
      "mad r0.xyzw, r0.yzwx, cb0[1].xyzw, l(@.5, 1.0, 2.0, 3.0)\n", DXBC_END}},
    {"DXBC registers",
     {DXBC_START "dcl_temps $\n" DXBC_MAIN, "mul r@.xyzw, r`.yzwx, cb0[1].xyzw\n", "",
      "add r0.xyzw, r0.xyzw, r@.xyzw\n", DXBC_END}},
    {"DXBC arrays",
     {DXBC_START "dcl_temps 2\n", "dcl_indexableTemp x`[4], 4\n",
      DXBC_MAIN "mov r1.xyzw, cb0[2].xyzw\n",
      "mov x`[r1.x + 0].xy, r0.xyxx\nadd r0.xy, r0.xyxx, x`[r1.y + 0].xyxx\n", DXBC_END}},
    {"DXBC branches",
     {DXBC_START "dcl_temps $\n" DXBC_MAIN,
      "if_nz r`.x\nmul r@.xyzw, r`.yzwx, cb0[1].xyzw\nelse\nmov r@.xyzw, r0.xyzw\nendif\n", "",
      "add r0.xyzw, r0.xyzw, r@.xyzw\n", DXBC_END}},
    {"DXBC loops",
     {DXBC_START "dcl_temps 1\n", "", DXBC_MAIN,
      "loop\nbreakc_z r0.x\niadd r0.xy, r0.yxxx, l(@, -1, 0, 0)\nendloop\n", DXBC_END}},
};

const char *shape_name(size_t shape)
{
    return shape < COUNT_OF(shapes) ? shapes[shape].name : NULL;
}

static void write_part(FILE *out, const char *part, unsigned number, unsigned count)
{
    for (; *part; part++) {
        if (strchr("@`$", *part))
            fprintf(out, "%u", *part == '@' ? number : *part == '`' ? number - 1 : count + 1);
        else
            fputc(*part, out);
    }
}

static void assemble(shader *made)
{
    scl_options *options = scl_options_create(NULL);
    scl_options_parse(options, "--assemble");
    scl_result *result = scl_compile(made->code, made->size, made->path, options);
    size_t size = 0;
    const char *container = scl_result_output(result, &size);
    if (container)
        made->code = memcpy(reallocate(made->code, size), container, size);
    made->size = container ? size : 0;
    scl_result_free(result);
    scl_options_free(options);
}

shader shape_generate(size_t shape, unsigned count)
{
    bool is_dxbc = shapes[shape].name[0] == 'D';
    shader made = {
        .path = is_dxbc ? "generated.dxbc" : "generated.comp",
        .language = is_dxbc ? SCL_LANGUAGE_DXBC : SCL_LANGUAGE_GLSL,
    };
    FILE *out = open_memstream(&made.code, &made.size);
    if (!out) {
        perror("bench");
        exit(1);
    }
    for (size_t part = 0; part < COUNT_OF(shapes[shape].parts); part++)
        for (unsigned number = 1; number <= (part % 2 ? count : 1); number++)
            write_part(out, shapes[shape].parts[part], number, count);
    fclose(out);
    if (is_dxbc)
        assemble(&made);
    return made;
}
