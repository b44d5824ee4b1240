# Tests of the layer and the launcher: above a mock driver, on a real one, and with real programs.

pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

add_library(layer-test-support STATIC support.c)
target_link_libraries(layer-test-support PUBLIC
    layer-settings shaderc-lite-static PkgConfig::CMOCKA PkgConfig::XXHASH)
add_library(layer-test-mock STATIC mock_driver.c mock_fixture.c)
target_link_libraries(layer-test-mock PUBLIC layer-test-support)

add_custom_target(layer-tests DEPENDS VkLayer_liveshader)

function(add_layer_test name labels)
    add_test(NAME layer-${name} COMMAND ${ARGN})
    set_tests_properties(layer-${name} PROPERTIES LABELS "${labels}" SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

function(add_layer_program name labels)
    add_executable(layer-${name}-test ${name}_test.c)
    target_link_libraries(layer-${name}-test PRIVATE ${ARGN})
    add_dependencies(layer-${name}-test VkLayer_liveshader)
    add_dependencies(layer-tests layer-${name}-test)
    add_layer_test(${name} "${labels}" layer-${name}-test)
endfunction()

add_layer_program(calls layer layer-test-mock layer-objects)
add_layer_program(messages layer layer-test-mock layer-objects)
add_layer_program(interface layer layer-test-support layer-objects)
add_layer_program(stress "layer;threads" layer-test-mock layer-objects)
add_layer_program(overrides "layer;threads" layer-test-mock layer-objects)
add_layer_program(mods "layer;threads" layer-test-mock layer-objects)
add_layer_program(watching "layer;threads" layer-test-mock layer-objects)
add_layer_program(work layer layer-test-mock layer-objects)
target_link_options(layer-work-test PRIVATE
    LINKER:--wrap=scl_link LINKER:--wrap=scl_link_as_needed LINKER:--wrap=pipe2)
add_library(layer-test-scale STATIC scale.c)
target_link_libraries(layer-test-scale PUBLIC layer-test-mock)
add_layer_program(scale "layer;threads" layer-test-scale layer-objects)
add_executable(layer-scale-bench scale_bench.c)
target_link_libraries(layer-scale-bench PRIVATE layer-test-scale layer-objects)
add_layer_program(allocation layer layer-test-mock layer-objects)
target_link_options(layer-allocation-test PRIVATE LINKER:--wrap=malloc LINKER:--wrap=calloc)

add_library(layer-test-gpu STATIC gpu_fixture.c)
target_link_libraries(layer-test-gpu PUBLIC layer-test-support test-gpu)
add_layer_program(pipelines layer layer-test-gpu)
add_layer_program(editing "layer;threads" layer-test-gpu)

add_executable(layer-bench bench.c)
target_link_libraries(layer-bench PRIVATE layer-test-gpu)

function(add_layer_script name labels)
    add_layer_test(${name} "${labels}" ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR} ${ARGN})
endfunction()

set(layers $<TARGET_FILE:VkLayer_liveshader>)
add_layer_script(launcher layer ${layers})

# A sanitized layer needs its runtime, which Debian's programs do not load.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_layer_script(vkcube layer)
add_layer_script(capture layer)
add_layer_script(disabled layer)
add_layer_script(storeys "")
add_layer_script(generated "")
add_layer_script(memcheck "")

foreach(setup heaps buffers sets)
    add_layer_test(dxvk-${setup} game ${CMAKE_CURRENT_SOURCE_DIR}/dxvk.sh ${setup})
    set_tests_properties(layer-dxvk-${setup} PROPERTIES ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()

if(LIVESHADER_32_BIT)
    set(layer_32 ${PROJECT_BINARY_DIR}/lib32/libVkLayer_liveshader.so)
    list(APPEND layers ${layer_32})
    add_executable(layer-load-32-bit load_32_bit.c mock_driver.c)
    target_include_directories(layer-load-32-bit PRIVATE ${PROJECT_SOURCE_DIR}/layer)
    target_compile_options(layer-load-32-bit PRIVATE -m32)
    target_link_options(layer-load-32-bit PRIVATE -m32)
    add_layer_test(32-bit "" layer-load-32-bit ${layer_32})
endif()
if(CMAKE_BUILD_TYPE STREQUAL Release)
    add_layer_script(library "" ${layers})
endif()
