/* The seeded resources that the player gives a shader, and reading back what it wrote. */
#include "rig.h"

#include "count.h"

#include <string.h>

enum {
    LAYERS = 12, /* two cubes */
    BUFFER_ELEMENTS = 256,
    FIRST_COUNT = 20,
};

/* D3D10_SB_RESOURCE_DIMENSION */
enum {
    SHAPE_BUFFER = 1,
    SHAPE_1D,
    SHAPE_2D,
    SHAPE_2D_MS,
    SHAPE_3D,
    SHAPE_CUBE,
    SHAPE_1D_ARRAY,
    SHAPE_2D_ARRAY,
    SHAPE_2D_MS_ARRAY,
    SHAPE_CUBE_ARRAY
};

void *keep(rig *r, void *object)
{
    if (object && r->object_count < COUNT_OF(r->objects))
        r->objects[r->object_count++] = object;
    return object;
}

void watch(rig *r, void *resource)
{
    if (resource && r->written_count < COUNT_OF(r->written))
        r->written[r->written_count++] = resource;
}

uint32_t *seeded_words(rig *r, bool as_integers)
{
    static uint32_t words[DATA_WORDS];
    for (size_t i = 0; i < DATA_WORDS; i++) {
        r->seed = r->seed * 1664525 + 1013904223;
        float number = 0.0625F + (float)(r->seed >> 16) / 0x10000;
        memcpy(&words[i], &number, sizeof number);
        words[i] = as_integers ? r->seed >> 30 : words[i];
    }
    return words;
}

ID3D11Buffer *make_buffer(rig *r, UINT bind, UINT misc, UINT stride, UINT size, const void *data)
{
    ID3D11Buffer *buffer = NULL;
    const D3D11_BUFFER_DESC description = {size, D3D11_USAGE_DEFAULT, bind, 0, misc, stride};
    ID3D11Device_CreateBuffer(r->device, &description,
                              data ? &(D3D11_SUBRESOURCE_DATA){.pSysMem = data} : NULL, &buffer);
    return keep(r, buffer);
}

ID3D11Texture2D *make_target(rig *r, DXGI_FORMAT format, UINT bind, UINT samples)
{
    ID3D11Texture2D *texture = NULL;
    const D3D11_TEXTURE2D_DESC description = {.Width = SIDE,
                                              .Height = SIDE,
                                              .MipLevels = 1,
                                              .ArraySize = 1,
                                              .Format = format,
                                              .SampleDesc = {samples, 0},
                                              .Usage = D3D11_USAGE_DEFAULT,
                                              .BindFlags = bind};
    ID3D11Device_CreateTexture2D(r->device, &description, NULL, &texture);
    return keep(r, texture);
}

DXGI_FORMAT format_of(uint32_t component_type, uint32_t components)
{
    static const DXGI_FORMAT formats[][2] = {
        [COMPONENT_UINT] = {DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R32G32B32A32_UINT},
        [COMPONENT_INT] = {DXGI_FORMAT_R32_SINT, DXGI_FORMAT_R32G32B32A32_SINT},
        [COMPONENT_FLOAT] = {DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32G32B32A32_FLOAT},
    };
    return formats[component_type % 4 ? component_type % 4 : COMPONENT_FLOAT][components > 1];
}

/* ---- Views ---------------------------------------------------------------------------------- */

typedef struct view_request {
    uint32_t shape;
    uint32_t component_type;
    DXGI_FORMAT format;
    UINT bind;
} view_request;

