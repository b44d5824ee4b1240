/* The player's device, and the seeded resources that it gives a shader. */
#ifndef TESTS_FIT_RIG_H
#define TESTS_FIT_RIG_H

#include "game/platform.h"
#include "tokens.h"

#include <stdio.h>

enum {
    SIDE = 8,          /* of a texture */
    DATA_WORDS = 16384 /* a whole constant buffer */
};

typedef struct rig {
    ID3D11Device *device;
    ID3D11DeviceContext *context;
    /* The same bits are no good both as floats and as counts, so a case runs with each. */
    bool has_integers;
    uint32_t seed;
    FILE *results;
    IUnknown *objects[1024];
    uint32_t object_count;
    ID3D11Resource *written[128];
    uint32_t written_count;
} rig;

typedef struct bindings {
    ID3D11Buffer *buffers[D3D11_COMMONSHADER_CONSTANT_BUFFER_API_SLOT_COUNT];
    ID3D11ShaderResourceView *views[D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT];
    ID3D11SamplerState *samplers[D3D11_COMMONSHADER_SAMPLER_SLOT_COUNT];
    ID3D11UnorderedAccessView *uavs[D3D11_1_UAV_SLOT_COUNT];
    ID3D11ClassLinkage *linkage;
    ID3D11ClassInstance *instances[D3D11_SHADER_MAX_INTERFACES];
    UINT instance_count;
} bindings;

/* Each object is released at the end of the round. Returns it. */
void *keep(rig *r, void *object);
/* The round's results end with its contents. */
void watch(rig *r, void *resource);
void finish_round(rig *r);

/* DATA_WORDS of them, which last until the next call. */
uint32_t *seeded_words(rig *r, bool as_integers);
ID3D11Buffer *make_buffer(rig *r, UINT bind, UINT misc, UINT stride, UINT size, const void *data);
ID3D11Texture2D *make_target(rig *r, DXGI_FORMAT format, UINT bind, UINT samples);
/* Of `components` 32-bit numbers of a signature's type. */
DXGI_FORMAT format_of(uint32_t component_type, uint32_t components);
bindings make_bindings(rig *r, byte_span shader);
/* Once the shader has been made with the linkage. */
void make_instances(rig *r, byte_span shader, bindings *bound);
/* After the work, so that the counters are among the results. */
void watch_counters(rig *r, const bindings *bound);

#endif
