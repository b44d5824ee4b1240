# The GLSL preprocessor.

add_executable(make_word_table make_word_table.c)
target_include_directories(make_word_table PRIVATE ../..)
set_target_properties(make_word_table PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_custom_command(OUTPUT word_table.inc
    COMMAND make_word_table word_table.inc
    DEPENDS make_word_table)
add_custom_target(word_table DEPENDS word_table.inc)
add_dependencies(scl_objects word_table)

target_include_directories(scl_objects PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_sources(scl_objects PRIVATE
    condition.c directives.c expansion.c includes.c language.c lexer.c literals.c
    locations.c macros.c names.c output.c preprocessor.c)
