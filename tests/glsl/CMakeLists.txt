# Tests of the GLSL front end. Those that run on a driver are in tests/shaders/glsl.

set(compiler $<TARGET_FILE:shaderc-lite>)
add_test(NAME glsl/faults COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/faults.sh ${compiler})
add_test(NAME glsl/cases
         COMMAND ${PROJECT_SOURCE_DIR}/tests/compiler/cases.sh ${compiler} ${CMAKE_CURRENT_SOURCE_DIR}/cases)
