/* What the test game draws. */
#include "scene.h"

#include <math.h>
#include <stdint.h>
#include <stdlib.h>

#include "count.h"
#include "meshes.h"

enum {
    GLOW_WIDTH = PICTURE_WIDTH / 4,
    GLOW_HEIGHT = PICTURE_HEIGHT / 4,
    TEXTURE_SIZE = 32,
    SPARK_LIMIT = 16,
};

/* The t registers. A register holds the same resource for every shader. */
enum {
    T_PLANKS = 0,
    T_TINTS = 2,
    T_PATTERN,
    T_SPARK_PATH,
    T_SPARKS,
    T_SCENE,
    T_GLOW,
};

typedef enum pass {
    PASS_DEPTH,
    PASS_COLOUR,
    PASS_GLOW,
    PASS_PICTURE,
} pass;

typedef struct placement {
    float x, y, depth;   /* of the centre, in pixels of the picture and from 0 to 1 */
    float width, height; /* in pixels */
} placement;

typedef struct object {
    const char *vs, *hs, *ds, *gs, *ps;
    const char *depth_vs, *depth_ps; /* its shaders in the depth pre-pass, if it takes part */
    pass pass;
    mesh mesh; /* with no vertices, the sparks' indirect draw */
    D3D11_PRIMITIVE_TOPOLOGY topology;
    bool is_blended;
    placement place;
    float yaw, pitch, perspective;
    float colour[4];
} object;

#define TRIANGLES D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST
#define SOLID .vs = "object.vs", .depth_vs = "depth.vs", .pass = PASS_COLOUR, .topology = TRIANGLES
#define SCREEN .vs = "screen.vs", .mesh = {0, 3}, .topology = TRIANGLES

/* clang-format off */
static const object objects[] = {
    /* These come first: within a pass, DXVK on lavapipe gives a vertex shader that follows
     * depth.vs only the position. */
    {.vs = "object.vs", .ps = "fence.ps", .depth_vs = "object.vs", .depth_ps = "fence-depth.ps",
     .pass = PASS_COLOUR, .topology = TRIANGLES, .mesh = QUAD, .place = {560, 290, .3F, 128, 100},
     .colour = {.9F, .85F, .7F, 1}},
    {.vs = "flag.vs", .ps = "flag.ps", .depth_vs = "flag.vs", .pass = PASS_COLOUR,
     .topology = TRIANGLES, .mesh = QUAD, .place = {120, 110, .5F, 100, 60},
     .colour = {.1F, .5F, .55F, 1}},
    {SOLID, .ps = "floor.ps", .mesh = QUAD, .place = {320, 330, .8F, 860, 140}, .perspective = .3F,
     .colour = {.55F, .6F, .6F, 1}},
    {SOLID, .ps = "hidden.ps", .mesh = QUAD, .place = {130, 250, .7F, 30, 30}},
    {SOLID, .ps = "crate.ps", .mesh = CUBE, .place = {130, 250, .5F, 100, 100},
     .yaw = .5F, .pitch = .35F, .colour = {.95F, .65F, .35F, 1}},
    {SOLID, .ps = "ball.ps", .mesh = SPHERE, .place = {205, 290, .3F, 90, 90},
     .colour = {.5F, .1F, .1F, 1}},
    {SOLID, .ps = "gem.ps", .mesh = CUBE, .place = {330, 300, .4F, 56, 56},
     .yaw = .8F, .pitch = .6F},
    {SOLID, .ps = "sign.ps", .mesh = QUAD, .place = {330, 170, .6F, 96, 96}},
    {.vs = "hill.vs", .hs = "hill.hs", .ds = "hill.ds", .ps = "hill.ps", .pass = PASS_COLOUR,
     .topology = D3D11_PRIMITIVE_TOPOLOGY_3_CONTROL_POINT_PATCHLIST, .mesh = QUAD,
     .place = {510, 220, .9F, 200, 160}, .colour = {.15F, .55F, .15F, 1}},
    {SCREEN, .ps = "sky.ps", .pass = PASS_COLOUR},
    {.vs = "object.vs", .ps = "glass.ps", .pass = PASS_COLOUR, .topology = TRIANGLES, .mesh = QUAD,
     .is_blended = true, .place = {380, 210, .2F, 60, 60}, .colour = {.6F, .9F, 1, .5F}},
    {.vs = "spark.vs", .gs = "spark.gs", .ps = "spark.ps", .pass = PASS_COLOUR,
     .topology = D3D11_PRIMITIVE_TOPOLOGY_POINTLIST},
    {SCREEN, .ps = "glow.ps", .pass = PASS_GLOW},
    {SCREEN, .ps = "compose.ps", .pass = PASS_PICTURE},
    {.vs = "hud.vs", .ps = "hud.ps", .pass = PASS_PICTURE, .mesh = {0, 4}, .is_blended = true,
     .topology = D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP, .place = {112, 28, 0, 192, 24},
     .colour = {.2F, .8F, .2F, 1}},
};
/* clang-format on */

