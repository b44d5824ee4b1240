# Tests of the layer: above a mock driver, on a real one, and with real programs.

pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash)

add_library(layer-test-support STATIC support.c)
target_link_libraries(layer-test-support PUBLIC
    layer-settings shaderc-lite-static PkgConfig::CMOCKA PkgConfig::XXHASH)
add_library(layer-test-mock STATIC mock_driver.c mock_fixture.c)
target_link_libraries(layer-test-mock PUBLIC layer-test-support)

add_unit_test(calls LABELS layer LIBRARIES layer-test-mock layer-objects)
add_unit_test(messages LABELS layer LIBRARIES layer-test-mock layer-objects)
add_unit_test(interface LABELS layer LIBRARIES layer-test-support layer-objects)
add_unit_test(stress LABELS layer threads LIBRARIES layer-test-mock layer-objects)
add_unit_test(overrides LABELS layer threads LIBRARIES layer-test-mock layer-objects)
add_unit_test(mods LABELS layer threads LIBRARIES layer-test-mock layer-objects)
add_unit_test(watching LABELS layer threads LIBRARIES layer-test-mock layer-objects)
add_unit_test(work LABELS layer LIBRARIES layer-test-mock layer-objects)
target_link_options(layer-work-test PRIVATE
    LINKER:--wrap=scl_link LINKER:--wrap=scl_link_as_needed LINKER:--wrap=pipe2)
add_library(layer-test-scale STATIC scale.c)
target_link_libraries(layer-test-scale PUBLIC layer-test-mock)
add_unit_test(scale LABELS layer threads LIBRARIES layer-test-scale layer-objects)
add_executable(layer-scale-bench scale_bench.c)
target_link_libraries(layer-scale-bench PRIVATE layer-test-scale layer-objects)
add_unit_test(allocation LABELS layer LIBRARIES layer-test-mock layer-objects)
target_link_options(layer-allocation-test PRIVATE LINKER:--wrap=malloc LINKER:--wrap=calloc)

add_library(layer-test-gpu STATIC gpu_fixture.c)
target_link_libraries(layer-test-gpu PUBLIC layer-test-support test-gpu)
add_unit_test(pipelines LABELS layer LIBRARIES layer-test-gpu)
add_unit_test(editing LABELS layer threads LIBRARIES layer-test-gpu)

add_executable(layer-bench bench.c)
target_link_libraries(layer-bench PRIVATE layer-test-gpu)

# A sanitized layer needs its runtime, which Debian's programs do not load.
if(LIVESHADER_SANITIZE)
    return()
endif()
add_check(vkcube LABELS layer COMMAND vkcube.sh)
add_check(capture LABELS layer COMMAND capture.sh)
add_check(disabled LABELS layer COMMAND disabled.sh)
add_check(storeys COMMAND storeys.sh)
add_check(generated COMMAND generated.sh)
add_check(memcheck COMMAND memcheck.sh)

foreach(setup heaps buffers sets)
    add_check(dxvk-${setup} LABELS game COMMAND dxvk.sh ${setup})
endforeach()

set(layers $<TARGET_FILE:VkLayer_liveshader>)
if(LIVESHADER_32_BIT)
    set(layer_32 ${PROJECT_BINARY_DIR}/lib32/libVkLayer_liveshader.so)
    list(APPEND layers ${layer_32})
    add_executable(layer-load-32-bit load_32_bit.c mock_driver.c)
    target_include_directories(layer-load-32-bit PRIVATE ${PROJECT_SOURCE_DIR}/layer)
    target_compile_options(layer-load-32-bit PRIVATE -m32)
    target_link_options(layer-load-32-bit PRIVATE -m32)
    add_check(32-bit COMMAND layer-load-32-bit ${layer_32})
endif()
if(CMAKE_BUILD_TYPE STREQUAL Release)
    add_check(library COMMAND library.sh ${layers})
endif()
