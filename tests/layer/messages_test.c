/* Where diagnostics go, and where settings come from. */
#include "mock_fixture.h"

#include "state/settings.h"

#include <stdio.h>

static void pass_faulty(mock_stack *stack)
{
    VkShaderModule module;
    assert_int_equal(make_module(stack, text(FAULTY), &module), VK_ERROR_INVALID_SHADER_NV);
    assert_null(module);
}

static void each_matching_messenger_hears_once(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open(test);
    inbox heard[3] = {0};
    VkDebugUtilsMessengerEXT messengers[3];
    VkDebugUtilsMessengerCreateInfoEXT infos[] = {
        messenger_for(&heard[0]), messenger_for(&heard[1]), messenger_for(&heard[2])};
    infos[0].messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT;
    infos[1].messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT;
    infos[2].messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT;
    for (int i = 0; i < 3; i++)
        CALL(stack, CreateDebugUtilsMessengerEXT, stack->instance, &infos[i], NULL, &messengers[i]);
    capture_stderr();
    pass_faulty(stack);
    for (int i = 0; i < 3; i++)
        CALL(stack, DestroyDebugUtilsMessengerEXT, stack->instance, messengers[i], NULL);
    pass_faulty(stack);
    assert_string_equal(captured_stderr(), "");
    assert_true(test->heard.count == 2 && heard[0].count == 1 && !heard[1].count &&
                !heard[2].count);
    assert_contains(test->heard.text, ":3:15: error: ");
    assert_contains(test->heard.text, test->heard.id);
}

static void a_warning_is_given_once_however_often_the_module_is_linked(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open(test);
    VkComputePipelineCreateInfo info = {
        .stage = {.stage = VK_SHADER_STAGE_COMPUTE_BIT, .pName = "CSMain"}, .layout = test->layout};
    make_module(stack, text(MARKED(0001) "#extension GL_unheard_of : warn\n"), &info.stage.module);
    for (int i = 0; i < 2; i++) {
        VkPipeline pipeline;
        assert_int_equal(CALL(stack, CreateComputePipelines, stack->device, VK_NULL_HANDLE, 1,
                              &info, NULL, &pipeline),
                         VK_SUCCESS);
        CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
    }
    CALL(stack, DestroyShaderModule, stack->device, info.stage.module, NULL);
    assert_int_equal(test->heard.count, 1);
}

static VkBool32 count_report(VkDebugReportFlagsEXT flags, VkDebugReportObjectTypeEXT type,
                             uint64_t object, size_t location, int32_t number, const char *prefix,
                             const char *message, void *count)
{
    (void)type, (void)object, (void)location, (void)number, (void)prefix;
    *(int *)count += flags == VK_DEBUG_REPORT_ERROR_BIT_EXT && strstr(message, "missing");
    return VK_FALSE;
}

static void without_a_messenger_it_is_debug_report_then_stderr(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open(test);
    int count = 0;
    VkDebugReportCallbackCreateInfoEXT info = {
        VK_STRUCTURE_TYPE_DEBUG_REPORT_CALLBACK_CREATE_INFO_EXT, NULL,
        VK_DEBUG_REPORT_ERROR_BIT_EXT, count_report, &count};
    VkDebugReportCallbackEXT callback;
    CALL(stack, CreateDebugReportCallbackEXT, stack->instance, &info, NULL, &callback);
    pass_faulty(stack);
    assert_int_equal(count, 0);
    CALL(stack, DestroyDebugUtilsMessengerEXT, stack->instance, test->messenger, NULL);
    test->messenger = VK_NULL_HANDLE;
    pass_faulty(stack);
    CALL(stack, DestroyDebugReportCallbackEXT, stack->instance, callback, NULL);
    capture_stderr();
    pass_faulty(stack);
    const char *printed = captured_stderr();
    assert_contains(printed, "missing");
    assert_true(count == 1 && test->heard.count == 1);
}

static VkBool32 leave(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                      VkDebugUtilsMessageTypeFlagsEXT type,
                      const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)type, (void)data;
    fixture *test = user;
    CALL(&test->stack, DestroyDebugUtilsMessengerEXT, test->stack.instance, test->messenger, NULL);
    test->messenger = VK_NULL_HANDLE;
    return VK_FALSE;
}

static void no_lock_is_held_in_a_callback(void **state)
{
    fixture *test = *state;
    mock_stack *stack = &test->stack;
    fixture_open(test);
    VkDebugUtilsMessengerEXT first = test->messenger;
    VkDebugUtilsMessengerCreateInfoEXT info = messenger_for(NULL);
    info.pfnUserCallback = leave;
    info.pUserData = test;
    CALL(stack, CreateDebugUtilsMessengerEXT, stack->instance, &info, NULL, &test->messenger);
    pass_faulty(stack);
    assert_null(test->messenger);
    test->messenger = first;
}

/* Returns the marker of a shader that takes it from the macro VALUE. */
static uint32_t value_with(fixture *test, const void *chain)
{
    mock_stack *stack = &test->stack;
    assert_int_equal(
        mock_create_instance(stack, vkNegotiateLoaderLayerInterfaceVersion, chain, NULL),
        VK_SUCCESS);
    mock_create_device(stack, (VkDeviceCreateInfo){0});
    VkPipeline pipeline;
    assert_int_equal(
        make_compute(stack, VK_NULL_HANDLE,
                     text("#version 450\nlayout(local_size_x = 1) in;\nbuffer B { uint b; };\n"
                          "void main() { b = 0x7e570000u + VALUE; }\n"),
                     &pipeline),
        VK_SUCCESS);
    uint32_t marker = mock_find(HANDLE_BITS(pipeline))->marker;
    CALL(stack, DestroyPipeline, stack->device, pipeline, NULL);
    mock_close(stack, NULL);
    return marker;
}

