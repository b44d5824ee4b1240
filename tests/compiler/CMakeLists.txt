# Tests of what both front ends stand on, of the library and the command, and of the packages.

foreach(name api folder link numbers)
    add_executable(compiler-${name} test_${name}.c)
    target_link_libraries(compiler-${name} PRIVATE scl_objects PkgConfig::CMOCKA)
    add_test(NAME compiler/${name} COMMAND compiler-${name})
endforeach()

set(compiler $<TARGET_FILE:shaderc-lite>)
add_test(NAME compiler/cases COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/cases.sh ${compiler}
         ${CMAKE_CURRENT_SOURCE_DIR}/cases)
add_test(NAME compiler/command COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/command.sh ${compiler})
add_test(NAME compiler/docs COMMAND ${PROJECT_SOURCE_DIR}/scripts/update-docs --check ${compiler})
if(NOT LIVESHADER_SANITIZE)
    add_test(NAME compiler/alone COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/alone.sh)
    add_test(NAME compiler/package COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package.sh ${PROJECT_BINARY_DIR})
endif()