static ID3D11Resource *make_texture(rig *r, const view_request *wanted)
{
    uint32_t shape = wanted->shape;
    bool is_cube = shape == SHAPE_CUBE || shape == SHAPE_CUBE_ARRAY;
    bool is_multisampled = shape == SHAPE_2D_MS || shape == SHAPE_2D_MS_ARRAY;
    UINT layers = shape > SHAPE_CUBE ? LAYERS : is_cube ? 6 : 1;
    UINT levels = is_multisampled ? 1 : 2;
    const uint32_t *words = seeded_words(r, wanted->component_type != COMPONENT_FLOAT);
    D3D11_SUBRESOURCE_DATA data[2 * LAYERS];
    for (size_t i = 0; i < COUNT_OF(data); i++)
        data[i] = (D3D11_SUBRESOURCE_DATA){words + 260 * i, 16 * SIDE, 16 * SIDE * SIDE};
    void *texture = NULL;
    if (shape == SHAPE_1D || shape == SHAPE_1D_ARRAY) {
        D3D11_TEXTURE1D_DESC description = {.Width = SIDE,
                                            .MipLevels = levels,
                                            .ArraySize = layers,
                                            .Format = wanted->format,
                                            .Usage = 0,
                                            .BindFlags = wanted->bind};
        ID3D11Device_CreateTexture1D(r->device, &description, data, (ID3D11Texture1D **)&texture);
    } else if (shape == SHAPE_3D) {
        D3D11_TEXTURE3D_DESC description = {.Width = SIDE,
                                            .Height = SIDE,
                                            .Depth = SIDE,
                                            .MipLevels = levels,
                                            .Format = wanted->format,
                                            .Usage = 0,
                                            .BindFlags = wanted->bind};
        ID3D11Device_CreateTexture3D(r->device, &description, data, (ID3D11Texture3D **)&texture);
    } else {
        D3D11_TEXTURE2D_DESC description = {SIDE,
                                            SIDE,
                                            levels,
                                            layers,
                                            wanted->format,
                                            {is_multisampled ? 4 : 1, 0},
                                            0,
                                            wanted->bind |
                                                (is_multisampled ? D3D11_BIND_RENDER_TARGET : 0),
                                            0,
                                            is_cube ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0};
        ID3D11Device_CreateTexture2D(r->device, &description, is_multisampled ? NULL : data,
                                     (ID3D11Texture2D **)&texture);
    }
    ID3D11RenderTargetView *target = NULL;
    if (is_multisampled &&
        SUCCEEDED(ID3D11Device_CreateRenderTargetView(r->device, texture, NULL, &target)))
        ID3D11DeviceContext_ClearRenderTargetView(r->context, keep(r, target),
                                                  ((const FLOAT[]){0.25F, 1, 2, 3}));
    return keep(r, texture);
}

static view_request read_declaration(byte_span declaration, UINT bind)
{
    enum {
        RETURNS_INT = 3,
        RETURNS_UINT
    };
    uint32_t returns = span_word(declaration, 3) & 15;
    uint32_t type = returns == RETURNS_INT    ? COMPONENT_INT
                    : returns == RETURNS_UINT ? COMPONENT_UINT
                                              : COMPONENT_FLOAT;
    return (view_request){controls_of(declaration) & 15, type,
                          format_of(type, bind == D3D11_BIND_UNORDERED_ACCESS ? 1 : 4), bind};
}

/* Also gives the format of its view, and how many elements that has. */
static ID3D11Resource *make_viewed_buffer(rig *r, byte_span declaration, view_request *wanted,
                                          UINT *count)
{
    uint32_t opcode = opcode_of(declaration);
    bool is_raw = opcode == DCL_UAV_RAW || opcode == DCL_RESOURCE_RAW;
    UINT stride = opcode == DCL_UAV_STRUCTURED || opcode == DCL_RESOURCE_STRUCTURED
                      ? span_word(declaration, 3)
                      : 0;
    bool has_integers =
        is_raw || stride ? r->has_integers : wanted->component_type != COMPONENT_FLOAT;
    *count = stride > 4 * DATA_WORDS / BUFFER_ELEMENTS ? 4 * DATA_WORDS / stride : BUFFER_ELEMENTS;
    wanted->format = stride   ? DXGI_FORMAT_UNKNOWN
                     : is_raw ? DXGI_FORMAT_R32_TYPELESS
                              : wanted->format;
    UINT misc = stride   ? D3D11_RESOURCE_MISC_BUFFER_STRUCTURED
                : is_raw ? D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS
                         : 0;
    return (ID3D11Resource *)make_buffer(r, wanted->bind, misc, stride,
                                         *count * (stride ? stride : 16),
                                         seeded_words(r, has_integers));
}

