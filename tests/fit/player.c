/* A Direct3D 11 program that runs each shader of a folder on seeded data, and saves all that it
 * wrote. fit-prepare makes the cases, and the file "cases" lists them. Each gets a NAME.result,
 * unless Direct3D refuses the shader. With " idle" after its name, it is made but not run.
 *
 * A word in the name asks for a state: "+a8" for an A8 render target, "+dual" for dual-source
 * blending, "+msaa" for four samples, "+lines" for lines whatever the geometry shader takes, and
 * "+alone" for a vertex shader that need not match, alone.vs.dxbc.
 *
 * usage: player FOLDER */
#include "count.h"
#include "rig.h"
#include "whole_file.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERTICES = 12,
    PATH_BYTES = 1024,
    STREAM_BYTES = 1 << 15,
    TARGETS = D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT,
};

typedef struct test_case {
    const char *name;
    bool is_idle;
    scl_stage stage;
    byte_span shaders[SCL_STAGE_COMPUTE + 1];
} test_case;

static byte_span load(const char *folder, const char *name, const char *suffix)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s%s.dxbc", folder, name, suffix);
    size_t size;
    const uint8_t *bytes = (const uint8_t *)read_whole_file(path, &size);
    return (byte_span){bytes, size};
}

/* ---- Stages --------------------------------------------------------------------------------- */

#define SET_STAGE(prefix, kind)                                                                   \
    do {                                                                                          \
        ID3D11##kind *made = NULL;                                                                \
        if (FAILED(ID3D11Device_Create##kind(r->device, code.bytes, code.size, bound->linkage,    \
                                             &made)))                                             \
            return false;                                                                         \
        make_instances(r, code, bound);                                                           \
        ID3D11DeviceContext_##prefix##SetShader(r->context, keep(r, made), bound->instances,      \
                                                bound->instance_count);                           \
        ID3D11DeviceContext_##prefix##SetConstantBuffers(r->context, 0, COUNT_OF(bound->buffers), \
                                                         bound->buffers);                         \
        ID3D11DeviceContext_##prefix##SetShaderResources(r->context, 0, COUNT_OF(bound->views),   \
                                                         bound->views);                           \
        ID3D11DeviceContext_##prefix##SetSamplers(r->context, 0, COUNT_OF(bound->samplers),       \
                                                  bound->samplers);                               \
        return true;                                                                              \
    } while (0)

static bool set_stage(rig *r, byte_span code, bindings *bound)
{
    switch (container_stage(code)) {
    case SCL_STAGE_VERTEX:
        SET_STAGE(VS, VertexShader);
    case SCL_STAGE_TESS_CONTROL:
        SET_STAGE(HS, HullShader);
    case SCL_STAGE_TESS_EVALUATION:
        SET_STAGE(DS, DomainShader);
    case SCL_STAGE_GEOMETRY:
        SET_STAGE(GS, GeometryShader);
    case SCL_STAGE_FRAGMENT:
        SET_STAGE(PS, PixelShader);
    default:
        SET_STAGE(CS, ComputeShader);
    }
}

/* The first three vertices cover the target, in perspective. */
static bindings make_partner_bindings(rig *r)
{
    static const float corners[3][4] = {{-1, -1, 0.25F, 1}, {-2, 6, 1, 2}, {4.5F, -1.5F, 1, 1.5F}};
    bindings bound = {0};
    for (int i = 0; i < 2; i++) {
        uint32_t *words = seeded_words(r, i == 1);
        for (size_t j = 0; j < COUNT_OF(corners); j++)
            memcpy(words + 4 * (j * VECTORS_FOR_A_VERTEX + SIGNATURE_REGISTERS), corners[j],
                   sizeof *corners);
        bound.buffers[i] =
            make_buffer(r, D3D11_BIND_CONSTANT_BUFFER, 0, 0, 16 * PARTNER_VECTORS, words);
    }
    return bound;
}

