/* What the layer passes down and what it answers, on each road that code takes. */
#include "mock_fixture.h"

#include <shaderc-lite/scl.h>
#include <sys/mman.h>
#include <sys/resource.h>

#define DEVICE_CALL(test, name, ...) CALL(&(test)->stack, name, (test)->stack.device, __VA_ARGS__)

static void spirv_passes_untouched(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    code spirv = compiled(COMPUTE(0001), "");
    VkShaderModule module;
    VkPipeline pipeline;
    assert_int_equal(make_module(&test->stack, spirv, &module), VK_SUCCESS);
    assert_int_equal(make_compute(&test->stack, test->layout, spirv, &pipeline), VK_SUCCESS);
    assert_ptr_equal(mock_find(HANDLE_BITS(module))->code, spirv.bytes);
    assert_ptr_equal(mock_find(HANDLE_BITS(pipeline))->code, spirv.bytes);
    DEVICE_CALL(test, DestroyShaderModule, module, NULL);
    DEVICE_CALL(test, DestroyPipeline, pipeline, NULL);
}

static void frame_calls_are_hooked_only_for_watching(void **state)
{
    static const char *const names[] = {
        "vkCmdBindPipeline",     "vkCmdBindShadersEXT", "vkQueueSubmit", "vkBeginCommandBuffer",
        "vkAcquireNextImageKHR", "vkCreateSampler",     "vkCmdDraw",     "vkQueuePresentKHR"};
    fixture *test = *state;
    for (int level = 0; level < 3; level++) {
        if (level > 0) {
            use_dump();
            use_overrides(level == 2);
        }
        fixture_open(test);
        for (size_t i = 0; i < COUNT_OF(names); i++)
            assert_int_equal(mock_function(&test->stack, names[i]) !=
                                 mock_driver_function(names[i]),
                             level == 2);
        assert_true(mock_function(&test->stack, "vkCmdCopyBuffer") ==
                    mock_driver_function("vkCmdCopyBuffer"));
        assert_null(mock_function(&test->stack, "vkCreateRayTracingPipelinesNV"));
        fixture_close(test);
    }
}

static void expect_refusal(fixture *test, VkPipelineLayout layout, code given, const char *id,
                           const char *words)
{
    unsigned before = test->heard.count;
    VkPipeline pipeline;
    assert_int_equal(make_compute(&test->stack, layout, given, &pipeline),
                     VK_ERROR_INVALID_SHADER_NV);
    assert_null(pipeline);
    assert_contains(test->heard.text, words);
    assert_string_equal(test->heard.id, id);
    assert_int_equal(test->heard.count, before + 1);
}

static void bad_bytes_never_reach_the_driver(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    code spirv = compiled(COMPUTE(0001), "");
    code container = compiled("cs_5_0\ndcl_thread_group 1, 1, 1\nret\n", "--assemble");
    for (size_t size = 0; size < container.size + 20; size++) {
        code cut = size < 20 ? (code){spirv.bytes, size} : (code){container.bytes, size - 20};
        VkShaderModule module;
        unsigned before = test->heard.count;
        if (make_module(&test->stack, cut, &module) == VK_SUCCESS) {
            /* A few letters may be GLSL that waits for its stage. */
            DEVICE_CALL(test, DestroyShaderModule, module, NULL);
            VkPipeline pipeline;
            assert_int_equal(make_compute(&test->stack, test->layout, cut, &pipeline),
                             VK_ERROR_INVALID_SHADER_NV);
        }
        assert_true(test->heard.count > before);
    }
    static const uint32_t two_stages[] = {0x07230203, 0, 0x11, 0x20202020, 0x20202020};
    expect_refusal(test, test->layout, (code){two_stages, sizeof two_stages}, "SCL-4010",
                   "one bit");
    expect_refusal(test, test->layout, text("vs_5_0\nret\n"), "SCL-4011",
                   "is a vertex shader, but it is given for the compute");
}

