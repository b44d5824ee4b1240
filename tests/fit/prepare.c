/* Makes a case for the player of one shader: NAME.dxbc, and the stages that it needs beside it.
 * Prints its source hash, and the names that DXVK 2 and 3 give it.
 * usage: fit-prepare SHADER NAME */
#include "base/files.h"
#include "runtimes/runtimes.h"
#include "tokens.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum {
    NAME_POSITION = 1,
    NAME_VIEWPORT = 5,
    NAME_QUAD_EDGE = 11,
    NAME_COUNT = 17,
};

static const char *const masks[] = {"",  "x",  "y",  "xy",  "z",  "xz",  "yz",  "xyz",
                                    "w", "xw", "yw", "xyw", "zw", "xzw", "yzw", "xyzw"};
static const char *const domains[] = {"", "domain_isoline", "domain_tri", "domain_quad"};

static const struct {
    const char *column;
    const char *declared[4]; /* by semantic index for a factor */
} system_values[NAME_COUNT] = {
    {"NONE", {NULL}},
    {"POS", {"position"}},
    {"CLIPDST", {"clip_distance"}},
    {"CULLDST", {"cull_distance"}},
    {"RTINDEX", {"rendertarget_array_index"}},
    {"VPINDEX", {"viewport_array_index"}},
    [NAME_QUAD_EDGE] = {"QUADEDGE",
                        {"finalQuadUeq0EdgeTessFactor", "finalQuadVeq0EdgeTessFactor",
                         "finalQuadUeq1EdgeTessFactor", "finalQuadVeq1EdgeTessFactor"}},
    {"QUADINT", {"finalQuadUInsideTessFactor", "finalQuadVInsideTessFactor"}},
    {"TRIEDGE",
     {"finalTriUeq0EdgeTessFactor", "finalTriVeq0EdgeTessFactor", "finalTriWeq0EdgeTessFactor"}},
    {"TRIINT", {"finalTriInsideTessFactor"}},
    {"LINEDET", {"finalLineDetailTessFactor", "finalLineDetailTessFactor"}},
    {"LINEDEN", {"finalLineDensityTessFactor"}},
};

static bool passes(const signature_element *element)
{
    return element->mask && element->system_value < NAME_COUNT &&
           system_values[element->system_value].column;
}

#define FOR_EACH_ELEMENT(element, list)                                              \
    for (uint32_t at = 0; at < (list)->count; at++)                                  \
        for (signature_element element = signature_at(list, at); passes(&(element)); \
             (element).mask = 0)

static void write_signature(FILE *out, const char *title, const signature *list)
{
    static const char *const formats[] = {"float", "uint", "int", "float"};
    fprintf(out, "// %s signature:\n", title);
    FOR_EACH_ELEMENT(element, list)
    fprintf(out, "// %s %u %s %u %s %s %s\n", element.semantic, element.semantic_index,
            masks[element.mask], element.number, system_values[element.system_value].column,
            formats[element.component_type & 3], masks[element.mask]);
}

static const char *declared_name(const signature_element *element)
{
    uint32_t index = element->system_value >= NAME_QUAD_EDGE ? element->semantic_index & 3 : 0;
    return system_values[element->system_value].declared[index];
}

static void declare_outputs(FILE *out, const signature *list, bool has_builtins)
{
    FOR_EACH_ELEMENT(element, list)
    {
        if (has_builtins && declared_name(&element))
            fprintf(out, "dcl_output_siv o%u.%s, %s\n", element.number, masks[element.mask],
                    declared_name(&element));
        else
            fprintf(out, "dcl_output o%u.%s\n", element.number, masks[element.mask]);
    }
}

/* r0.x is where the vertex's data starts. */
static void fill_outputs(FILE *out, const signature *list)
{
    FOR_EACH_ELEMENT(element, list)
    {
        fprintf(out, "mov o%u.%s, ", element.number, masks[element.mask]);
        if (element.system_value >= NAME_QUAD_EDGE)
            fprintf(out, "l(2.5, 2.5, 2.5, 2.5)\n");
        else if (element.system_value >= NAME_VIEWPORT - 1)
            fprintf(out, "l(0, 0, 0, 0)\n");
        else
            fprintf(out, "cb%d[r0.x + %u].xyzw\n", element.component_type != COMPONENT_FLOAT,
                    element.system_value == NAME_POSITION ? SIGNATURE_REGISTERS : element.number);
    }
}

