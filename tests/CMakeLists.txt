# Each folder tests one part, and registers its own tests.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

include_directories(common)

add_subdirectory(gpu)
add_subdirectory(runner)
add_subdirectory(compiler)
add_subdirectory(dxbc)
add_subdirectory(glsl)
add_subdirectory(preprocessor)
add_subdirectory(layer)
add_subdirectory(drivers)
add_subdirectory(find)
add_subdirectory(robustness)
add_subdirectory(generate)
add_subdirectory(vkd3d)
add_subdirectory(wine)
add_subdirectory(game)
add_subdirectory(fit)
add_subdirectory(bench)
add_subdirectory(demo)
