# The stand-ins for glslc, glslang and libshaderc. They lie in a folder of their own, so that only
# those who put it on a search path get them.

set(folder ${CMAKE_INSTALL_LIBDIR}/shaderc-lite)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})

add_library(scl-standins STATIC glslang.c glslc.c limits.c standins.c)
target_link_libraries(scl-standins PUBLIC scl-command)
add_custom_target(standins)

foreach(name glslc glslang)
    add_executable(standin-${name} ../cli/main.c)
    target_compile_definitions(standin-${name} PRIVATE SYNTAX=${name}_syntax)
    target_link_libraries(standin-${name} PRIVATE scl-standins)
endforeach()
set(validator ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/glslangValidator)
add_custom_command(TARGET standin-glslang POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E create_symlink glslang ${validator})
install(FILES ${validator} DESTINATION ${folder})

# Distributions give libshaderc one name or the other.
add_library(scl-shaderc OBJECT shaderc.c shaderc_includes.c shaderc_options.c)
target_link_libraries(scl-shaderc PUBLIC scl-standins)
foreach(name shaderc shaderc_shared)
    add_library(standin-${name} SHARED)
    set_target_properties(standin-${name} PROPERTIES SOVERSION 1)
    target_link_libraries(standin-${name} PRIVATE scl-shaderc)
    target_link_options(standin-${name} PRIVATE
        LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)
endforeach()

foreach(name glslc glslang shaderc shaderc_shared)
    set_target_properties(standin-${name} PROPERTIES OUTPUT_NAME ${name})
    add_dependencies(standins standin-${name})
    install(TARGETS standin-${name} DESTINATION ${folder})
endforeach()
