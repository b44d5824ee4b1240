# The compiler: one set of objects, offered as a static library, a shared library and a command.

add_library(scl_objects OBJECT
    base/arena.c base/diagnostics.c base/feature.c base/map.c base/number.c base/options.c
    base/stage.c base/text.c)
target_include_directories(scl_objects PUBLIC . include)
target_link_libraries(scl_objects PUBLIC m)
add_subdirectory(dxbc)
add_subdirectory(glsl)
add_subdirectory(glsl/preprocessor)

add_library(shaderc-lite-static STATIC $<TARGET_OBJECTS:scl_objects>)
set_target_properties(shaderc-lite-static PROPERTIES OUTPUT_NAME shaderc-lite)
target_include_directories(shaderc-lite-static PUBLIC include)
target_link_libraries(shaderc-lite-static PUBLIC m)
