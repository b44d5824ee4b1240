# Tests of the DXBC front end that need no driver. Those that do are in tests/shaders/dxbc.

foreach(name container corpus faults)
    add_executable(dxbc-${name} test_${name}.c support.c)
    target_compile_definitions(dxbc-${name} PRIVATE
        CORPUS="${PROJECT_SOURCE_DIR}/../shared/corpus/dxbc"
        FAULTS_FILE="${CMAKE_CURRENT_SOURCE_DIR}/faults.txt")
    target_link_libraries(dxbc-${name} PRIVATE shaderc-lite-static PkgConfig::CMOCKA)
    add_test(NAME dxbc/${name} COMMAND dxbc-${name})
endforeach()
set_tests_properties(dxbc/corpus PROPERTIES SKIP_RETURN_CODE 77)

add_test(NAME dxbc/cases COMMAND ${PROJECT_SOURCE_DIR}/tests/compiler/cases.sh
         $<TARGET_FILE:shaderc-lite> ${CMAKE_CURRENT_SOURCE_DIR}/cases)