static void declare_buffers(FILE *out)
{
    for (int i = 0; i < 2; i++)
        fprintf(out, "dcl_constantbuffer cb%d[%d], dynamicIndexed\n", i, PARTNER_VECTORS);
}

static void write_vertex_partner(FILE *out, byte_span shader)
{
    signature list = {0};
    if (container_stage(shader) != SCL_STAGE_TESS_EVALUATION)
        list = container_signature(shader, SIGNATURE_INPUT);
    uint32_t position = signature_registers(&list);
    FOR_EACH_ELEMENT(element, &list)
    position = element.system_value == NAME_POSITION ? SIGNATURE_REGISTERS : position;
    fprintf(out, "// Input signature:\n// SV_VertexID 0 x 0 VERTID uint x\n");
    write_signature(out, "Output", &list);
    if (position < SIGNATURE_REGISTERS)
        fprintf(out, "// SV_Position 0 xyzw %u POS float xyzw\n", position);
    fprintf(out, "vs_5_0\ndcl_input_sgv v0.x, vertex_id\ndcl_temps 1\n");
    declare_buffers(out);
    declare_outputs(out, &list, true);
    if (position < SIGNATURE_REGISTERS)
        fprintf(out, "dcl_output_siv o%u.xyzw, position\n", position);
    fprintf(out, "imul null, r0.x, v0.x, l(%d)\n", VECTORS_FOR_A_VERTEX);
    fill_outputs(out, &list);
    if (position < SIGNATURE_REGISTERS)
        fprintf(out, "mov o%u.xyzw, cb0[r0.x + %d].xyzw\n", position, SIGNATURE_REGISTERS);
}

static void write_hull_partner(FILE *out, byte_span shader)
{
    signature points = container_signature(shader, SIGNATURE_INPUT);
    signature patch = container_signature(shader, SIGNATURE_PATCH);
    uint32_t domain = declared(shader, DCL_DOMAIN) & 3;
    write_signature(out, "Patch Constant", &patch);
    write_signature(out, "Output", &points);
    fprintf(out,
            "hs_5_0\nhs_decls\ndcl_input_control_point_count 3\ndcl_output_control_point_count %u\n"
            "dcl_tessellator_domain %s\ndcl_tessellator_partitioning partitioning_fractional_odd\n"
            "dcl_tessellator_output_primitive %s\n",
            declared(shader, DCL_INPUT_CONTROL_POINTS), domains[domain],
            domain == 1 ? "output_line" : "output_triangle_ccw");
    declare_buffers(out);
    fprintf(out, "hs_control_point_phase\ndcl_input vOutputControlPointID\ndcl_temps 1\n");
    declare_outputs(out, &points, false);
    fprintf(out, "imul null, r0.x, vOutputControlPointID, l(%d)\n", VECTORS_FOR_A_VERTEX);
    fill_outputs(out, &points);
    fprintf(out, "ret\nhs_fork_phase\ndcl_temps 1\n");
    declare_outputs(out, &patch, true);
    fprintf(out, "mov r0.x, l(%d)\n", 40 * VECTORS_FOR_A_VERTEX);
    fill_outputs(out, &patch);
}

/* Each input counts with a weight of its own, so that two cannot change places unseen. */
static void add_input(FILE *out, const signature_element *element, const char *name, uint32_t sum,
                      uint32_t weight)
{
    const char *mask = masks[element->mask];
    fprintf(out, "%s r2.%s, %s[%u].xyzw\n",
            element->component_type == COMPONENT_FLOAT ? "mov" : "utof", mask, name,
            element->number);
    fprintf(out, "mad r%u.%s, r2.xyzw, l(%u.0), r%u.xyzw\n", sum, mask, weight + element->number,
            sum);
}