static void a_stage_that_the_compiler_lacks_takes_only_spirv(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    code codes[] = {text(MARKED(0001)), text(COMPUTE(0001)), compiled(COMPUTE(0001), "")};
    for (size_t i = 0; i < COUNT_OF(codes); i++) {
        chained_stage stage;
        VkComputePipelineCreateInfo info = {
            .stage = chain_stage(&stage, VK_SHADER_STAGE_SUBPASS_SHADING_BIT_HUAWEI, codes[i])};
        VkPipeline pipeline;
        assert_int_equal(
            DEVICE_CALL(test, CreateComputePipelines, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
            i < 2 ? VK_ERROR_INVALID_SHADER_NV : VK_SUCCESS);
        DEVICE_CALL(test, DestroyPipeline, pipeline, NULL);
    }
    assert_int_equal(test->heard.count, 2);
}

static void a_header_names_the_stage_and_is_left_out_of_the_dump(void **state)
{
    static const struct {
        uint32_t header[3];
        char text[sizeof MARKED(0001)];
    } headed = {{0x07230203, 0, VK_SHADER_STAGE_COMPUTE_BIT}, MARKED(0001)};
    code given = {&headed, sizeof headed.header + sizeof headed.text};
    fixture *test = *state;
    use_dump();
    fixture_open(test);
    VkShaderModule module;
    assert_int_equal(make_module(&test->stack, given, &module), VK_SUCCESS);
    assert_int_equal(mock_find(HANDLE_BITS(module))->marker, MARKER(1));
    DEVICE_CALL(test, DestroyShaderModule, module, NULL);
    fixture_close(test);
    code dumped = read_file(file_for("dump", given, "comp"));
    assert_int_equal(dumped.size, strlen(headed.text));
    assert_string_equal(dumped.bytes, headed.text);

    assert_int_equal(scl_stage_from_bit(VK_SHADER_STAGE_MESH_BIT_EXT), SCL_STAGE_MESH);
    assert_int_equal(scl_stage_from_bit(VK_SHADER_STAGE_CALLABLE_BIT_KHR), SCL_STAGE_CALLABLE);
}

static void needs_beyond_the_device_are_refused(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    expect_refusal(test, test->layout,
                   text("#version 450\nlayout(local_size_x = 1) in;\nlayout(binding = 0) buffer B "
                        "{ double b; };\nvoid main() { b *= 3.0; }\n"),
                   "SCL-1030", "shaderFloat64");
    expect_refusal(test, test->layout,
                   text("#version 450\n#extension GL_KHR_shader_subgroup_basic : require\n"
                        "layout(local_size_x = 1) in;\nshared bool first;\nvoid main() { first = "
                        "subgroupElect(); }\n"),
                   "SCL-4012", "no subgroup operations in the compute stage");
    expect_refusal(test, test->layout, text("cs_5_0\ndcl_thread_group 16, 16, 1\nret\n"),
                   "SCL-4012", "needs 256 invocations in a workgroup, but the device allows 128");
    expect_refusal(test, test->layout,
                   text("#version 450\nstruct S { vec3 a; float b[2]; };\nlayout(constant_id = 0) "
                        "const int n = 9999;\n"
                        "shared S s[1000]; shared uint k[n], unused[9999];\n"
                        "void main() { s[k[0]].a = vec3(1); }\n"),
                   "SCL-4012", "needs 20004 bytes of shared memory, but the device allows 16384");
    expect_refusal(
        test, test->layout,
        text("#version 450\nlayout(local_size_x = 1) in;\nlayout(push_constant) uniform "
             "P { uint p; };\nlayout(binding = 0) buffer B { uint b; };\nvoid main() { b = p; }\n"),
        "SCL-4024", "no range for the compute stage");
}

static void layout_faults_are_told_in_the_shaders_terms(void **state)
{
    static const struct {
        VkDescriptorSetLayoutBinding binding;
        const char *id;
        const char *words;
    } cases[] = {
        {{386, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2, VK_SHADER_STAGE_ALL, NULL},
         "SCL-4020",
         "(set 0, binding 387) is not in"},
        {{387, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 0, VK_SHADER_STAGE_ALL, NULL}, "SCL-4020", "u3"},
        {{387, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 2, VK_SHADER_STAGE_ALL, NULL},
         "SCL-4021",
         "STORAGE_BUFFER, but the pipeline layout has STORAGE_IMAGE"},
        {{387, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2, VK_SHADER_STAGE_VERTEX_BIT, NULL},
         "SCL-4022",
         "compute stage"},
        {{387, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_ALL, NULL},
         "SCL-4023",
         "array of 2"},
        {{387, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER_DYNAMIC, 2, VK_SHADER_STAGE_ALL, NULL},
         NULL,
         NULL},
    };
    fixture *test = *state;
    fixture_open(test);
    /* The second range is never used, so the layout may lack it. */
    code shader = text("cs_5_1\ndcl_uav_raw U0[3:4], space=0\ndcl_uav_raw U1[0:0], space=5\n"
                       "dcl_thread_group 1, 1, 1\nstore_raw U0[4].x, l(0), l(1)\nret\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        VkPipelineLayout layout;
        VkPipeline pipeline = VK_NULL_HANDLE;
        make_layout(&test->stack, cases[i].binding, &layout);
        if (cases[i].id)
            expect_refusal(test, layout, shader, cases[i].id, cases[i].words);
        else
            assert_int_equal(make_compute(&test->stack, layout, shader, &pipeline), VK_SUCCESS);
        DEVICE_CALL(test, DestroyPipeline, pipeline, NULL);
        DEVICE_CALL(test, DestroyPipelineLayout, layout, NULL);
    }
}

static void one_faulty_pipeline_spares_its_batch(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    code codes[] = {text(MARKED(0001)), text(FAULTY), compiled(COMPUTE(0003), ""),
                    text(MARKED(0004))};
    chained_stage stages[4];
    VkComputePipelineCreateInfo infos[4];
    for (int i = 0; i < 4; i++)
        infos[i] = (VkComputePipelineCreateInfo){
            .flags = i < 2 ? VK_PIPELINE_CREATE_ALLOW_DERIVATIVES_BIT
                           : VK_PIPELINE_CREATE_DERIVATIVE_BIT,
            .stage = chain_stage(&stages[i], VK_SHADER_STAGE_COMPUTE_BIT, codes[i]),
            .layout = test->layout,
            .basePipelineIndex = i - 2,
        };
    VkPipeline made[4];
    assert_int_equal(
        DEVICE_CALL(test, CreateComputePipelines, VK_NULL_HANDLE, 4, infos, NULL, made),
        VK_ERROR_INVALID_SHADER_NV);
    assert_null(made[1]);
    assert_int_equal(mock_find(HANDLE_BITS(made[2]))->base, HANDLE_BITS(made[0]));
    assert_int_equal(mock_find(HANDLE_BITS(made[3]))->marker, MARKER(4));
    assert_int_equal(mock_find(HANDLE_BITS(made[3]))->flags, 0);
    for (int i = 0; i < 4; i++)
        DEVICE_CALL(test, DestroyPipeline, made[i], NULL);

    infos[1].flags |= VK_PIPELINE_CREATE_EARLY_RETURN_ON_FAILURE_BIT;
    assert_int_equal(
        DEVICE_CALL(test, CreateComputePipelines, VK_NULL_HANDLE, 4, infos, NULL, made),
        VK_ERROR_INVALID_SHADER_NV);
    assert_true(made[0] && !made[1] && !made[2] && !made[3]);
    assert_int_equal(test->heard.count, 2);
    DEVICE_CALL(test, DestroyPipeline, made[0], NULL);
}

static void ray_tracing_is_translated_and_not_deferred(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    VkPhysicalDeviceRayTracingPipelineFeaturesKHR rays = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_RAY_TRACING_PIPELINE_FEATURES_KHR,
        .rayTracingPipeline = VK_TRUE};
    mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    mock_create_device(stack, (VkDeviceCreateInfo){.pNext = &rays});
    code miss =
        text("#version 460\n#extension GL_EXT_ray_tracing : require\nbuffer B { uint b; };\n"
             "void main() { b = 0x7e570009u + gl_LaunchIDEXT.x; }\n");
    chained_stage chained[3];
    VkPipelineShaderStageCreateInfo stages[] = {
        chain_stage(&chained[0], VK_SHADER_STAGE_RAYGEN_BIT_KHR, miss),
        chain_stage(&chained[1], VK_SHADER_STAGE_MISS_BIT_KHR, miss),
        chain_stage(&chained[2], VK_SHADER_STAGE_MISS_BIT_KHR, miss)};
    VkRayTracingPipelineCreateInfoKHR info = {.stageCount = 3, .pStages = stages};
    VkPipeline pipeline;
    assert_int_equal(DEVICE_CALL(test, CreateRayTracingPipelinesKHR,
                                 HANDLE_FROM_BITS(VkDeferredOperationKHR, 1), VK_NULL_HANDLE, 1,
                                 &info, NULL, &pipeline),
                     VK_OPERATION_NOT_DEFERRED_KHR);
    assert_int_equal(mock_find(HANDLE_BITS(pipeline))->marker, MARKER(9));
    assert_false(mock_find(HANDLE_BITS(pipeline))->deferred);
    DEVICE_CALL(test, DestroyPipeline, pipeline, NULL);
}

