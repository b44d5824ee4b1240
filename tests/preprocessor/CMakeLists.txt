# The preprocessor: text cases that go through -E, and unit tests of what -E cannot show.

add_executable(preprocessor-cases run_cases.c)
target_compile_definitions(preprocessor-cases PRIVATE _GNU_SOURCE)
target_link_libraries(preprocessor-cases PRIVATE shaderc-lite-static)
file(GLOB case_files CONFIGURE_DEPENDS cases/*.txt)
foreach(case_file ${case_files})
    cmake_path(GET case_file STEM topic)
    add_test(NAME preprocessor/${topic} COMMAND preprocessor-cases ${case_file}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cases)
endforeach()

foreach(unit tokens includes)
    add_executable(preprocessor-${unit} test_${unit}.c)
    target_link_libraries(preprocessor-${unit} PRIVATE scl_objects PkgConfig::CMOCKA)
    add_test(NAME preprocessor/unit-${unit} COMMAND preprocessor-${unit})
endforeach()
