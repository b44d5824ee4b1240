# Each folder tests one part, and registers its own tests.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

foreach(folder gpu runner compiler dxbc glsl preprocessor layer robustness corpus generate vkd3d wine
               bench demo)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
        file(READ runner/CMakeLists.txt by_runner)
        if(NOT by_runner MATCHES "add_subdirectory\\(\\.\\./${folder} ")
            add_subdirectory(${folder})
        endif()
    endif()
endforeach()