static void a_shader_object_on_a_descriptor_heap_needs_no_sets(void **state)
{
    fixture *test = *state;
    fixture_open_watching(test);
    code given = text(MARKED(0001));
    VkShaderCreateInfoEXT info = {.stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                  .codeType = VK_SHADER_CODE_TYPE_SPIRV_EXT,
                                  .codeSize = given.size,
                                  .pCode = given.bytes,
                                  .pName = "main"};
    VkShaderEXT made;
    assert_int_equal(DEVICE_CALL(test, CreateShadersEXT, 1, &info, NULL, &made),
                     VK_ERROR_INITIALIZATION_FAILED);
    info.flags = VK_SHADER_CREATE_DESCRIPTOR_HEAP_BIT_EXT;
    assert_int_equal(DEVICE_CALL(test, CreateShadersEXT, 1, &info, NULL, &made), VK_SUCCESS);
    DEVICE_CALL(test, DestroyShaderEXT, made, NULL);
}

static void one_faulty_shader_object_spares_the_others(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    code codes[] = {text(FAULTY), text("cs_5_0\ndcl_thread_group 1, 1, 1\nret\n"),
                    text("a driver's binary")};
    VkShaderCreateInfoEXT infos[3];
    for (int i = 0; i < 3; i++)
        infos[i] = (VkShaderCreateInfoEXT){.stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                           .codeType = i < 2 ? VK_SHADER_CODE_TYPE_SPIRV_EXT
                                                             : VK_SHADER_CODE_TYPE_BINARY_EXT,
                                           .codeSize = codes[i].size,
                                           .pCode = codes[i].bytes,
                                           .pName = "main"};
    VkShaderEXT made[3];
    assert_int_equal(DEVICE_CALL(test, CreateShadersEXT, 3, infos, NULL, made),
                     VK_ERROR_INITIALIZATION_FAILED);
    assert_true(!made[0] && made[1] && made[2]);
    assert_int_equal(test->heard.count, 1);
    DEVICE_CALL(test, DestroyShaderEXT, made[1], NULL);
    DEVICE_CALL(test, DestroyShaderEXT, made[2], NULL);
}

