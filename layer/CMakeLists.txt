# The Vulkan layer and its launcher.
