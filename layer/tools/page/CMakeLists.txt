# The program behind `liveshader --page`, and the files that it serves.

find_package(PkgConfig REQUIRED)
pkg_check_modules(MICROHTTPD IMPORTED_TARGET libmicrohttpd>=0.9.71)
find_path(CODEMIRROR_DIR lib/codemirror.js PATHS /usr/share /usr/local/share /usr/lib
          PATH_SUFFIXES javascript/codemirror node_modules/codemirror DOC "CodeMirror 5")
if(NOT MICROHTTPD_FOUND OR NOT CODEMIRROR_DIR)
    message(STATUS "liveshader --page is left out: it needs libmicrohttpd and CodeMirror 5 "
                   "(Debian's libmicrohttpd-dev and libjs-codemirror)")
    return()
endif()

# All but the network, so that a fuzzer can make requests.
add_library(page-requests STATIC
    beneath.c command.c exchange.c file_requests.c game_requests.c listing.c mod_requests.c
    reports.c routes.c shader_file.c)
target_include_directories(page-requests PUBLIC .)
target_link_libraries(page-requests PUBLIC layer-settings liveshader-client Threads::Threads)

set(web_folder ${CMAKE_INSTALL_DATADIR}/liveshader/page)
set(web_files "")
macro(add_web_file source folder)
    get_filename_component(name ${source} NAME)
    cmake_path(APPEND PROJECT_BINARY_DIR ${folder} ${name} OUTPUT_VARIABLE copy)
    add_custom_command(OUTPUT ${copy} COMMAND ${CMAKE_COMMAND} -E copy ${source} ${copy}
                       DEPENDS ${source} VERBATIM)
    install(FILES ${copy} DESTINATION ${folder})
    list(APPEND web_files ${copy})
endmacro()

file(GLOB own_files CONFIGURE_DEPENDS web/*)
foreach(file IN LISTS own_files)
    add_web_file(${file} ${web_folder})
endforeach()
# These are copied, so that the installed tree works on a machine without them.
foreach(file lib/codemirror.js lib/codemirror.css addon/comment/comment.js addon/dialog/dialog.css
        addon/dialog/dialog.js addon/edit/matchbrackets.js addon/mode/simple.js
        addon/search/search.js addon/search/searchcursor.js)
    add_web_file(${CODEMIRROR_DIR}/${file} ${web_folder}/codemirror)
endforeach()
find_file(CODEMIRROR_LICENSE NAMES LICENSE copyright
          PATHS ${CODEMIRROR_DIR} /usr/share/doc/libjs-codemirror NO_DEFAULT_PATH)
if(CODEMIRROR_LICENSE)
    add_web_file(${CODEMIRROR_LICENSE} ${web_folder}/codemirror)
endif()
add_custom_target(page-web-files DEPENDS ${web_files})

add_executable(liveshader-page http.c main.c marks.c)
target_link_libraries(liveshader-page PRIVATE page-requests PkgConfig::MICROHTTPD)
set_target_properties(liveshader-page PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/liveshader)
add_dependencies(liveshader-page page-web-files)
install(TARGETS liveshader-page DESTINATION ${CMAKE_INSTALL_LIBDIR}/liveshader)
