/* Makes the test game's Direct3D objects. Any failure ends the program with a message. */
#ifndef TESTS_GAME_RESOURCES_H
#define TESTS_GAME_RESOURCES_H

#include "platform.h"

#define CHECK(call) check_result(call, #call)
void check_result(HRESULT result, const char *call);

/* Owns all that is made with it, so that the device really is destroyed at the end. */
typedef struct workshop {
    ID3D11Device *device;
    const char *shader_folder;
    IUnknown *objects[256];
    size_t object_count;
} workshop;

void *keep(workshop *shop, void *object);
void release_all(workshop *shop);

/* A texture or buffer, with the views that its bind flags ask for. */
typedef struct resource {
    ID3D11Resource *storage;
    ID3D11ShaderResourceView *view;
    ID3D11RenderTargetView *target;
    ID3D11DepthStencilView *depth;
    ID3D11UnorderedAccessView *access;
} resource;

/* `texels` may be NULL, and otherwise have four bytes each. */
resource make_texture(workshop *shop, UINT width, UINT height, DXGI_FORMAT format, UINT bind,
                      const void *texels);
ID3D11Buffer *make_buffer(workshop *shop, D3D11_BUFFER_DESC description, const void *contents);
/* Buffers of four floats to an element, bound for reading. */
resource make_typed_buffer(workshop *shop, UINT count, const float *contents);
resource make_raw_buffer(workshop *shop, UINT count, const float *contents);
resource make_counted_buffer(workshop *shop, UINT count);

/* The shader in NAME.dxbc, of the stage that NAME ends in, such as ".ps". NULL for no name. */
void *load_shader(workshop *shop, const char *name);
ID3D11InputLayout *make_input_layout(workshop *shop, const char *shader_name,
                                     const D3D11_INPUT_ELEMENT_DESC *elements, UINT count);

ID3D11SamplerState *make_sampler(workshop *shop, D3D11_FILTER filter,
                                 D3D11_TEXTURE_ADDRESS_MODE mode);

#endif