static void write_domain_partner(FILE *out, byte_span shader)
{
    signature points = container_signature(shader, SIGNATURE_OUTPUT);
    signature patch = container_signature(shader, SIGNATURE_PATCH);
    uint32_t count = declared(shader, DCL_OUTPUT_CONTROL_POINTS);
    write_signature(out, "Patch Constant", &patch);
    write_signature(out, "Input", &points);
    fprintf(
        out,
        "// Output signature:\n// POINTS 0 xyzw 0 NONE float xyzw\n// PATCH 0 xyzw 1 NONE float "
        "xyzw\n"
        "// SV_Position 0 xyzw 2 POS float xyzw\n"
        "ds_5_0\ndcl_input_control_point_count %u\ndcl_tessellator_domain %s\ndcl_input "
        "vDomain.xy\n"
        "dcl_output o0.xyzw\ndcl_output o1.xyzw\ndcl_output_siv o2.xyzw, position\ndcl_temps 3\n",
        count, domains[declared(shader, DCL_DOMAIN) & 3]);
    FOR_EACH_ELEMENT(element, &points)
    if (count)
        fprintf(out, "dcl_input vicp[%u][%u].%s\n", count, element.number, masks[element.mask]);
    FOR_EACH_ELEMENT(element, &patch)
    if (!element.system_value)
        fprintf(out, "dcl_input vpc%u.%s\n", element.number, masks[element.mask]);
    fprintf(out, "mov r0.xyzw, l(0, 0, 0, 0)\nmov r1.xyzw, l(0, 0, 0, 0)\n");
    for (uint32_t i = 0; i < count; i++) {
        char name[32];
        snprintf(name, sizeof name, "vicp[%u]", i);
        FOR_EACH_ELEMENT(element, &points)
        add_input(out, &element, name, 0, 1 + 3 * i);
    }
    FOR_EACH_ELEMENT(element, &patch)
    if (!element.system_value)
        add_input(out, &element, "vpc", 1, 1);
    fprintf(out, "mov o0.xyzw, r0.xyzw\nmov o1.xyzw, r1.xyzw\nmov o2.xy, vDomain.xyxx\nmov o2.zw, "
                 "l(0, 0, 0.5, 1.0)\n");
}

static byte_span assemble(pool *memory, const char *text, size_t size, const char *name)
{
    scl_options *options = scl_options_create(NULL);
    scl_options_parse(options, "--assemble");
    scl_result *result = scl_compile(text, size, name, options);
    const char *bytes = scl_result_output(result, &size);
    if (!bytes) {
        fprintf(stderr, "%s\n", scl_result_diagnostic(result, 0)->text);
        exit(1);
    }
    byte_span shader = {pool_copy(memory, bytes, size), size};
    scl_result_free(result);
    scl_options_free(options);
    return shader;
}

static void save(pool *memory, const char *name, const char *suffix, byte_span shader)
{
    if (file_replace(pool_printf(memory, "%s%s.dxbc", name, suffix), shader.bytes, shader.size) !=
        0) {
        perror(name);
        exit(1);
    }
}

static void save_partner(pool *memory, const char *name, const char *suffix, byte_span shader,
                         void (*write)(FILE *, byte_span))
{
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    write(out, shader);
    fprintf(out, "ret\n");
    fclose(out);
    save(memory, name, suffix, assemble(memory, text, size, name));
    free(text);
}

int main(int argc, char **argv)
{
    pool memory = pool_make(NULL, VK_SYSTEM_ALLOCATION_SCOPE_COMMAND);
    size_t size = 0;
    const char *bytes = argc == 3 ? file_read(&memory, argv[1], &size) : NULL;
    if (!bytes) {
        fprintf(stderr, "usage: fit-prepare SHADER NAME\n");
        return 2;
    }
    byte_span shader = container_open(bytes, size);
    if (!shader.size)
        shader = assemble(&memory, bytes, size, argv[1]);
    scl_stage stage = container_stage(shader);
    if (stage != SCL_STAGE_VERTEX && stage != SCL_STAGE_COMPUTE)
        save_partner(&memory, argv[2], ".vs", shader, write_vertex_partner);
    if (stage == SCL_STAGE_TESS_EVALUATION)
        save_partner(&memory, argv[2], ".hs", shader, write_hull_partner);
    if (stage == SCL_STAGE_TESS_CONTROL)
        save_partner(&memory, argv[2], ".ds", shader, write_domain_partner);
    save(&memory, argv[2], "", shader);

    char names[RUNTIME_SOURCE_NAMES][RUNTIME_NAME_BYTES];
    runtime_source_names(shader.bytes, shader.size, names);
    printf("%016llx %s %s\n", (unsigned long long)XXH3_64bits(shader.bytes, shader.size), names[0],
           names[1]);
    pool_release(&memory);
    return 0;
}
