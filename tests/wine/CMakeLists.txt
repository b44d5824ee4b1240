# A program that passes both languages to Vulkan. run.sh builds it for Windows; this is its twin.

add_executable(guest guest.c)
target_link_libraries(guest PRIVATE test-gpu)

add_check(native LABELS gpu COMMAND run.sh native)
