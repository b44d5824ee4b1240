# The library through which the launcher and the page ask a running game.

find_package(PkgConfig REQUIRED)
pkg_check_modules(CLIENT_LIBRARIES REQUIRED IMPORTED_TARGET jansson libpng)

add_library(liveshader-client STATIC channel.c fault.c json.c mods.c picture.c shaders.c)
target_include_directories(liveshader-client PUBLIC .)
target_link_libraries(liveshader-client PRIVATE layer-settings)
if(LIVESHADER_BUNDLE)
    # Steam runs the launcher in containers that may have neither library.
    target_link_libraries(liveshader-client PUBLIC libjansson.a libpng.a libz.a m)
else()
    target_link_libraries(liveshader-client PUBLIC PkgConfig::CLIENT_LIBRARIES m)
endif()
