# The compiler as a guest in someone else's process: limits, faults, threads and fuzzing.

find_package(Threads REQUIRED)

string(COMPARE NOTEQUAL "${LIVESHADER_SANITIZE}" "" is_sanitized)
add_library(test-samples STATIC samples.c)
target_include_directories(test-samples PUBLIC .)
target_compile_definitions(test-samples PUBLIC _GNU_SOURCE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests"
    SANITIZED=${is_sanitized})
target_link_libraries(test-samples PUBLIC shaderc-lite-static)

foreach(topic allocation heap limits saved-files)
    add_unit_test(${topic} LIBRARIES test-samples Threads::Threads)
endforeach()
add_unit_test(host LABELS threads ENVIRONMENT LOCPATH=${CMAKE_CURRENT_BINARY_DIR}
              LIBRARIES test-samples Threads::Threads)

add_executable(robustness-digest digest.c)
target_link_libraries(robustness-digest PRIVATE test-samples)

# localedef complains of the categories that this locale leaves out, and writes it all the same.
find_program(LOCALEDEF localedef)
if(LOCALEDEF)
    execute_process(COMMAND ${LOCALEDEF} --force -i ${CMAKE_CURRENT_SOURCE_DIR}/comma.locale
                    ${CMAKE_CURRENT_BINARY_DIR}/comma OUTPUT_QUIET ERROR_QUIET)
endif()

add_subdirectory(fuzz)
