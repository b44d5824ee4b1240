# What a release package links in, so that it needs little more than libc. scripts/package sets this up.

set(LIVESHADER_BUNDLE "" CACHE PATH "Debian's SPIRV-Tools and SPIRV-Cross, unpacked, to use in place of the system's")
if(NOT LIVESHADER_BUNDLE)
    return()
endif()

foreach(part SPIRV-Tools SPIRV-Tools-opt)
    set(${part}_DIR ${LIVESHADER_BUNDLE}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/cmake/${part})
endforeach()
foreach(part spirv_cross_core spirv_cross_glsl)
    set(${part}_DIR ${LIVESHADER_BUNDLE}/usr/share/${part}/cmake)
endforeach()

# Each licence asks that its notice go with a binary.
set(notices ${CMAKE_INSTALL_DOCDIR}/bundled)
install(FILES ${LIVESHADER_BUNDLE}/versions /usr/share/common-licenses/Apache-2.0 DESTINATION ${notices})
foreach(package spirv-tools-dev libspirv-cross-c-shared-dev)
    install(FILES ${LIVESHADER_BUNDLE}/usr/share/doc/${package}/copyright DESTINATION ${notices} RENAME ${package})
endforeach()
foreach(package libjansson-dev libpng-dev zlib1g-dev libxxhash-dev libvulkan-volk-dev)
    install(FILES /usr/share/doc/${package}/copyright DESTINATION ${notices} RENAME ${package})
endforeach()