static ID3D11ShaderResourceView *make_view(rig *r, byte_span declaration, bool is_compared)
{
    view_request wanted = read_declaration(declaration, D3D11_BIND_SHADER_RESOURCE);
    D3D11_SHADER_RESOURCE_VIEW_DESC description = {.ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX};
    ID3D11Resource *resource = NULL;
    if (opcode_of(declaration) != DCL_RESOURCE || wanted.shape == SHAPE_BUFFER) {
        resource = make_viewed_buffer(r, declaration, &wanted, &description.BufferEx.NumElements);
        description.BufferEx.Flags =
            wanted.format == DXGI_FORMAT_R32_TYPELESS ? D3D11_BUFFEREX_SRV_FLAG_RAW : 0;
        description.Format = wanted.format;
    } else {
        /* DXVK makes a depth image of this, which Vulkan wants for a comparison. */
        static const uint8_t depth_views[16] = {
            [SHAPE_2D] = D3D11_SRV_DIMENSION_TEXTURE2D,
            [SHAPE_2D_ARRAY] = D3D11_SRV_DIMENSION_TEXTURE2DARRAY,
            [SHAPE_CUBE] = D3D11_SRV_DIMENSION_TEXTURECUBE,
            [SHAPE_CUBE_ARRAY] = D3D11_SRV_DIMENSION_TEXTURECUBEARRAY};
        if (is_compared && wanted.component_type == COMPONENT_FLOAT && depth_views[wanted.shape]) {
            wanted.format = DXGI_FORMAT_R32_TYPELESS;
            wanted.bind |= D3D11_BIND_DEPTH_STENCIL;
            description = (D3D11_SHADER_RESOURCE_VIEW_DESC){
                DXGI_FORMAT_R32_FLOAT, (D3D11_SRV_DIMENSION)depth_views[wanted.shape],
                .Texture2DArray = {0, 2, 0,
                                   wanted.shape == SHAPE_CUBE_ARRAY ? LAYERS / 6 : LAYERS}};
        } else {
            description.ViewDimension = D3D11_SRV_DIMENSION_UNKNOWN;
        }
        resource = make_texture(r, &wanted);
    }
    ID3D11ShaderResourceView *view = NULL;
    ID3D11Device_CreateShaderResourceView(r->device, resource,
                                          description.ViewDimension ? &description : NULL, &view);
    return keep(r, view);
}

static ID3D11UnorderedAccessView *make_uav(rig *r, byte_span declaration)
{
    view_request wanted = read_declaration(declaration, D3D11_BIND_UNORDERED_ACCESS);
    bool is_buffer = opcode_of(declaration) != DCL_UAV_TYPED || wanted.shape == SHAPE_BUFFER;
    D3D11_UNORDERED_ACCESS_VIEW_DESC description = {.ViewDimension = D3D11_UAV_DIMENSION_BUFFER};
    ID3D11Resource *resource =
        is_buffer ? make_viewed_buffer(r, declaration, &wanted, &description.Buffer.NumElements)
                  : make_texture(r, &wanted);
    description.Format = wanted.format;
    description.Buffer.Flags = opcode_of(declaration) == DCL_UAV_RAW ? D3D11_BUFFER_UAV_FLAG_RAW
                               : opcode_of(declaration) == DCL_UAV_STRUCTURED
                                   ? D3D11_BUFFER_UAV_FLAG_COUNTER
                                   : 0;
    ID3D11UnorderedAccessView *view = NULL;
    ID3D11Device_CreateUnorderedAccessView(r->device, resource, is_buffer ? &description : NULL,
                                           &view);
    watch(r, resource);
    /* Binding it is the only way to set its counter. */
    ID3D11DeviceContext_CSSetUnorderedAccessViews(r->context, 0, 1, &view,
                                                  (const UINT[]){FIRST_COUNT});
    ID3D11DeviceContext_CSSetUnorderedAccessViews(r->context, 0, 1,
                                                  &(ID3D11UnorderedAccessView *){NULL}, NULL);
    return keep(r, view);
}

/* Neighbouring samplers differ, so that taking the wrong one shows. */
static ID3D11SamplerState *make_sampler(rig *r, uint32_t number, bool compares)
{
    D3D11_TEXTURE_ADDRESS_MODE mode =
        (D3D11_TEXTURE_ADDRESS_MODE)(D3D11_TEXTURE_ADDRESS_WRAP + number % 3);
    const D3D11_SAMPLER_DESC description = {compares ? D3D11_FILTER_COMPARISON_MIN_MAG_MIP_LINEAR
                                            : number % 2 ? D3D11_FILTER_MIN_MAG_MIP_POINT
                                                         : D3D11_FILTER_MIN_MAG_MIP_LINEAR,
                                            mode,
                                            mode,
                                            mode,
                                            .ComparisonFunc = D3D11_COMPARISON_LESS,
                                            .MaxLOD = D3D11_FLOAT32_MAX};
    ID3D11SamplerState *sampler = NULL;
    ID3D11Device_CreateSamplerState(r->device, &description, &sampler);
    return keep(r, sampler);
}

