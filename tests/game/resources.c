/* Makes the test game's Direct3D objects. */
#include "resources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "count.h"

enum {
    ELEMENT_BYTES = 16
};

void check_result(HRESULT result, const char *call)
{
    if (SUCCEEDED(result))
        return;
    fprintf(stderr, "game: failed with 0x%08x: %s\n", (unsigned)result, call);
    exit(EXIT_FAILURE);
}

void *keep(workshop *shop, void *object)
{
    CHECK(shop->object_count < COUNT_OF(shop->objects) ? S_OK : E_OUTOFMEMORY);
    return shop->objects[shop->object_count++] = object;
}

void release_all(workshop *shop)
{
    while (shop->object_count) {
        IUnknown *object = shop->objects[--shop->object_count];
        object->lpVtbl->Release(object);
    }
}

resource make_texture(workshop *shop, UINT width, UINT height, DXGI_FORMAT format, UINT bind,
                      const void *texels)
{
    const D3D11_TEXTURE2D_DESC description = {
        .Width = width,
        .Height = height,
        .MipLevels = 1,
        .ArraySize = 1,
        .Format = format,
        .SampleDesc.Count = 1,
        .Usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING,
        .BindFlags = bind,
        .CPUAccessFlags = bind ? 0 : D3D11_CPU_ACCESS_READ,
    };
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = texels, .SysMemPitch = width * 4};
    ID3D11Device *device = shop->device;
    ID3D11Texture2D *texture;
    CHECK(ID3D11Device_CreateTexture2D(device, &description, texels ? &data : NULL, &texture));
    resource made = {.storage = keep(shop, texture)};
    if (bind & D3D11_BIND_SHADER_RESOURCE) {
        CHECK(ID3D11Device_CreateShaderResourceView(device, made.storage, NULL, &made.view));
        keep(shop, made.view);
    }
    if (bind & D3D11_BIND_RENDER_TARGET) {
        CHECK(ID3D11Device_CreateRenderTargetView(device, made.storage, NULL, &made.target));
        keep(shop, made.target);
    }
    if (bind & D3D11_BIND_DEPTH_STENCIL) {
        CHECK(ID3D11Device_CreateDepthStencilView(device, made.storage, NULL, &made.depth));
        keep(shop, made.depth);
    }
    if (bind & D3D11_BIND_UNORDERED_ACCESS) {
        CHECK(ID3D11Device_CreateUnorderedAccessView(device, made.storage, NULL, &made.access));
        keep(shop, made.access);
    }
    return made;
}

ID3D11Buffer *make_buffer(workshop *shop, D3D11_BUFFER_DESC description, const void *contents)
{
    const D3D11_SUBRESOURCE_DATA data = {.pSysMem = contents};
    ID3D11Buffer *buffer;
    CHECK(ID3D11Device_CreateBuffer(shop->device, &description, contents ? &data : NULL, &buffer));
    return keep(shop, buffer);
}

static resource view_buffer(workshop *shop, ID3D11Buffer *buffer, DXGI_FORMAT format, UINT count,
                            UINT flags)
{
    const D3D11_SHADER_RESOURCE_VIEW_DESC view = {
        .Format = format,
        .ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX,
        .BufferEx = {.NumElements = count, .Flags = flags},
    };
    resource made = {.storage = (ID3D11Resource *)buffer};
    CHECK(ID3D11Device_CreateShaderResourceView(shop->device, made.storage, &view, &made.view));
    keep(shop, made.view);
    return made;
}

resource make_typed_buffer(workshop *shop, UINT count, const float *contents)
{
    const D3D11_BUFFER_DESC description = {.ByteWidth = count * ELEMENT_BYTES,
                                           .BindFlags = D3D11_BIND_SHADER_RESOURCE};
    return view_buffer(shop, make_buffer(shop, description, contents),
                       DXGI_FORMAT_R32G32B32A32_FLOAT, count, 0);
}

resource make_raw_buffer(workshop *shop, UINT count, const float *contents)
{
    const D3D11_BUFFER_DESC description = {
        .ByteWidth = count * ELEMENT_BYTES,
        .BindFlags = D3D11_BIND_SHADER_RESOURCE,
        .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS,
    };
    return view_buffer(shop, make_buffer(shop, description, contents), DXGI_FORMAT_R32_TYPELESS,
                       count * 4, D3D11_BUFFEREX_SRV_FLAG_RAW);
}

resource make_counted_buffer(workshop *shop, UINT count)
{
    const D3D11_BUFFER_DESC description = {
        .ByteWidth = count * ELEMENT_BYTES,
        .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_UNORDERED_ACCESS,
        .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED,
        .StructureByteStride = ELEMENT_BYTES,
    };
    const D3D11_UNORDERED_ACCESS_VIEW_DESC view = {
        .ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
        .Buffer = {.NumElements = count, .Flags = D3D11_BUFFER_UAV_FLAG_COUNTER},
    };
    resource made =
        view_buffer(shop, make_buffer(shop, description, NULL), DXGI_FORMAT_UNKNOWN, count, 0);
    CHECK(ID3D11Device_CreateUnorderedAccessView(shop->device, made.storage, &view, &made.access));
    keep(shop, made.access);
    return made;
}

typedef struct bytecode {
    char bytes[16384];
    size_t size;
} bytecode;

static void read_bytecode(const workshop *shop, const char *name, bytecode *code)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.dxbc", shop->shader_folder, name);
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    code->size = fread(code->bytes, 1, sizeof code->bytes, file);
    fclose(file);
}

void *load_shader(workshop *shop, const char *name)
{
    if (!name)
        return NULL;
    bytecode code;
    read_bytecode(shop, name, &code);
    void *shader = NULL;
    HRESULT result = E_INVALIDARG;
#define CREATE(letter, Stage)                                                              \
    if (name[strlen(name) - 2] == (letter))                                                \
    result = ID3D11Device_Create##Stage##Shader(shop->device, code.bytes, code.size, NULL, \
                                                (ID3D11##Stage##Shader **)&shader)
    CREATE('v', Vertex);
    CREATE('h', Hull);
    CREATE('d', Domain);
    CREATE('g', Geometry);
    CREATE('p', Pixel);
    CREATE('c', Compute);
#undef CREATE
    check_result(result, name);
    return keep(shop, shader);
}

ID3D11InputLayout *make_input_layout(workshop *shop, const char *shader_name,
                                     const D3D11_INPUT_ELEMENT_DESC *elements, UINT count)
{
    bytecode code;
    read_bytecode(shop, shader_name, &code);
    ID3D11InputLayout *layout;
    CHECK(ID3D11Device_CreateInputLayout(shop->device, elements, count, code.bytes, code.size,
                                         &layout));
    return keep(shop, layout);
}

ID3D11SamplerState *make_sampler(workshop *shop, D3D11_FILTER filter,
                                 D3D11_TEXTURE_ADDRESS_MODE mode)
{
    const D3D11_SAMPLER_DESC description = {
        .Filter = filter,
        .AddressU = mode,
        .AddressV = mode,
        .AddressW = mode,
        .ComparisonFunc = D3D11_COMPARISON_NEVER,
    };
    ID3D11SamplerState *sampler;
    CHECK(ID3D11Device_CreateSamplerState(shop->device, &description, &sampler));
    return keep(shop, sampler);
}