static void feed_vertices(rig *r, byte_span shader)
{
    const UINT stride = 16 * SIGNATURE_REGISTERS;
    signature list = container_signature(shader, SIGNATURE_INPUT);
    D3D11_INPUT_ELEMENT_DESC elements[SIGNATURE_REGISTERS];
    UINT count = 0;
    for (uint32_t i = 0; i < list.count && count < COUNT_OF(elements); i++) {
        signature_element each = signature_at(&list, i);
        if (!each.system_value)
            elements[count++] =
                (D3D11_INPUT_ELEMENT_DESC){.SemanticName = each.semantic,
                                           .SemanticIndex = each.semantic_index,
                                           .Format = format_of(each.component_type, 4),
                                           .InputSlot = each.component_type != COMPONENT_FLOAT,
                                           .AlignedByteOffset = 16 * each.number};
    }
    ID3D11InputLayout *layout = NULL;
    ID3D11Device_CreateInputLayout(r->device, elements, count, shader.bytes, shader.size, &layout);
    ID3D11DeviceContext_IASetInputLayout(r->context, keep(r, layout));
    for (UINT i = 0; i < 2; i++) {
        ID3D11Buffer *buffer =
            make_buffer(r, D3D11_BIND_VERTEX_BUFFER, 0, 0, 4 * DATA_WORDS, seeded_words(r, i));
        ID3D11DeviceContext_IASetVertexBuffers(r->context, i, 1, &buffer, &stride,
                                               (const UINT[]){0});
    }
}

/* Each stream goes whole to a buffer of its own. Only one of the rounds also draws it. */
static bool capture_outputs(rig *r, byte_span shader)
{
    signature list = container_signature(shader, SIGNATURE_OUTPUT);
    D3D11_SO_DECLARATION_ENTRY entries[D3D11_SO_STREAM_COUNT * D3D11_SO_OUTPUT_COMPONENT_COUNT];
    ID3D11Buffer *buffers[D3D11_SO_STREAM_COUNT] = {0};
    for (uint32_t i = 0; i < list.count; i++) {
        signature_element each = signature_at(&list, i);
        BYTE stream = each.stream % D3D11_SO_STREAM_COUNT;
        entries[i] = (D3D11_SO_DECLARATION_ENTRY){
            stream, each.semantic, each.semantic_index, 0, (BYTE)__builtin_popcount(each.mask),
            stream};
        if (!buffers[stream])
            watch(r, buffers[stream] =
                         make_buffer(r, D3D11_BIND_STREAM_OUTPUT, 0, 0, STREAM_BYTES, NULL));
    }
    ID3D11GeometryShader *made = NULL;
    ID3D11Device_CreateGeometryShaderWithStreamOutput(
        r->device, shader.bytes, shader.size, entries, list.count, NULL, 0,
        r->has_integers ? 0 : D3D11_SO_NO_RASTERIZED_STREAM, NULL, &made);
    ID3D11DeviceContext_GSSetShader(r->context, keep(r, made), NULL, 0);
    if (!r->has_integers)
        ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
            r->context, 0, NULL, NULL, 0, D3D11_KEEP_UNORDERED_ACCESS_VIEWS, NULL, NULL);
    ID3D11DeviceContext_SOSetTargets(r->context, COUNT_OF(buffers), buffers,
                                     (const UINT[D3D11_SO_STREAM_COUNT]){0});
    return made != NULL;
}

/* ---- State ---------------------------------------------------------------------------------- */

static D3D11_PRIMITIVE_TOPOLOGY topology_of(const test_case *test)
{
    static const D3D11_PRIMITIVE_TOPOLOGY topologies[8] = {
        D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,          D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,
        D3D11_PRIMITIVE_TOPOLOGY_LINELIST,           D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
        [6] = D3D11_PRIMITIVE_TOPOLOGY_LINELIST_ADJ, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST_ADJ};
    byte_span hull = test->shaders[SCL_STAGE_TESS_CONTROL];
    if (hull.size)
        return (D3D11_PRIMITIVE_TOPOLOGY)(D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST - 1 +
                                          declared(hull, DCL_INPUT_CONTROL_POINTS));
    if (strstr(test->name, "+lines"))
        return D3D11_PRIMITIVE_TOPOLOGY_LINELIST;
    if (test->stage == SCL_STAGE_FRAGMENT)
        return D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST;
    return topologies[declared(test->shaders[SCL_STAGE_GEOMETRY], DCL_INPUT_PRIMITIVE) % 8];
}

