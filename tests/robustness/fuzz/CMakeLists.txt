# The fuzz targets. Tests replay a few seeded mutations; scripts/fuzz runs them under libFuzzer.

add_library(fuzz-targets STATIC flags.c mods.c mutate.c spirv.c targets.c validate.c)
target_link_libraries(fuzz-targets PUBLIC test-samples fit-imitation layer-settings scl-standins
    layer-test-mock ${CMAKE_DL_LIBS})
set(targets glsl link dxbc assembler options flags settings spirv fit mods)
if(TARGET page-requests)
    target_sources(fuzz-targets PRIVATE requests.c)
    target_link_libraries(fuzz-targets PRIVATE page-requests)
    target_compile_definitions(fuzz-targets PRIVATE HAVE_PAGE)
    list(APPEND targets requests)
endif()

# conda-forge's, since Debian 12's refuses some good modules. Without it, a test that makes any is skipped.
find_library(FUZZ_VALIDATOR SPIRV-Tools-shared HINTS $ENV{NEW_VULKAN_DIR}/lib
             $ENV{XDG_CACHE_HOME}/liveshader/vulkan/lib $ENV{HOME}/.cache/liveshader/vulkan/lib)
set_property(SOURCE validate.c PROPERTY COMPILE_DEFINITIONS VALIDATOR="${FUZZ_VALIDATOR}")

add_executable(fuzz-replay replay.c)
target_link_libraries(fuzz-replay PRIVATE fuzz-targets layer-objects)

set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/../seeds)
set(mutations 300)
if(LIVESHADER_SANITIZE)
    set(mutations 60)
endif()
foreach(target IN LISTS targets)
    string(REPLACE dxbc assembler folders ${target})
    string(REPLACE spirv "glsl;assembler;fit" folders ${folders})
    list(TRANSFORM folders PREPEND ${seeds}/)
    add_check(${target} COMMAND fuzz-replay ${target} ${mutations} ${folders})
endforeach()

if(LIVESHADER_SANITIZE MATCHES fuzzer-no-link)
    add_executable(fuzz libfuzzer.c)
    target_link_libraries(fuzz PRIVATE fuzz-targets layer-objects)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
