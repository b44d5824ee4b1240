/* A Direct3D 12 program, to be run under `liveshader --vkd3d`. It dispatches with root constants, a
 * register space, a descriptor table and a UAV counter.
 *
 * vkd3d 1.2 cannot even scan a shader with doubles, and gets ftoi of a huge number wrong, so right
 * answers show that the adapter described the counter and that the shader came through the layer.
 */
#define COBJMACROS
#define INITGUID
#define WIDL_C_INLINE_WRAPPERS
#include "samples.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <vkd3d_utils.h>

#define CHECK(call) check(call, #call)

enum {
    COUNTER_OFFSET = D3D12_UAV_COUNTER_PLACEMENT_ALIGNMENT,
    BUFFER_BYTES = COUNTER_OFFSET + 4,
    ELEMENT_BYTES = 8,
    ELEMENT_COUNT = 3,
};

static const char listing[] = "cs_5_1\n"
                              "dcl_constantbuffer CB0[2:2][1], immediateIndexed, space=5\n"
                              "dcl_uav_structured U0[1:1], 8, space=0\n"
                              "dcl_temps 2\n"
                              "dcl_thread_group 3, 1, 1\n"
                              "imm_atomic_alloc r0.z, U0[1]\n"
                              "iadd r0.x, r0.z, CB0[2][0].x\n"
                              "ftod r1.xy, CB0[2][0].y\n"
                              "dadd r1.xy, r1.xyxy, r1.xyxy\n"
                              "dtof r1.x, r1.xyxy\n"
                              "ftoi r0.y, r1.x\n"
                              "store_structured U0[1].xy, r0.z, l(0), r0.xyxx\n"
                              "ret\n";

/* vkd3d 1.2 has no arrays of descriptors, so this must be refused before it reaches the driver. */
static const char unbounded_listing[] = "cs_5_1\n"
                                        "dcl_uav_raw U0[1:*], space=0\n"
                                        "dcl_input vThreadGroupID.x\n"
                                        "dcl_thread_group 1, 1, 1\n"
                                        "store_raw U0[vThreadGroupID.x + 1].x, l(0), l(1)\n"
                                        "ret\n";

static ID3D12Device *device;

static void check(HRESULT result, const char *call)
{
    if (FAILED(result)) {
        printf("%s gave %#x\n", call, (unsigned)result);
        exit(1);
    }
}

static ID3D12RootSignature *create_root_signature(void)
{
    const D3D12_DESCRIPTOR_RANGE range = {D3D12_DESCRIPTOR_RANGE_TYPE_UAV, 1, 1, 0, 0};
    const D3D12_ROOT_PARAMETER parameters[] = {
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS, .Constants = {0, 0, 3}},
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_32BIT_CONSTANTS, .Constants = {2, 5, 2}},
        {.ParameterType = D3D12_ROOT_PARAMETER_TYPE_DESCRIPTOR_TABLE,
         .DescriptorTable = {1, &range}},
    };
    const D3D12_ROOT_SIGNATURE_DESC description = {.NumParameters = COUNT_OF(parameters),
                                                   .pParameters = parameters};
    ID3DBlob *blob = NULL;
    void *signature = NULL;
    CHECK(D3D12SerializeRootSignature(&description, D3D_ROOT_SIGNATURE_VERSION_1, &blob, NULL));
    CHECK(ID3D12Device_CreateRootSignature(device, 0, ID3D10Blob_GetBufferPointer(blob),
                                           ID3D10Blob_GetBufferSize(blob), &IID_ID3D12RootSignature,
                                           &signature));
    return signature;
}

static HRESULT create_pipeline(ID3D12RootSignature *signature, const char *text, void **pipeline)
{
    sample shader = {.code = checked(strdup(text)), .size = strlen(text)};
    CHECK(sample_assemble(&shader) ? S_OK : E_FAIL);
    const D3D12_COMPUTE_PIPELINE_STATE_DESC description = {.pRootSignature = signature,
                                                           .CS = {shader.code, shader.size}};
    HRESULT result = ID3D12Device_CreateComputePipelineState(device, &description,
                                                             &IID_ID3D12PipelineState, pipeline);
    free(shader.code);
    return result;
}

/* One that both the shader and this program can reach. */
static ID3D12Resource *create_buffer(void)
{
    const D3D12_HEAP_PROPERTIES heap = {.Type = D3D12_HEAP_TYPE_CUSTOM,
                                        .CPUPageProperty = D3D12_CPU_PAGE_PROPERTY_WRITE_BACK,
                                        .MemoryPoolPreference = D3D12_MEMORY_POOL_L0};
    const D3D12_RESOURCE_DESC description = {
        .Dimension = D3D12_RESOURCE_DIMENSION_BUFFER,
        .Width = BUFFER_BYTES,
        .Height = 1,
        .DepthOrArraySize = 1,
        .MipLevels = 1,
        .SampleDesc.Count = 1,
        .Layout = D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
        .Flags = D3D12_RESOURCE_FLAG_ALLOW_UNORDERED_ACCESS,
    };
    void *buffer = NULL;
    CHECK(ID3D12Device_CreateCommittedResource(device, &heap, D3D12_HEAP_FLAG_NONE, &description,
                                               D3D12_RESOURCE_STATE_UNORDERED_ACCESS, NULL,
                                               &IID_ID3D12Resource, &buffer));
    return buffer;
}

