# The preprocessor: text cases that go through -E, and unit tests of what -E cannot show.

add_executable(preprocessor-cases run_cases.c)
target_compile_definitions(preprocessor-cases PRIVATE _GNU_SOURCE)
target_link_libraries(preprocessor-cases PRIVATE shaderc-lite-static)
file(GLOB case_files CONFIGURE_DEPENDS cases/*.txt)
foreach(case_file ${case_files})
    cmake_path(GET case_file STEM topic)
    add_test(NAME preprocessor/cases-${topic} COMMAND preprocessor-cases ${case_file}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cases)
endforeach()

add_unit_test(includes LIBRARIES scl_objects)
add_unit_test(tokens LIBRARIES scl_objects)
