# The Vulkan layer and its launcher.

add_subdirectory(companion)