static VkShaderModuleIdentifierEXT identifier_of(fixture *test, code given)
{
    VkShaderModuleIdentifierEXT of_code = {0};
    VkShaderModuleIdentifierEXT of_module = {0};
    VkShaderModule module;
    assert_int_equal(make_module(&test->stack, given, &module), VK_SUCCESS);
    DEVICE_CALL(test, GetShaderModuleIdentifierEXT, module, &of_module);
    DEVICE_CALL(test, DestroyShaderModule, module, NULL);
    VkShaderModuleCreateInfo info = {.codeSize = given.size, .pCode = given.bytes};
    DEVICE_CALL(test, GetShaderModuleCreateInfoIdentifierEXT, &info, &of_code);
    assert_memory_equal(of_code.identifier, of_module.identifier, sizeof of_code.identifier);
    return of_code;
}

static void identifiers_agree_and_cannot_bypass_an_override(void **state)
{
    fixture *test = *state;
    for (int overriding = 0; overriding < 2; overriding++) {
        if (overriding)
            use_overrides(false);
        fixture_open(test);
        VkShaderModuleIdentifierEXT waiting = identifier_of(test, text(MARKED(0001)));
        VkShaderModuleIdentifierEXT other = identifier_of(test, text(MARKED(0002)));
        assert_memory_not_equal(waiting.identifier, other.identifier, sizeof other.identifier);
        VkShaderModuleIdentifierEXT known = identifier_of(test, text(COMPUTE(0001)));
        VkPipelineShaderStageModuleIdentifierCreateInfoEXT named = {
            VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_MODULE_IDENTIFIER_CREATE_INFO_EXT, NULL,
            known.identifierSize, known.identifier};
        VkComputePipelineCreateInfo info = {
            .flags = VK_PIPELINE_CREATE_FAIL_ON_PIPELINE_COMPILE_REQUIRED_BIT,
            .stage = {.pNext = &named, .stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "main"}};
        VkPipeline pipeline;
        assert_int_equal(
            DEVICE_CALL(test, CreateComputePipelines, VK_NULL_HANDLE, 1, &info, NULL, &pipeline),
            overriding ? VK_PIPELINE_COMPILE_REQUIRED : VK_SUCCESS);
        DEVICE_CALL(test, DestroyPipeline, pipeline, NULL);
        fixture_close(test);
    }
}

