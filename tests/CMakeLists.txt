# Each folder tests one part, and registers its own tests.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

include_directories(common)

# add_check(NAME [LABELS LABEL...] [ENVIRONMENT VARIABLE=VALUE...] COMMAND WORD...)
# Adds the test FOLDER/NAME, which exit status 77 skips. A first word that ends in .sh is a script
# of this folder. docs/testing.md explains the labels.
function(add_check name)
    cmake_parse_arguments(PARSE_ARGV 1 check "" "" "LABELS;ENVIRONMENT;COMMAND")
    file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR}/tests ${CMAKE_CURRENT_SOURCE_DIR})
    list(TRANSFORM check_COMMAND REPLACE "^[a-z0-9-]+\\.sh$" "${CMAKE_CURRENT_SOURCE_DIR}/\\0" AT 0)
    add_test(NAME ${folder}/${name} COMMAND ${check_COMMAND})
    set_tests_properties(${folder}/${name} PROPERTIES LABELS "${check_LABELS}" SKIP_RETURN_CODE 77
        TIMEOUT 300 ENVIRONMENT "BUILD_DIR=${PROJECT_BINARY_DIR};${check_ENVIRONMENT}")
endfunction()

# add_unit_test(TOPIC [LABELS LABEL...] [ENVIRONMENT ...] [UNDER WORD...] LIBRARIES LIBRARY...)
# Builds TOPIC_test.c as FOLDER-TOPIC-test, and adds it as a test. UNDER is a command to run it with.
function(add_unit_test topic)
    cmake_parse_arguments(PARSE_ARGV 1 unit "" "" "LABELS;ENVIRONMENT;UNDER;LIBRARIES")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    string(REPLACE - _ source ${topic}_test.c)
    set(program ${folder}-${topic}-test)
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE ${unit_LIBRARIES} PkgConfig::CMOCKA)
    add_check(${topic} LABELS ${unit_LABELS} ENVIRONMENT ${unit_ENVIRONMENT}
              COMMAND ${unit_UNDER} $<TARGET_FILE:${program}>)
    if(threads IN_LIST unit_LABELS)
        add_dependencies(threaded-tests ${program})
    endif()
endfunction()

# Adds the test FOLDER/cases, of the shaders there that are only compiled.
function(add_cases folder)
    add_test(NAME ${folder}/cases COMMAND ${PROJECT_SOURCE_DIR}/scripts/case-test
             ${PROJECT_SOURCE_DIR}/tests/${folder}/cases)
    set_tests_properties(${folder}/cases PROPERTIES ENVIRONMENT "BUILD_DIR=${PROJECT_BINARY_DIR};NO_BUILD=1")
endfunction()

foreach(folder compiler drivers dxbc glsl passes preprocessor)
    add_cases(${folder})
endforeach()

add_custom_target(threaded-tests DEPENDS VkLayer_liveshader)

add_subdirectory(gpu)
add_subdirectory(runner)
add_subdirectory(compiler)
add_subdirectory(dxbc)
add_subdirectory(preprocessor)
add_subdirectory(layer)
add_subdirectory(launcher)
add_subdirectory(drivers)
add_subdirectory(standins)
add_subdirectory(find)
add_subdirectory(robustness)
add_subdirectory(generate)
add_subdirectory(compare)
add_subdirectory(vkd3d)
add_subdirectory(wine)
add_subdirectory(game)
add_subdirectory(decompile)
add_subdirectory(page)
add_subdirectory(promises)
add_subdirectory(fit)
add_subdirectory(package)
add_subdirectory(corpus)
add_subdirectory(bench)
add_subdirectory(demo)
