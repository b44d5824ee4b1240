# Installing the compiler, the files by which others find it, and the packages.

include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/shaderc-lite)

install(FILES json/reflection.schema.json DESTINATION ${CMAKE_INSTALL_DATADIR}/liveshader)
install(FILES README.md CONTRIBUTING.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC PATTERN "*.in" EXCLUDE PATTERN "*.1" EXCLUDE)

set_target_properties(shaderc-lite PROPERTIES EXPORT_NAME compiler)
set_target_properties(shaderc-lite-shared PROPERTIES EXPORT_NAME shaderc-lite)
set_target_properties(shaderc-lite-static PROPERTIES EXPORT_NAME static)
install(EXPORT shaderc-lite NAMESPACE shaderc-lite:: FILE shaderc-lite-targets.cmake
        DESTINATION ${package_folder})
# A later release keeps all that an earlier one of the same major version offered, before 1.0 too.
write_basic_package_version_file(shaderc-lite-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES cmake/shaderc-lite-config.cmake ${PROJECT_BINARY_DIR}/shaderc-lite-config-version.cmake
        DESTINATION ${package_folder})

# Every path is relative to the file itself, so that the tree can move.
file(RELATIVE_PATH pkgconfig_to_include ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/shaderc-lite.pc.in shaderc-lite.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/shaderc-lite.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

# The manual page takes its flags from the docs, which a test holds to --help.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS docs/command.md)
file(READ docs/command.md manual_flags)
string(REGEX REPLACE ".*```text\n(  -o FILE[^`]*)```.*" "\\1" manual_flags "${manual_flags}")
string(REPLACE "-" "\\-" manual_flags "\n${manual_flags}")
string(REGEX REPLACE "\n+  ([^ ]( ?[^ \n])*)[ \n]+" "\n.TP\n.B \\1\n" manual_flags "${manual_flags}")
string(REGEX REPLACE "\n +" "\n" manual_flags "${manual_flags}")
string(STRIP "${manual_flags}" manual_flags)
configure_file(docs/shaderc-lite.1.in shaderc-lite.1 @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/shaderc-lite.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The liveshader contributors")
set(CPACK_PACKAGE_VENDOR "${CPACK_PACKAGE_CONTACT}")
set(CPACK_PACKAGE_DESCRIPTION
    "An implicit Vulkan layer that lets a program pass Direct3D bytecode or GLSL\n"
    "as a shader, and lets people edit a running program's shaders. It comes with\n"
    "its compiler, shaderc-lite, as a library and a command.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DEPENDS libvulkan1)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${CMAKE_LIBRARY_OUTPUT_DIRECTORY})
include(CPack)
