/* Loads the 32-bit layer above the mock driver, and passes it a shader of each language. */
#include "mock_driver.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

static const char *const shaders[] = {
    "#version 450\n#pragma shader_stage(compute)\nlayout(local_size_x = 1) in;\n"
    "buffer B { uint b; };\nvoid main() { b = 0x7e570000u + uint(sqrt(49.0)); }\n",
    "cs_5_0\ndcl_uav_raw u0\ndcl_thread_group 1, 1, 1\nstore_raw u0.x, l(0), l(0x7e570007)\nret\n",
};

int main(int count, char **arguments)
{
    void *layer = count == 2 ? dlopen(arguments[1], RTLD_NOW) : NULL;
    void *entry = layer ? dlsym(layer, "vkNegotiateLoaderLayerInterfaceVersion") : NULL;
    mock_stack stack;
    if (!entry ||
        mock_create_instance(&stack, (PFN_vkNegotiateLoaderLayerInterfaceVersion)entry, NULL,
                             NULL) != VK_SUCCESS ||
        mock_create_device(&stack, (VkDeviceCreateInfo){0}) != VK_SUCCESS) {
        fputs("the layer does not start\n", stderr);
        return 1;
    }
    unsigned faults = 0;
    for (size_t i = 0; i < COUNT_OF(shaders); i++) {
        VkShaderModuleCreateInfo info = {.codeSize = strlen(shaders[i]),
                                         .pCode = (const void *)shaders[i]};
        VkShaderModule module;
        faults +=
            CALL(&stack, CreateShaderModule, stack.device, &info, NULL, &module) != VK_SUCCESS ||
            mock_find(HANDLE_BITS(module))->marker != MARKER(7);
        CALL(&stack, DestroyShaderModule, stack.device, module, NULL);
    }
    mock_close(&stack, NULL);
    return faults || mock_misuses() || mock_live_objects();
}