static void set_fixed_state(rig *r, const test_case *test)
{
    const D3D11_RASTERIZER_DESC rasterizer = {D3D11_FILL_SOLID, D3D11_CULL_BACK,
                                              .DepthClipEnable = TRUE};
    ID3D11RasterizerState *state = NULL;
    ID3D11Device_CreateRasterizerState(r->device, &rasterizer, &state);
    ID3D11DeviceContext_RSSetState(r->context, keep(r, state));
    ID3D11DeviceContext_RSSetViewports(r->context, 1, &((D3D11_VIEWPORT){0, 0, SIDE, SIDE, 0, 1}));
    ID3D11DeviceContext_IASetPrimitiveTopology(r->context, topology_of(test));
    const D3D11_BLEND_DESC dual_source = {
        .RenderTarget = {{TRUE, D3D11_BLEND_SRC1_COLOR, D3D11_BLEND_ONE, D3D11_BLEND_OP_ADD,
                          D3D11_BLEND_SRC1_ALPHA, D3D11_BLEND_ONE, D3D11_BLEND_OP_ADD, 15}}};
    ID3D11BlendState *blend = NULL;
    if (strstr(test->name, "+dual"))
        ID3D11Device_CreateBlendState(r->device, &dual_source, &blend);
    ID3D11DeviceContext_OMSetBlendState(r->context, keep(r, blend), NULL, UINT32_MAX);
}

/* Returns the first, which is not watched yet if it is multisampled. */
static ID3D11Texture2D *set_targets(rig *r, const test_case *test, const bindings *bound)
{
    UINT samples = strstr(test->name, "+msaa") ? 4 : 1;
    signature list = container_signature(test->shaders[SCL_STAGE_FRAGMENT], SIGNATURE_OUTPUT);
    ID3D11Texture2D *textures[TARGETS] = {0};
    ID3D11RenderTargetView *views[TARGETS] = {0};
    UINT count = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        signature_element each = signature_at(&list, i);
        if (each.number >= (strstr(test->name, "+dual") ? 1 : TARGETS))
            continue;
        DXGI_FORMAT format = strstr(test->name, "+a8")
                                 ? DXGI_FORMAT_A8_UNORM
                                 : format_of(each.component_type, each.mask == 1 ? 1 : 4);
        void *texture = textures[each.number] =
            make_target(r, format, D3D11_BIND_RENDER_TARGET, samples);
        ID3D11Device_CreateRenderTargetView(r->device, texture, NULL, &views[each.number]);
        keep(r, views[each.number]);
        watch(r, samples == 1 ? texture : NULL);
        count = each.number >= count ? each.number + 1 : count;
    }
    void *depth = make_target(r, DXGI_FORMAT_D32_FLOAT, D3D11_BIND_DEPTH_STENCIL, samples);
    ID3D11DepthStencilView *depth_view = NULL;
    ID3D11Device_CreateDepthStencilView(r->device, depth, NULL, &depth_view);
    ID3D11DeviceContext_ClearDepthStencilView(r->context, keep(r, depth_view), D3D11_CLEAR_DEPTH, 1,
                                              0);
    watch(r, samples == 1 ? depth : NULL);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
        r->context, count, views, depth_view, count, (UINT)COUNT_OF(bound->uavs) - count,
        bound->uavs + count, NULL);
    return textures[0];
}

/* ---- Running -------------------------------------------------------------------------------- */