typedef struct binary_lookup {
    uint64_t key;
    VkResult in_drivers_cache;
} binary_lookup;

/* With no code, asks for the global key. */
static binary_lookup look_up_binary(fixture *test, code given)
{
    chained_stage stage;
    VkComputePipelineCreateInfo compute = {
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = chain_stage(&stage, VK_SHADER_STAGE_COMPUTE_BIT, given),
        .layout = test->layout};
    VkPipelineBinaryCreateInfoKHR info = {
        .pPipelineCreateInfo = given.size ? &(VkPipelineCreateInfoKHR){.pNext = &compute} : NULL};
    VkPipelineBinaryKeyKHR key = {0};
    assert_int_equal(DEVICE_CALL(test, GetPipelineKeyKHR, info.pPipelineCreateInfo, &key),
                     VK_SUCCESS);
    binary_lookup found = {.in_drivers_cache =
                               DEVICE_CALL(test, CreatePipelineBinariesKHR, &info, NULL,
                                           &(VkPipelineBinaryHandlesInfoKHR){0})};
    memcpy(&found.key, key.key, sizeof found.key);
    return found;
}

static void pipeline_binaries_follow_the_translation_and_cannot_bypass_an_override(void **state)
{
    fixture *test = *state;
    code spirv = compiled(COMPUTE(0001), "");
    fixture_open(test);
    binary_lookup plain = look_up_binary(test, spirv);
    binary_lookup translated = look_up_binary(test, text(MARKED(0002)));
    assert_true(plain.key == MARKER(1) && plain.in_drivers_cache == VK_SUCCESS);
    assert_true(translated.key == MARKER(2) &&
                translated.in_drivers_cache == VK_PIPELINE_BINARY_MISSING_KHR);
    uint64_t global = look_up_binary(test, (code){0}).key;
    assert_int_equal(global, 0);

    use_overrides(false);
    for (int run = 0; run < 2; run++) {
        fixture_close(test);
        fixture_open(test);
        binary_lookup earlier = plain;
        plain = look_up_binary(test, spirv);
        assert_int_not_equal(plain.key, earlier.key);
        assert_int_equal(plain.key, look_up_binary(test, spirv).key);
        assert_int_equal(plain.in_drivers_cache, VK_PIPELINE_BINARY_MISSING_KHR);
        assert_int_not_equal(look_up_binary(test, (code){0}).key, global);
    }
}

/* The chain is read-only, and its unknown struct ends where memory does. */
static void features_are_added_in_a_copy(void **state)
{
    mock_stack *stack = &((fixture *)*state)->stack;
    enum {
        SIZE = 1 << 16
    };
    char *pages = mmap(NULL, 2 * SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    struct chain {
        VkPhysicalDeviceFeatures2 basic;
        VkPhysicalDeviceVulkan12Features merged;
        mock_foreign_struct foreign;
    } *given = (struct chain *)(pages + SIZE) - 1;
    *given = (struct chain){
        {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &given->foreign, {.wideLines = VK_TRUE}},
        {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES},
        {MOCK_FOREIGN_TYPE, &given->merged, .payload = 77}};
    mprotect(pages, SIZE, PROT_READ);
    mprotect(pages + SIZE, SIZE, PROT_NONE);
    mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    assert_int_equal(mock_create_device(stack, (VkDeviceCreateInfo){.pNext = given}), VK_SUCCESS);
    assert_true(stack->features.wideLines && stack->features.shaderInt64 &&
                stack->features.geometryShader && stack->scalar_layout);
    assert_false(stack->features.shaderFloat64 || stack->features.robustBufferAccess ||
                 stack->robust_images);
    assert_int_equal(stack->foreign_payload, 77);
    assert_string_equal(stack->extensions, "");
    munmap(pages, 2 * SIZE);
}

static void a_chain_is_copied_with_no_descriptors_left(void **state)
{
    mock_stack *stack = &((fixture *)*state)->stack;
    VkPhysicalDeviceFeatures2 basic = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2};
    mock_foreign_struct foreign = {MOCK_FOREIGN_TYPE, &basic, .payload = 78};
    mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    struct rlimit before;
    getrlimit(RLIMIT_NOFILE, &before);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){0, before.rlim_max});
    VkResult result = mock_create_device(stack, (VkDeviceCreateInfo){.pNext = &foreign});
    setrlimit(RLIMIT_NOFILE, &before);
    assert_int_equal(result, VK_SUCCESS);
    assert_int_equal(stack->foreign_payload, 78);
}

