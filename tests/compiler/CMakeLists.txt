# Tests of what both front ends stand on, and of the library and the command.

foreach(topic api folder link numbers)
    add_unit_test(${topic} LIBRARIES scl_internals)
endforeach()

add_check(case-runner COMMAND case-runner.sh)
add_check(command COMMAND command.sh)
add_check(docs COMMAND ${PROJECT_SOURCE_DIR}/scripts/update-docs --check $<TARGET_FILE:shaderc-lite>)
if(NOT LIVESHADER_SANITIZE)
    add_check(alone COMMAND alone.sh)
endif()