/* ---- Constants ------------------------------------------------------------------------------ */

/* Whether a type of RDEF is, or holds, an int, a uint or a bool. */
static bool holds_integers(byte_span names, uint32_t type)
{
    enum {
        TYPE_BOOL = 1,
        TYPE_INT = 2,
        TYPE_UINT = 19
    };
    uint32_t number = span_word(names, type / 4) >> 16;
    bool found = number == TYPE_BOOL || number == TYPE_INT || number == TYPE_UINT;
    for (uint32_t i = 0; i < span_word(names, type / 4 + 2) >> 16; i++)
        found |=
            holds_integers(names, span_word(names, span_word(names, type / 4 + 3) / 4 + 3 * i + 1));
    return found;
}

/* The word at which RDEF describes the constant buffer in that register, or 0. */
static size_t find_layout(byte_span names, uint32_t number)
{
    for (uint32_t i = 0; i < span_word(names, 2); i++) {
        size_t binding = span_word(names, 3) / 4 + 8 * (size_t)i;
        if (span_word(names, binding + 1) != D3D_SIT_CBUFFER ||
            span_word(names, binding + 5) != number)
            continue;
        for (size_t j = 0, at = span_word(names, 1) / 4; j < span_word(names, 0); j++, at += 6)
            if (span_word(names, at) == span_word(names, binding))
                return at;
    }
    return 0;
}

/* A float's bits would be a loop's count of a billion, so what RDEF calls an integer gets one. */
static ID3D11Buffer *make_constants(rig *r, byte_span shader, uint32_t number)
{
    byte_span names = container_chunk(shader, "RDEF");
    size_t layout = find_layout(names, number);
    size_t variable_words = (span_word(names, 4) >> 8 & 0xff) >= 5 ? 10 : 6;
    uint32_t *words = seeded_words(r, r->has_integers);
    for (uint32_t i = 0; layout && i < span_word(names, layout + 1); i++) {
        size_t variable = span_word(names, layout + 2) / 4 + variable_words * i;
        uint32_t first = span_word(names, variable + 1) / 4;
        uint32_t end = first + span_word(names, variable + 2) / 4;
        for (uint32_t j = first;
             j < end && j < DATA_WORDS && holds_integers(names, span_word(names, variable + 4));
             j++)
            words[j] = r->has_integers ? words[j] : words[j] >> 16 & 3;
    }
    return make_buffer(r, D3D11_BIND_CONSTANT_BUFFER, 0, 0, 4 * DATA_WORDS, words);
}

/* The slots of each interface get its classes in turn, from the last, with data in the last
 * constant buffer. IFCE has a record for each interface, which lists its classes as 16-bit numbers.
 */
void make_instances(rig *r, byte_span shader, bindings *bound)
{
    byte_span classes = container_chunk(shader, "IFCE");
    UINT buffer = COUNT_OF(bound->buffers) - 1;
    while (buffer && !bound->buffers[buffer])
        buffer--;
    for (size_t i = 0; i < span_word(classes, 2); i++) {
        size_t record = span_word(classes, 6) / 4 + 4 * i;
        uint32_t count = span_word(classes, record + 1);
        for (uint32_t j = 0; count && j < span_word(classes, record); j++) {
            uint16_t type = 0;
            memcpy(&type,
                   classes.bytes + span_word(classes, record + 2) +
                       sizeof type * (count - 1 - j % count),
                   sizeof type);
            const uint8_t *name =
                classes.bytes + span_word(classes, span_word(classes, 5) / 4 + 3 * (size_t)type);
            ID3D11ClassInstance **instance = &bound->instances[bound->instance_count++];
            ID3D11ClassLinkage_CreateClassInstance(bound->linkage, (const char *)name, buffer,
                                                   bound->instance_count - 1, 0, 0, instance);
            keep(r, *instance);
        }
    }
}