static void the_environment_wins_over_the_file_over_the_program(void **state)
{
    const char *words[] = {"-w", "-DVALUE=1"};
    VkLayerSettingEXT given[] = {
        {LAYER_NAME, "options", VK_LAYER_SETTING_TYPE_STRING_EXT, 2, words},
        {"VK_LAYER_other", "options", VK_LAYER_SETTING_TYPE_STRING_EXT, 1, words}};
    VkLayerSettingsCreateInfoEXT chain = {VK_STRUCTURE_TYPE_LAYER_SETTINGS_CREATE_INFO_EXT, NULL, 2,
                                          given};
    assert_int_equal(value_with(*state, &chain), MARKER(1));
    save(workspace_path("vk_layer_settings.txt"),
         text("\xef\xbb\xbf  liveshader_translate.options\t= -DVALUE=2 # two\r\n"
              "# liveshader_translate.options = -DVALUE=8\nother.options = -DVALUE=9"));
    assert_int_equal(value_with(*state, &chain), MARKER(2));
    setenv("LIVESHADER_OPTIONS", "-DVALUE=3", true);
    assert_int_equal(value_with(*state, &chain), MARKER(3));
    setenv("VK_LIVESHADER_TRANSLATE_OPTIONS", "-DVALUE=4", true);
    assert_int_equal(value_with(*state, &chain), MARKER(4));
}

static void a_chained_messenger_hears_of_settings_and_of_nothing_later(void **state)
{
    fixture *test = *state;
    save(workspace_path("vk_layer_settings.txt"), text("liveshader_translate.wacth = 1\n"));
    setenv("LIVESHADER_VALIDATE", "perhaps", true);
    setenv("LIVESHADER_WATCH", "1", true);
    VkDebugUtilsMessengerCreateInfoEXT chained = messenger_for(&test->heard);
    mock_create_instance(&test->stack, vkNegotiateLoaderLayerInterfaceVersion, &chained, NULL);
    assert_int_equal(test->heard.count, 3);
    assert_contains(test->heard.text, "'watch' needs the setting 'override_dir'");
    mock_create_device(&test->stack, (VkDeviceCreateInfo){0});
    capture_stderr();
    pass_faulty(&test->stack);
    assert_true(captured_stderr()[0] && test->heard.count == 3);
}

static void unusable_flags_stop_translation(void **state)
{
    fixture *test = *state;
    const char *flags[] = {"--no-such-flag", "-E"};
    for (int i = 0; i < 2; i++) {
        setenv("LIVESHADER_OPTIONS", flags[i], true);
        fixture_open(test);
        VkShaderModule module;
        assert_int_equal(make_module(&test->stack, text(COMPUTE(0001)), &module),
                         VK_ERROR_INVALID_SHADER_NV);
        assert_string_equal(test->heard.id, "SCL-4002");
        fixture_close(test);
    }
}

static void includes_reach_only_the_users_folders(void **state)
{
    fixture *test = *state;
    char buffer[512];
    save(workspace_path("edits/inside.h"), text("\n"));
    save(workspace_path("outside.h"), text("\n"));
    snprintf(buffer, sizeof buffer, "-I \"%s\"", workspace_path("edits"));
    setenv("LIVESHADER_OPTIONS", buffer, true);
    fixture_open(test);
    const char *names[] = {"inside.h", "../outside.h", workspace_path("outside.h")};
    for (int i = 0; i < 3; i++) {
        snprintf(buffer, sizeof buffer,
                 "%s#extension GL_GOOGLE_include_directive : enable\n#include \"%s\"\n",
                 COMPUTE(0001), names[i]);
        VkShaderModule module;
        assert_int_equal(make_module(&test->stack, text(buffer), &module),
                         i ? VK_ERROR_INVALID_SHADER_NV : VK_SUCCESS);
        CALL(&test->stack, DestroyShaderModule, test->stack.device, module, NULL);
    }
}

static void logging_and_validating_tell_of_each_translation(void **state)
{
    fixture *test = *state;
    setenv("LIVESHADER_LOG", "info", true);
    setenv("LIVESHADER_VALIDATE", "1", true);
    fixture_open(test);
    code container = compiled("cs_5_0\ndcl_thread_group 1, 1, 1\nret\n", "--assemble");
    ((char *)container.bytes)[4] ^= 1;
    VkShaderModule module;
    capture_stderr();
    assert_int_equal(make_module(&test->stack, container, &module), VK_SUCCESS);
    const char *printed = captured_stderr();
    char expected[64];
    snprintf(expected, sizeof expected, "%.16s DXBC compute: %zu bytes to ",
             strrchr(file_for("dump", container, ""), '/') + 1, container.size);
    assert_contains(printed, expected);
    assert_string_equal(strchr(printed, '\n'), "\n");
    assert_contains(test->heard.text, "checksum");
    assert_int_equal(test->heard.count, 1);
    CALL(&test->stack, DestroyShaderModule, test->stack.device, module, NULL);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        MOCK_TEST(each_matching_messenger_hears_once),
        MOCK_TEST(a_warning_is_given_once_however_often_the_module_is_linked),
        MOCK_TEST(without_a_messenger_it_is_debug_report_then_stderr),
        MOCK_TEST(no_lock_is_held_in_a_callback),
        MOCK_TEST(the_environment_wins_over_the_file_over_the_program),
        MOCK_TEST(a_chained_messenger_hears_of_settings_and_of_nothing_later),
        MOCK_TEST(unusable_flags_stop_translation),
        MOCK_TEST(includes_reach_only_the_users_folders),
        MOCK_TEST(logging_and_validating_tell_of_each_translation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
