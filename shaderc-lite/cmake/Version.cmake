# The compiler and the layer are released together, and the public header says as which version.
set(public_header ${CMAKE_CURRENT_LIST_DIR}/../include/shaderc-lite/scl.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${public_header})
file(STRINGS ${public_header} LIVESHADER_RELEASE REGEX "^#define SCL_VERSION_[A-Z]+ ")
list(TRANSFORM LIVESHADER_RELEASE REPLACE ".* " "")
list(JOIN LIVESHADER_RELEASE . LIVESHADER_RELEASE)
