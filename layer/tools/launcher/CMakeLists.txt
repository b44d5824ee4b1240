# The liveshader command, and volk, through which it and the tests call Vulkan.

find_path(VOLK_INCLUDE_DIR volk.c REQUIRED)
add_library(liveshader-volk STATIC ${VOLK_INCLUDE_DIR}/volk.c)
target_include_directories(liveshader-volk SYSTEM PUBLIC ${VOLK_INCLUDE_DIR} ${VULKAN_INCLUDE_DIR})
target_compile_options(liveshader-volk PRIVATE -w)
target_link_libraries(liveshader-volk PUBLIC ${CMAKE_DL_LIBS})

file(RELATIVE_PATH bin_to_data ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR})

add_executable(liveshader
    apply.c ask.c doctor.c dxvk_dump.c environment.c install.c main.c request.c runtime_report.c
    ../../live/folder.c)
target_compile_definitions(liveshader PRIVATE BIN_TO_DATA="${bin_to_data}" BIN_TO_LIB="${bin_to_lib}")
target_link_libraries(liveshader PRIVATE layer-settings companion-open liveshader-client liveshader-volk)
add_dependencies(liveshader VkLayer_liveshader)
if(TARGET liveshader-page)
    add_dependencies(liveshader liveshader-page)
endif()

# The manifests again, in a folder that the launcher can move up the loader's search by itself.
set(own_folder ${CMAKE_INSTALL_DATADIR}/liveshader/vulkan/implicit_layer.d)
file(GLOB manifests ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_DATADIR}/vulkan/implicit_layer.d/*.json)
foreach(manifest IN LISTS manifests)
    cmake_path(GET manifest FILENAME name)
    file(READ ${manifest} text)
    string(REPLACE [["library_path": "]] [["library_path": "../]] text "${text}")
    file(WRITE ${PROJECT_BINARY_DIR}/${own_folder}/${name} "${text}")
    install(FILES ${PROJECT_BINARY_DIR}/${own_folder}/${name} DESTINATION ${own_folder})
endforeach()

install(TARGETS liveshader)
install(FILES liveshader.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
