# The language level, warnings and output folders that every target shares.

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

option(LIVESHADER_WERROR "Make warnings errors" OFF)
set(LIVESHADER_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# The build tree has the shape of an install, so whatever finds its parts there finds them in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_LIBDIR})
file(RELATIVE_PATH bin_to_lib ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})

add_compile_options(-Wall -Wextra -Wconversion -Wshadow
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    -Wvla -Wformat=2 -Wundef -Wwrite-strings)
if(LIVESHADER_WERROR)
    add_compile_options(-Werror)
endif()

# The layer links with --gc-sections.
add_compile_options(-ffunction-sections -fdata-sections)

# Folded constants must have the same bits from every compiler and processor.
add_compile_options(-ffp-contract=off)
if(CMAKE_SIZEOF_VOID_P EQUAL 4 AND CMAKE_SYSTEM_PROCESSOR MATCHES "86|AMD64")
    add_compile_options(-msse2 -mfpmath=sse)
endif()

if(LIVESHADER_SANITIZE)
    add_compile_options(-fsanitize=${LIVESHADER_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer -g)
    add_link_options(-fsanitize=${LIVESHADER_SANITIZE})
endif()
if(LIVESHADER_SANITIZE MATCHES fuzzer)
    # Tracing comparisons doubles the time of a run, and our mutations make no use of it.
    add_compile_options(-fno-sanitize-coverage=trace-cmp)
endif()
