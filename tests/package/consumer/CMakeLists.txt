# A project that uses an installed shaderc-lite.
cmake_minimum_required(VERSION 3.22)
project(consumer C)

find_package(shaderc-lite 0.1 REQUIRED)

add_executable(with-shared main.c)
target_link_libraries(with-shared PRIVATE shaderc-lite::shaderc-lite)
add_executable(with-static main.c)
target_link_libraries(with-static PRIVATE shaderc-lite::static)

shaderc_lite_compile(shaders SOURCES tint.frag FLAGS -Werror)
