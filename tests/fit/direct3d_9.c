/* A Direct3D 9 program that draws with one pair of shaders in states for which DXVK makes different
 * modules of them, and prints a pixel of each picture. */
#include "count.h"
#include "game/platform.h"

/* Native DXVK's headers define these for C++ alone. */
#undef THIS
#undef THIS_
#define THIS INTERFACE *self
#define THIS_ INTERFACE *self,

#include <d3d9.h>
#include <stdio.h>

enum {
    SIDE = 8
};

/* clang-format off */
static const DWORD vertex_code[] = {
    0xfffe0200,                         /* vs_2_0 */
    0x0200001f, 0x80000000, 0x900f0000, /* dcl_position v0 */
    0x0200001f, 0x8000000a, 0x900f0001, /* dcl_color v1 */
    0x02000001, 0xc00f0000, 0x90e40000, /* mov oPos, v0 */
    0x02000001, 0xe00f0000, 0x90e40000, /* mov oT0, v0 */
    0x02000001, 0xd00f0000, 0x90e40001, /* mov oD0, v1 */
    0x0000ffff,
};

static const DWORD pixel_code[] = {
    0xffff0200,                                                 /* ps_2_0 */
    0x0200001f, 0x80000000, 0x900f0000,                         /* dcl v0 */
    0x0200001f, 0x80000000, 0xb0030000,                         /* dcl t0.xy */
    0x0200001f, 0x90000000, 0xa00f0800,                         /* dcl_2d s0 */
    0x03000042, 0x800f0000, 0xb0e40000, 0xa0e40800,             /* texld r0, t0, s0 */
    0x04000004, 0x800f0000, 0x80e40000, 0x90e40000, 0xa0e40000, /* mad r0, r0, v0, c0 */
    0x02000001, 0x800f0800, 0x80e40000,                         /* mov oC0, r0 */
    0x0000ffff,
};
/* clang-format on */

static const struct vertex {
    float position[3];
    D3DCOLOR colour;
} vertices[] = {
    {{-1, -1, 0.5F}, 0x80ff0000}, {{-1, 3, 0.5F}, 0x8000ff00}, {{3, -1, 0.5F}, 0x800000ff}};

static const struct {
    const char *name;
    D3DRENDERSTATETYPE state;
    DWORD value;
} steps[] = {
    {"smooth", D3DRS_SHADEMODE, D3DSHADE_GOURAUD},
    {"flat", D3DRS_SHADEMODE, D3DSHADE_FLAT},
    {"passing", D3DRS_ALPHATESTENABLE, TRUE},
    {"failing", D3DRS_ALPHAREF, 200},
};

static void set_up(IDirect3DDevice9 *device)
{
    IDirect3DVertexShader9 *vertex_shader = NULL;
    IDirect3DPixelShader9 *pixel_shader = NULL;
    IDirect3DTexture9 *texture = NULL;
    D3DLOCKED_RECT texels;
    IDirect3DDevice9_CreateVertexShader(device, vertex_code, &vertex_shader);
    IDirect3DDevice9_CreatePixelShader(device, pixel_code, &pixel_shader);
    IDirect3DDevice9_CreateTexture(device, 1, 1, 1, 0, D3DFMT_A8R8G8B8, D3DPOOL_MANAGED, &texture,
                                   NULL);
    IDirect3DTexture9_LockRect(texture, 0, &texels, NULL, 0);
    *(D3DCOLOR *)texels.pBits = 0xffc08040;
    IDirect3DTexture9_UnlockRect(texture, 0);
    IDirect3DDevice9_SetTexture(device, 0, (IDirect3DBaseTexture9 *)texture);
    IDirect3DDevice9_SetVertexShader(device, vertex_shader);
    IDirect3DDevice9_SetPixelShader(device, pixel_shader);
    IDirect3DDevice9_SetPixelShaderConstantF(device, 0, ((const float[]){0, 0.125F, 0.25F, 0}), 1);
    IDirect3DDevice9_SetFVF(device, D3DFVF_XYZ | D3DFVF_DIFFUSE);
    IDirect3DDevice9_SetRenderState(device, D3DRS_ALPHAFUNC, D3DCMP_GREATER);
    IDirect3DDevice9_SetRenderState(device, D3DRS_ALPHAREF, 100);
    IDirect3DVertexShader9_Release(vertex_shader);
    IDirect3DPixelShader9_Release(pixel_shader);
    IDirect3DTexture9_Release(texture);
}

static D3DCOLOR draw(IDirect3DDevice9 *device)
{
    IDirect3DDevice9_Clear(device, 0, NULL, D3DCLEAR_TARGET, 0, 1, 0);
    IDirect3DDevice9_BeginScene(device);
    IDirect3DDevice9_DrawPrimitiveUP(device, D3DPT_TRIANGLELIST, 1, vertices, sizeof *vertices);
    IDirect3DDevice9_EndScene(device);
    IDirect3DSurface9 *target = NULL;
    D3DLOCKED_RECT pixels;
    IDirect3DDevice9_GetRenderTarget(device, 0, &target);
    IDirect3DSurface9_LockRect(target, &pixels, &((RECT){SIDE / 2, SIDE / 2, SIDE, SIDE}),
                               D3DLOCK_READONLY);
    D3DCOLOR colour = *(const D3DCOLOR *)pixels.pBits;
    IDirect3DSurface9_UnlockRect(target);
    IDirect3DSurface9_Release(target);
    return colour;
}

int main(void)
{
    D3DPRESENT_PARAMETERS parameters = {.BackBufferWidth = SIDE,
                                        .BackBufferHeight = SIDE,
                                        .BackBufferFormat = D3DFMT_A8R8G8B8,
                                        .SwapEffect = D3DSWAPEFFECT_DISCARD,
                                        .hDeviceWindow = open_window(SIDE, SIDE),
                                        .Windowed = TRUE,
                                        .Flags = D3DPRESENTFLAG_LOCKABLE_BACKBUFFER};
    IDirect3D9 *direct3d = Direct3DCreate9(D3D_SDK_VERSION);
    IDirect3DDevice9 *device = NULL;
    if (!direct3d ||
        FAILED(IDirect3D9_CreateDevice(direct3d, 0, D3DDEVTYPE_HAL, parameters.hDeviceWindow,
                                       D3DCREATE_HARDWARE_VERTEXPROCESSING, &parameters, &device)))
        return 1;
    set_up(device);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        IDirect3DDevice9_SetRenderState(device, steps[i].state, steps[i].value);
        printf("drew %s %08x\n", steps[i].name, (unsigned)draw(device));
    }
    IDirect3DDevice9_Release(device);
    IDirect3D9_Release(direct3d);
    return 0;
}
