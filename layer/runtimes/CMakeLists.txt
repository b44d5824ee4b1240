# What is known of DXVK and the other runtimes.

add_library(layer-runtimes STATIC
    container.c draft.c dxvk.c origin.c sha1.c trace.c translation.c vkd3d_proton.c wine_path.c)
target_link_libraries(layer-runtimes PUBLIC layer-settings)
