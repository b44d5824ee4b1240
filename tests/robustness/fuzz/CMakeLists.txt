# The fuzz targets. Tests replay a few seeded mutations; scripts/fuzz runs them under libFuzzer.

add_library(fuzz-targets STATIC mutate.c targets.c validate.c)
target_link_libraries(fuzz-targets PUBLIC test-samples layer-settings ${CMAKE_DL_LIBS})

add_executable(fuzz-replay replay.c)
target_link_libraries(fuzz-replay PRIVATE fuzz-targets)

# The label runs them again beside the newer driver, whose validator they then find.
set(seeds ${CMAKE_CURRENT_SOURCE_DIR}/../seeds)
set(mutations 300)
if(LIVESHADER_SANITIZE)
    set(mutations 60)
endif()
foreach(target glsl link dxbc assembler options settings)
    string(REPLACE dxbc assembler folder ${target})
    add_test(NAME robustness/fuzz-${target} COMMAND fuzz-replay ${target} ${mutations}
             ${seeds}/${folder})
    set_tests_properties(robustness/fuzz-${target} PROPERTIES LABELS gpu)
endforeach()

if(LIVESHADER_SANITIZE MATCHES fuzzer-no-link)
    add_executable(fuzz libfuzzer.c)
    target_link_libraries(fuzz PRIVATE fuzz-targets)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()