static ID3D12DescriptorHeap *create_view(ID3D12Resource *buffer)
{
    const D3D12_DESCRIPTOR_HEAP_DESC description = {D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, 1,
                                                    D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE, 0};
    void *heap = NULL;
    CHECK(
        ID3D12Device_CreateDescriptorHeap(device, &description, &IID_ID3D12DescriptorHeap, &heap));
    const D3D12_UNORDERED_ACCESS_VIEW_DESC view = {
        .ViewDimension = D3D12_UAV_DIMENSION_BUFFER,
        .Buffer = {.NumElements = ELEMENT_COUNT,
                   .StructureByteStride = ELEMENT_BYTES,
                   .CounterOffsetInBytes = COUNTER_OFFSET},
    };
    ID3D12Device_CreateUnorderedAccessView(
        device, buffer, buffer, &view,
        ID3D12DescriptorHeap_GetCPUDescriptorHandleForHeapStart(heap));
    return heap;
}

static ID3D12GraphicsCommandList *record(ID3D12DescriptorHeap *heap)
{
    ID3D12RootSignature *signature = create_root_signature();
    void *allocator = NULL;
    void *list = NULL;
    void *pipeline = NULL;
    CHECK(FAILED(create_pipeline(signature, unbounded_listing, &pipeline)) ? S_OK : E_FAIL);
    CHECK(create_pipeline(signature, listing, &pipeline));
    CHECK(ID3D12Device_CreateCommandAllocator(device, D3D12_COMMAND_LIST_TYPE_DIRECT,
                                              &IID_ID3D12CommandAllocator, &allocator));
    CHECK(ID3D12Device_CreateCommandList(device, 0, D3D12_COMMAND_LIST_TYPE_DIRECT, allocator,
                                         pipeline, &IID_ID3D12GraphicsCommandList, &list));
    const struct {
        uint32_t first;
        float huge;
    } constants = {70, 1.5e9F};
    ID3D12GraphicsCommandList_SetComputeRootSignature(list, signature);
    ID3D12GraphicsCommandList_SetDescriptorHeaps(list, 1, &heap);
    ID3D12GraphicsCommandList_SetComputeRoot32BitConstants(list, 1, 2, &constants, 0);
    ID3D12GraphicsCommandList_SetComputeRootDescriptorTable(
        list, 2, ID3D12DescriptorHeap_GetGPUDescriptorHandleForHeapStart(heap));
    ID3D12GraphicsCommandList_Dispatch(list, 1, 1, 1);
    CHECK(ID3D12GraphicsCommandList_Close(list));
    return list;
}

static void run(ID3D12CommandList *list)
{
    void *queue = NULL;
    void *fence = NULL;
    CHECK(ID3D12Device_CreateCommandQueue(device, &(D3D12_COMMAND_QUEUE_DESC){0},
                                          &IID_ID3D12CommandQueue, &queue));
    CHECK(ID3D12Device_CreateFence(device, 0, D3D12_FENCE_FLAG_NONE, &IID_ID3D12Fence, &fence));
    HANDLE done = vkd3d_create_event();
    ID3D12CommandQueue_ExecuteCommandLists(queue, 1, &list);
    CHECK(ID3D12CommandQueue_Signal(queue, fence, 1));
    CHECK(ID3D12Fence_SetEventOnCompletion(fence, 1, done));
    vkd3d_wait_event(done, VKD3D_INFINITE);
}

int main(void)
{
    CHECK(D3D12CreateDevice(NULL, D3D_FEATURE_LEVEL_11_0, &IID_ID3D12Device, (void **)&device));
    ID3D12Resource *buffer = create_buffer();
    int32_t *words = NULL;
    CHECK(ID3D12Resource_Map(buffer, 0, NULL, (void **)&words));
    memset(words, 0, BUFFER_BYTES);
    run((ID3D12CommandList *)record(create_view(buffer)));

    bool is_right = words[COUNTER_OFFSET / 4] == ELEMENT_COUNT;
    printf("counter: %d\n", words[COUNTER_OFFSET / 4]);
    for (int32_t i = 0; i < ELEMENT_COUNT; i++, words += ELEMENT_BYTES / 4) {
        printf("element %d: %d %d\n", i, words[0], words[1]);
        is_right &= words[0] == 70 + i && words[1] == INT32_MAX;
    }
    return !is_right;
}
