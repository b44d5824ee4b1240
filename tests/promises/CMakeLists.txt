# The two promises: programs written for the release keep working, and what users stored still opens.

add_executable(promises-host host.c)
target_link_libraries(promises-host PRIVATE test-gpu)

add_check(abi COMMAND abi.sh $<TARGET_FILE:shaderc-lite-shared>)
add_check(names COMMAND names.sh)
add_check(stored COMMAND stored.sh $<TARGET_FILE:promises-host>)
