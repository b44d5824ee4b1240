# What is known of DXVK and the other runtimes.

# The decompiler and the vkd3d adapter use this too.
add_library(layer-container STATIC container.c)
target_include_directories(layer-container PUBLIC ..)
target_link_libraries(layer-container PUBLIC shaderc-lite-static)

add_library(layer-runtimes STATIC
    draft.c origin.c sha1.c trace.c translation.c vkd3d_proton.c wine_path.c
    dxvk/fit.c dxvk/names.c dxvk/patches.c dxvk/resources.c dxvk/varyings.c)
target_link_libraries(layer-runtimes PUBLIC layer-settings layer-container)