bindings make_bindings(rig *r, byte_span shader)
{
    bindings bound = {0};
    bool compares = false;
    ID3D11Device_CreateClassLinkage(r->device, &bound.linkage);
    keep(r, bound.linkage);
    for (byte_span each = {0}; (each = container_next_instruction(shader, each)).size;) {
        uint32_t opcode = opcode_of(each);
        uint32_t number = span_word(each, 2);
        if (opcode == DCL_CONSTANT_BUFFER && number < COUNT_OF(bound.buffers)) {
            bound.buffers[number] = make_constants(r, shader, number);
        } else if (opcode == DCL_SAMPLER && number < COUNT_OF(bound.samplers)) {
            compares |= controls_of(each) == 1;
            bound.samplers[number] = make_sampler(r, number, controls_of(each) == 1);
        } else if (opcode >= DCL_UAV_TYPED && opcode <= DCL_UAV_STRUCTURED &&
                   number < COUNT_OF(bound.uavs)) {
            bound.uavs[number] = make_uav(r, each);
        } else if ((opcode == DCL_RESOURCE || opcode == DCL_RESOURCE_RAW ||
                    opcode == DCL_RESOURCE_STRUCTURED) &&
                   number < COUNT_OF(bound.views)) {
            bound.views[number] = make_view(r, each, compares);
        }
    }
    return bound;
}

/* ---- Results -------------------------------------------------------------------------------- */

void watch_counters(rig *r, const bindings *bound)
{
    ID3D11Buffer *counts = NULL;
    for (UINT i = 0; i < COUNT_OF(bound->uavs); i++) {
        if (!bound->uavs[i])
            continue;
        if (!counts)
            watch(r, counts = make_buffer(r, D3D11_BIND_VERTEX_BUFFER, 0, 0,
                                          4 * COUNT_OF(bound->uavs), NULL));
        ID3D11DeviceContext_CopyStructureCount(r->context, counts, 4 * i, bound->uavs[i]);
    }
}

#define MAKE_STAGING_COPY(type, description_type, size_of)                                \
    do {                                                                                  \
        description_type description;                                                     \
        ID3D11##type##_GetDesc((ID3D11##type *)resource, &description);                   \
        description.Usage = D3D11_USAGE_STAGING;                                          \
        description.BindFlags = description.MiscFlags = 0;                                \
        description.CPUAccessFlags = D3D11_CPU_ACCESS_READ;                               \
        ID3D11Device_Create##type(r->device, &description, NULL, (ID3D11##type **)&copy); \
        size = (size_of);                                                                 \
    } while (0)

/* Of a texture, the first slice of its first level. */
static void save_contents(rig *r, ID3D11Resource *resource)
{
    D3D11_RESOURCE_DIMENSION dimension;
    ID3D11Resource_GetType(resource, &dimension);
    void *copy = NULL;
    size_t size = 0;
    if (dimension == D3D11_RESOURCE_DIMENSION_BUFFER)
        MAKE_STAGING_COPY(Buffer, D3D11_BUFFER_DESC, description.ByteWidth);
    else if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE1D)
        MAKE_STAGING_COPY(Texture1D, D3D11_TEXTURE1D_DESC, sizeof(uint32_t) * SIDE);
    else if (dimension == D3D11_RESOURCE_DIMENSION_TEXTURE2D)
        MAKE_STAGING_COPY(Texture2D, D3D11_TEXTURE2D_DESC, 0);
    else
        MAKE_STAGING_COPY(Texture3D, D3D11_TEXTURE3D_DESC, 0);
    ID3D11DeviceContext_CopyResource(r->context, keep(r, copy), resource);
    D3D11_MAPPED_SUBRESOURCE mapped;
    if (!copy || FAILED(ID3D11DeviceContext_Map(r->context, copy, 0, D3D11_MAP_READ, 0, &mapped)))
        return;
    fwrite(mapped.pData, 1, size ? size : (size_t)mapped.RowPitch * SIDE, r->results);
    ID3D11DeviceContext_Unmap(r->context, copy, 0);
}

void finish_round(rig *r)
{
    ID3D11DeviceContext_ClearState(r->context);
    for (uint32_t i = 0; i < r->written_count; i++)
        save_contents(r, r->written[i]);
    while (r->object_count) {
        IUnknown *object = r->objects[--r->object_count];
        object->lpVtbl->Release(object);
    }
    r->written_count = 0;
}