static void a_device_never_fails_for_an_added_feature(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    VkDebugUtilsMessengerCreateInfoEXT info = messenger_for(&test->heard);
    mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    CALL(stack, CreateDebugUtilsMessengerEXT, stack->instance, &info, NULL, &test->messenger);
    stack->refuses_int64 = true;
    VkPhysicalDeviceFeatures own = {.shaderInt64 = VK_TRUE};
    assert_int_equal(mock_create_device(stack, (VkDeviceCreateInfo){.pEnabledFeatures = &own}),
                     VK_ERROR_FEATURE_NOT_PRESENT);
    assert_int_equal(test->heard.count, 0);
    assert_int_equal(mock_create_device(stack, (VkDeviceCreateInfo){0}), VK_SUCCESS);
    assert_string_equal(test->heard.id, "SCL-4005");
    expect_refusal(
        test, VK_NULL_HANDLE,
        text("#version 450\n#extension GL_ARB_gpu_shader_int64 : require\n"
             "layout(local_size_x = 1) in;\nbuffer B { int64_t b; };\nvoid main() { b *= 3l; }\n"),
        "SCL-1030", "shaderInt64");
}

static void descriptors_in_a_programs_buffers_keep_their_size(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    const char *name = "VK_EXT_descriptor_buffer";
    setenv("LIVESHADER_ROBUST", "1", true);
    for (VkBool32 asked = 0; asked < 2; asked++) {
        VkPhysicalDeviceFeatures features = {.robustBufferAccess = asked};
        mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
        mock_create_device(stack, (VkDeviceCreateInfo){.enabledExtensionCount = 1,
                                                       .ppEnabledExtensionNames = &name,
                                                       .pEnabledFeatures = &features});
        assert_int_equal(stack->features.robustBufferAccess, asked);
        assert_int_equal(stack->robust_images, asked);
        fixture_close(test);
    }
}

static void robust_access_needs_the_extension_or_the_setting(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    const char *names[] = {"VK_NV_glsl_shader", "VK_EXT_shader_object"};
    mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    mock_create_device(
        stack, (VkDeviceCreateInfo){.enabledExtensionCount = 2, .ppEnabledExtensionNames = names});
    assert_true(stack->features.robustBufferAccess && stack->robust_images && stack->scalar_layout);
    assert_false(stack->features.geometryShader);
    assert_string_equal(stack->extensions, "VK_EXT_shader_object VK_EXT_robustness2 ");
    fixture_close(test);
    setenv("LIVESHADER_ROBUST", "1", true);
    fixture_open(test);
    assert_true(stack->features.robustBufferAccess && stack->robust_images);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(spirv_passes_untouched),
        MOCK_TEST(frame_calls_are_hooked_only_for_watching),
        MOCK_TEST(bad_bytes_never_reach_the_driver),
        MOCK_TEST(a_stage_that_the_compiler_lacks_takes_only_spirv),
        MOCK_TEST(a_header_names_the_stage_and_is_left_out_of_the_dump),
        MOCK_TEST(needs_beyond_the_device_are_refused),
        MOCK_TEST(layout_faults_are_told_in_the_shaders_terms),
        MOCK_TEST(one_faulty_pipeline_spares_its_batch),
        MOCK_TEST(ray_tracing_is_translated_and_not_deferred),
        MOCK_TEST(a_shader_object_on_a_descriptor_heap_needs_no_sets),
        MOCK_TEST(one_faulty_shader_object_spares_the_others),
        MOCK_TEST(identifiers_agree_and_cannot_bypass_an_override),
        MOCK_TEST(pipeline_binaries_follow_the_translation_and_cannot_bypass_an_override),
        MOCK_TEST(features_are_added_in_a_copy),
        MOCK_TEST(a_chain_is_copied_with_no_descriptors_left),
        MOCK_TEST(a_device_never_fails_for_an_added_feature),
        MOCK_TEST(descriptors_in_a_programs_buffers_keep_their_size),
        MOCK_TEST(robust_access_needs_the_extension_or_the_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
