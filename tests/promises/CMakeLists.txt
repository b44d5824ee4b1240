# The two promises: programs written for the release keep working, and what users stored still opens.

add_executable(promises-host host.c)
target_link_libraries(promises-host PRIVATE test-gpu)

function(add_promise name)
    add_test(NAME promises/${name}
             COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR} ${ARGN})
    set_tests_properties(promises/${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

add_promise(abi $<TARGET_FILE:shaderc-lite-shared>)
add_promise(names)
add_promise(stored $<TARGET_FILE:promises-host>)