/* b0 and b1. names.c has their members' names. */
static const float frame_constants[5][4] = {
    {-.4F, .6F, -.69F, 9}, {.25F, .25F, .3F, 8}, {0, .8F, -.6F, 0},
    {-.8F, 0, -.6F, 0},    {.8F, 0, -.6F, 0},
};

typedef struct object_constants {
    float to_clip[4][4], to_world[3][4], colour[4];
} object_constants;

typedef struct program {
    ID3D11VertexShader *vs;
    ID3D11HullShader *hs;
    ID3D11DomainShader *ds;
    ID3D11GeometryShader *gs;
    ID3D11PixelShader *ps;
} program;

struct scene {
    UINT width, height;
    program programs[COUNT_OF(objects)], depth_programs[COUNT_OF(objects)];
    ID3D11Buffer *constants[COUNT_OF(objects)];
    ID3D11ComputeShader *make_sparks;
    ID3D11Buffer *frame, *vertices, *spark_draw;
    ID3D11InputLayout *layout;
    ID3D11SamplerState *samplers[3];
    ID3D11RasterizerState *two_sided;
    ID3D11DepthStencilState *depth_test;
    ID3D11BlendState *blend;
    resource planks, tints, pattern, spark_path, sparks, colour, depth, glow;
};

static ID3D11Buffer *make_constants(workshop *shop, const void *contents, UINT size)
{
    const D3D11_BUFFER_DESC description = {.ByteWidth = size,
                                           .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    return make_buffer(shop, description, contents);
}

static ID3D11Buffer *make_object_constants(workshop *shop, const object *thing)
{
    const placement *place = &thing->place;
    float sy = sinf(thing->yaw), cy = cosf(thing->yaw), sp = sinf(thing->pitch),
          cp = cosf(thing->pitch);
    object_constants made = {
        .to_clip[3] = {0, thing->perspective, 0, 1},
        .to_world = {{cy, 0, sy, 0}, {-sp * sy, cp, sp * cy, 0}, {-cp * sy, -sp, cp * cy, 0}},
        .colour = {thing->colour[0], thing->colour[1], thing->colour[2], thing->colour[3]},
    };
    const float size[3] = {place->width / PICTURE_WIDTH, place->height / PICTURE_HEIGHT, .02F};
    const float centre[3] = {2 * place->x / PICTURE_WIDTH - 1, 1 - 2 * place->y / PICTURE_HEIGHT,
                             place->depth};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            made.to_clip[row][column] =
                size[row] * made.to_world[row][column] + centre[row] * made.to_clip[3][column];
    return make_constants(shop, &made, sizeof made);
}

static void make_objects(scene *world, workshop *shop)
{
    static vertex vertices[VERTEX_COUNT];
    make_meshes(vertices);
    const D3D11_BUFFER_DESC description = {.ByteWidth = sizeof vertices,
                                           .BindFlags = D3D11_BIND_VERTEX_BUFFER};
    world->vertices = make_buffer(shop, description, vertices);
    const D3D11_INPUT_ELEMENT_DESC elements[] = {
        {"POSITION", .Format = DXGI_FORMAT_R32G32B32_FLOAT},
        {"NORMAL", .Format = DXGI_FORMAT_R32G32B32_FLOAT, .AlignedByteOffset = 12},
        {"TEXCOORD", .Format = DXGI_FORMAT_R32G32_FLOAT, .AlignedByteOffset = 24},
    };
    world->layout = make_input_layout(shop, "object.vs", elements, COUNT_OF(elements));

    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        const object *thing = &objects[i];
        world->programs[i] = (program){
            load_shader(shop, thing->vs), load_shader(shop, thing->hs),
            load_shader(shop, thing->ds), load_shader(shop, thing->gs),
            load_shader(shop, thing->ps),
        };
        world->depth_programs[i] = (program){.vs = load_shader(shop, thing->depth_vs),
                                             .ps = load_shader(shop, thing->depth_ps)};
        world->constants[i] = make_object_constants(shop, thing);
    }
}

