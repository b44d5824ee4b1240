/* What the layer does on a device that lacks what every real driver here has. */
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(robust_access_stays_off_beside_updates_after_binding),
        MOCK_TEST(a_missing_stage_is_refused_by_its_feature),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
