/* What the layer does on devices that no real driver here can run. */
#include "mock_fixture.h"

static void robust_access_stays_off_beside_updates_after_binding(void **state)
{
    fixture *test = *state;
    setenv("LIVESHADER_ROBUST", "1", true);
    for (VkBool32 updates = 0; updates < 2; updates++) {
        VkPhysicalDeviceVulkan12Features asked = {
            .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
            .descriptorBindingStorageBufferUpdateAfterBind = updates,
        };
        mock_create_instance(&test->stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
        mock_create_device(&test->stack, (VkDeviceCreateInfo){.pNext = &asked});
        assert_int_equal(test->stack.features.robustBufferAccess, !updates);
        fixture_close(test);
    }
}

/* Such a device reports 0 for the stage's limits, which is not the reason. */
static void a_missing_stage_is_refused_by_its_feature(void **state)
{
    fixture *test = *state;
    fixture_open(test);
    VkShaderModule module;
    code control = text("#version 450\n#pragma shader_stage(tesscontrol)\n"
                        "layout(vertices = 3) out; void main() {}\n");
    assert_int_equal(make_module(&test->stack, control, &module), VK_ERROR_INVALID_SHADER_NV);
    assert_int_equal(test->heard.count, 1);
    assert_contains(test->heard.text, "tessellationShader");
}

static uint64_t digest_on(fixture *test, VkDriverId driver, const char *flags, const char *listing)
{
    setenv("LIVESHADER_OPTIONS", flags, true);
    mock_create_instance(&test->stack, vkNegotiateLoaderLayerInterfaceVersion, NULL, NULL);
    test->stack.driver = driver;
    mock_create_device(&test->stack, (VkDeviceCreateInfo){0});
    VkShaderModule module;
    code shader = compiled(listing, "--assemble");
    assert_int_equal(make_module(&test->stack, shader, &module), VK_SUCCESS);
    uint64_t digest = mock_find(HANDLE_BITS(module))->identity;
    CALL(&test->stack, DestroyShaderModule, test->stack.device, module, NULL);
    fixture_close(test);
    return digest;
}

static void check_only_radv_gets(fixture *test, const char *on, const char *off,
                                 const char *listing)
{
    uint64_t without = digest_on(test, VK_DRIVER_ID_MESA_TURNIP, "", listing);
    uint64_t with = digest_on(test, VK_DRIVER_ID_MESA_TURNIP, on, listing);
    assert_int_not_equal(with, without);
    assert_int_equal(digest_on(test, VK_DRIVER_ID_MESA_RADV, "", listing), with);
    assert_int_equal(digest_on(test, VK_DRIVER_ID_MESA_RADV, off, listing), without);
}

static void only_radv_is_left_with_conversions(void **state)
{
    check_only_radv_gets(*state, "--native-conversions", "--no-native-conversions",
                         "vs_5_0\ndcl_input v0.x\ndcl_output o0.x\nftou o0.x, v0.x\nret\n");
}

static void only_radv_gets_every_mad_fused(void **state)
{
    check_only_radv_gets(*state, "--fused-mad", "--no-fused-mad",
                         "ps_5_0\ndcl_globalFlags refactoringAllowed\ndcl_input_ps linear v0.xyz\n"
                         "dcl_output o0.x\nmad o0.x, v0.x, v0.y, v0.z\nret\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(robust_access_stays_off_beside_updates_after_binding),
        MOCK_TEST(a_missing_stage_is_refused_by_its_feature),
        MOCK_TEST(only_radv_is_left_with_conversions),
        MOCK_TEST(only_radv_gets_every_mad_fused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