static void make_textures(scene *world, workshop *shop)
{
    uint32_t planks[TEXTURE_SIZE][TEXTURE_SIZE];
    for (uint32_t y = 0; y < TEXTURE_SIZE; y++)
        for (uint32_t x = 0; x < TEXTURE_SIZE; x++)
            planks[y][x] = 0x01010101 * (y % 8 == 0 || x == 0 ? 120 : 200 + y / 8 * 37 % 48);
    const UINT read = D3D11_BIND_SHADER_RESOURCE, drawn = read | D3D11_BIND_RENDER_TARGET;
    const DXGI_FORMAT bytes = DXGI_FORMAT_R8G8B8A8_UNORM, halves = DXGI_FORMAT_R16G16B16A16_FLOAT;
    world->planks = make_texture(shop, TEXTURE_SIZE, TEXTURE_SIZE, bytes, read, planks);
    world->pattern = make_texture(shop, TEXTURE_SIZE, TEXTURE_SIZE, bytes,
                                  read | D3D11_BIND_UNORDERED_ACCESS, NULL);
    world->colour = make_texture(shop, world->width, world->height, halves, drawn, NULL);
    world->depth = make_texture(shop, world->width, world->height, DXGI_FORMAT_D32_FLOAT,
                                D3D11_BIND_DEPTH_STENCIL, NULL);
    world->glow = make_texture(shop, GLOW_WIDTH, GLOW_HEIGHT, halves, drawn, NULL);
}

static void make_states(scene *world, workshop *shop)
{
    world->samplers[0] =
        make_sampler(shop, D3D11_FILTER_MIN_MAG_MIP_POINT, D3D11_TEXTURE_ADDRESS_CLAMP);
    world->samplers[1] =
        make_sampler(shop, D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_CLAMP);
    world->samplers[2] =
        make_sampler(shop, D3D11_FILTER_MIN_MAG_MIP_LINEAR, D3D11_TEXTURE_ADDRESS_WRAP);
    const D3D11_RASTERIZER_DESC two_sided = {
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE};
    const D3D11_DEPTH_STENCIL_DESC depth_test = {.DepthEnable = TRUE,
                                                 .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
                                                 .DepthFunc = D3D11_COMPARISON_LESS_EQUAL};
    const D3D11_BLEND_DESC blend = {
        .RenderTarget[0] = {TRUE, D3D11_BLEND_SRC_ALPHA, D3D11_BLEND_INV_SRC_ALPHA,
                            D3D11_BLEND_OP_ADD, D3D11_BLEND_ZERO, D3D11_BLEND_ONE,
                            D3D11_BLEND_OP_ADD, D3D11_COLOR_WRITE_ENABLE_ALL},
    };
    CHECK(ID3D11Device_CreateRasterizerState(shop->device, &two_sided, &world->two_sided));
    CHECK(ID3D11Device_CreateDepthStencilState(shop->device, &depth_test, &world->depth_test));
    CHECK(ID3D11Device_CreateBlendState(shop->device, &blend, &world->blend));
    keep(shop, world->two_sided);
    keep(shop, world->depth_test);
    keep(shop, world->blend);
}

scene *make_scene(workshop *shop, unsigned scale)
{
    scene *world = calloc(1, sizeof *world);
    if (!world)
        abort();
    world->width = PICTURE_WIDTH * scale / 100;
    world->height = PICTURE_HEIGHT * scale / 100;
    make_objects(world, shop);
    make_textures(world, shop);
    make_states(world, shop);
    world->frame = make_constants(shop, frame_constants, sizeof frame_constants);
    world->tints = make_typed_buffer(shop, 2, (const float[]){0, 0, 0, 0, .9F, .9F, .7F, 1});
    /* The first spark is at pixel 352, 40, and each next one 32 to the right and 4 down. */
    world->spark_path = make_raw_buffer(shop, 1, (const float[]){.1F, .8F, .025F, -.005F});
    world->sparks = make_counted_buffer(shop, SPARK_LIMIT);
    const UINT arguments[4] = {1};
    const D3D11_BUFFER_DESC indirect = {.ByteWidth = sizeof arguments,
                                        .MiscFlags = D3D11_RESOURCE_MISC_DRAWINDIRECT_ARGS};
    world->spark_draw = make_buffer(shop, indirect, arguments);
    world->make_sparks = load_shader(shop, "sparks.cs");
    return world;
}

static void compute_sparks(const scene *world, ID3D11DeviceContext *context)
{
    ID3D11UnorderedAccessView *views[2] = {world->sparks.access, world->pattern.access},
                              *none[2] = {0};
    const UINT counts[2] = {0};
    ID3D11DeviceContext_CSSetShader(context, world->make_sparks, NULL, 0);
    ID3D11DeviceContext_CSSetConstantBuffers(context, 0, 1, &world->frame);
    ID3D11DeviceContext_CSSetShaderResources(context, T_SPARK_PATH, 1, &world->spark_path.view);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 2, views, counts);
    ID3D11DeviceContext_Dispatch(context, TEXTURE_SIZE / 8, TEXTURE_SIZE / 8, 1);
    ID3D11DeviceContext_CSSetUnorderedAccessViews(context, 0, 2, none, counts);
    ID3D11DeviceContext_CopyStructureCount(context, world->spark_draw, sizeof(UINT), views[0]);
}

