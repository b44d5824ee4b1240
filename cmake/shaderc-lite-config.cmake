# Offers the targets shaderc-lite::shaderc-lite (the shared library), shaderc-lite::static and
# shaderc-lite::compiler (the command), and one function.

include("${CMAKE_CURRENT_LIST_DIR}/shaderc-lite-targets.cmake")

# shaderc_lite_compile(TARGET SOURCES FILE... [OUTPUT_DIRECTORY FOLDER] [FLAGS FLAG...])
#
# Adds a target, built by default, that compiles each FILE to FOLDER/NAME.spv, and again whenever it
# or a file that it includes changes. FOLDER is the current binary folder unless it is given.
function(shaderc_lite_compile target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" OUTPUT_DIRECTORY "SOURCES;FLAGS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
        message(FATAL_ERROR "usage: shaderc_lite_compile(TARGET SOURCES FILE... "
                            "[OUTPUT_DIRECTORY FOLDER] [FLAGS FLAG...])")
    endif()
    get_filename_component(folder "${arg_OUTPUT_DIRECTORY}" ABSOLUTE
                           BASE_DIR "${CMAKE_CURRENT_BINARY_DIR}")
    set(outputs "")
    foreach(source IN LISTS arg_SOURCES)
        get_filename_component(source "${source}" ABSOLUTE)
        get_filename_component(name "${source}" NAME)
        set(output "${folder}/${name}.spv")
        if(output IN_LIST outputs)
            message(FATAL_ERROR "shaderc_lite_compile: two sources are named ${name}; "
                                "give each folder a call with its own OUTPUT_DIRECTORY")
        endif()
        add_custom_command(OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
            COMMAND shaderc-lite::compiler ${arg_FLAGS} -MD -o "${output}" "${source}"
            DEPENDS "${source}" shaderc-lite::compiler
            DEPFILE "${output}.d"
            COMMENT "Compiling shader ${name}"
            VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