static void draw(rig *r, const test_case *test, const bindings *bound)
{
    bindings partner = make_partner_bindings(r);
    for (scl_stage stage = SCL_STAGE_VERTEX; stage < SCL_STAGE_GEOMETRY; stage++)
        if (stage != test->stage && test->shaders[stage].size)
            set_stage(r, test->shaders[stage], &partner);
    if (test->stage == SCL_STAGE_VERTEX)
        feed_vertices(r, test->shaders[SCL_STAGE_VERTEX]);
    set_fixed_state(r, test);
    void *first_target = set_targets(r, test, bound);
    UINT patch = declared(test->shaders[SCL_STAGE_TESS_CONTROL], DCL_INPUT_CONTROL_POINTS);
    UINT count = test->stage == SCL_STAGE_FRAGMENT ? 3 : patch ? patch : VERTICES;
    /* A vertex shader sees that its ids leave out the first vertex and instance. */
    UINT first = test->stage == SCL_STAGE_VERTEX ? 2 : 0;
    ID3D11DeviceContext_DrawInstanced(r->context, count, 1, first, first);
    scl_stage last =
        test->stage == SCL_STAGE_TESS_CONTROL ? SCL_STAGE_TESS_EVALUATION : test->stage;
    if (last != SCL_STAGE_FRAGMENT && capture_outputs(r, test->shaders[last]))
        ID3D11DeviceContext_DrawInstanced(r->context, count, 1, first, first);
    if (strstr(test->name, "+msaa")) {
        DXGI_FORMAT format = format_of(COMPONENT_FLOAT, 4);
        void *resolved = make_target(r, format, D3D11_BIND_RENDER_TARGET, 1);
        ID3D11DeviceContext_ResolveSubresource(r->context, resolved, 0, first_target, 0, format);
        watch(r, resolved);
    }
}

static bool run_round(rig *r, const test_case *test)
{
    r->seed = 1;
    bindings bound = make_bindings(r, test->shaders[test->stage]);
    bool is_taken = set_stage(r, test->shaders[test->stage], &bound);
    if (is_taken && !test->is_idle && test->stage == SCL_STAGE_COMPUTE) {
        ID3D11DeviceContext_CSSetUnorderedAccessViews(r->context, 0, COUNT_OF(bound.uavs),
                                                      bound.uavs, NULL);
        ID3D11DeviceContext_Dispatch(r->context, 2, 1, 1);
    } else if (is_taken && !test->is_idle) {
        draw(r, test, &bound);
    }
    watch_counters(r, &bound);
    finish_round(r);
    return is_taken;
}

static void run_case(rig *r, const char *folder, const char *name, bool is_idle)
{
    byte_span shader = load(folder, name, "");
    test_case test = {name,
                      is_idle,
                      container_stage(shader),
                      {load(folder, strstr(name, "+alone") ? "alone" : name, ".vs"),
                       load(folder, name, ".hs"), load(folder, name, ".ds")}};
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "%s/%s.result", folder, name);
    if (test.stage == SCL_STAGE_UNKNOWN || !(r->results = fopen(path, "wb"))) {
        fprintf(stderr, "%s is no case\n", name);
        exit(1);
    }
    test.shaders[test.stage] = shader;
    fprintf(stderr, "case %s\n", name);
    fflush(stderr);
    bool is_taken = true;
    for (int round = 0; is_taken && round < 2; round++) {
        r->has_integers = round == 1;
        is_taken = run_round(r, &test);
    }
    fclose(r->results);
    if (!is_taken)
        remove(path);
    for (size_t i = 0; i < COUNT_OF(test.shaders); i++)
        free((void *)test.shaders[i].bytes);
}

int main(int argc, char **argv)
{
    static rig r;
    char line[PATH_BYTES / 2];
    snprintf(line, sizeof line, "%s/cases", argc > 1 ? argv[1] : ".");
    FILE *cases = argc > 1 ? fopen(line, "r") : NULL;
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_1;
    if (!cases || !open_window(SIDE, SIDE) ||
        FAILED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1,
                                 D3D11_SDK_VERSION, &r.device, NULL, &r.context))) {
        fprintf(stderr, "there is no list of cases, or no device\n");
        return 1;
    }
    while (fgets(line, sizeof line, cases)) {
        bool is_idle = strstr(line, " idle");
        line[strcspn(line, " \r\n")] = '\0';
        run_case(&r, argv[1], line, is_idle);
    }
    fclose(cases);
    ID3D11DeviceContext_Release(r.context);
    ID3D11Device_Release(r.device);
    return 0;
}