static void draw_object(const scene *world, ID3D11DeviceContext *context, size_t index,
                        const program *shaders)
{
    const object *thing = &objects[index];
    ID3D11Buffer *constants[2] = {world->frame, world->constants[index]};
    ID3D11DeviceContext_VSSetShader(context, shaders->vs, NULL, 0);
    ID3D11DeviceContext_HSSetShader(context, shaders->hs, NULL, 0);
    ID3D11DeviceContext_DSSetShader(context, shaders->ds, NULL, 0);
    ID3D11DeviceContext_GSSetShader(context, shaders->gs, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, shaders->ps, NULL, 0);
    ID3D11DeviceContext_VSSetConstantBuffers(context, 0, 2, constants);
    ID3D11DeviceContext_HSSetConstantBuffers(context, 0, 2, constants);
    ID3D11DeviceContext_DSSetConstantBuffers(context, 0, 2, constants);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 2, constants);
    ID3D11DeviceContext_OMSetBlendState(context, thing->is_blended ? world->blend : NULL, NULL,
                                        ~0U);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, thing->topology);
    if (thing->mesh.count)
        ID3D11DeviceContext_Draw(context, thing->mesh.count, thing->mesh.first);
    else
        ID3D11DeviceContext_DrawInstancedIndirect(context, world->spark_draw, 0);
}

static void set_target(ID3D11DeviceContext *context, ID3D11RenderTargetView *target,
                       ID3D11DepthStencilView *depth, UINT width, UINT height)
{
    const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = (float)height, .MaxDepth = 1};
    ID3D11DeviceContext_OMSetRenderTargets(context, target != NULL, &target, depth);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
}

static void draw_pass(const scene *world, ID3D11DeviceContext *context, pass which)
{
    for (size_t i = 0; i < COUNT_OF(objects); i++) {
        if (which == PASS_DEPTH && objects[i].depth_vs)
            draw_object(world, context, i, &world->depth_programs[i]);
        else if (which == objects[i].pass)
            draw_object(world, context, i, &world->programs[i]);
    }
}

void draw_scene(const scene *world, ID3D11DeviceContext *context, ID3D11RenderTargetView *picture)
{
    const float black[4] = {0, 0, 0, 1};
    const UINT stride = sizeof(vertex), offset = 0;
    ID3D11DeviceContext_ClearState(context);
    compute_sparks(world, context);

    ID3D11DeviceContext_IASetInputLayout(context, world->layout);
    ID3D11DeviceContext_IASetVertexBuffers(context, 0, 1, &world->vertices, &stride, &offset);
    ID3D11DeviceContext_RSSetState(context, world->two_sided);
    ID3D11DeviceContext_OMSetDepthStencilState(context, world->depth_test, 0);
    ID3D11DeviceContext_PSSetSamplers(context, 0, COUNT_OF(world->samplers), world->samplers);
    ID3D11DeviceContext_PSSetShaderResources(context, T_PLANKS, 1, &world->planks.view);
    ID3D11DeviceContext_PSSetShaderResources(context, T_TINTS, 1, &world->tints.view);
    ID3D11DeviceContext_PSSetShaderResources(context, T_PATTERN, 1, &world->pattern.view);
    ID3D11DeviceContext_VSSetShaderResources(context, T_SPARKS, 1, &world->sparks.view);

    ID3D11DeviceContext_ClearDepthStencilView(context, world->depth.depth, D3D11_CLEAR_DEPTH, 1, 0);
    set_target(context, NULL, world->depth.depth, world->width, world->height);
    draw_pass(world, context, PASS_DEPTH);

    ID3D11DeviceContext_ClearRenderTargetView(context, world->colour.target, black);
    set_target(context, world->colour.target, world->depth.depth, world->width, world->height);
    draw_pass(world, context, PASS_COLOUR);

    ID3D11DeviceContext_ClearRenderTargetView(context, world->glow.target, black);
    set_target(context, world->glow.target, NULL, GLOW_WIDTH, GLOW_HEIGHT);
    ID3D11DeviceContext_PSSetShaderResources(context, T_SCENE, 1, &world->colour.view);
    draw_pass(world, context, PASS_GLOW);

    ID3D11DeviceContext_ClearRenderTargetView(context, picture, black);
    set_target(context, picture, NULL, PICTURE_WIDTH, PICTURE_HEIGHT);
    ID3D11DeviceContext_PSSetShaderResources(context, T_GLOW, 1, &world->glow.view);
    draw_pass(world, context, PASS_PICTURE);
}
