# Tests of the DXBC front end that need no driver. Those that do are in tests/shaders/dxbc.

add_library(dxbc-test-support STATIC support.c)
target_link_libraries(dxbc-test-support PUBLIC shaderc-lite-static PkgConfig::CMOCKA)
foreach(topic container corpus work)
    add_unit_test(${topic} LIBRARIES dxbc-test-support)
endforeach()
target_compile_definitions(dxbc-corpus-test PRIVATE CORPUS="${PROJECT_SOURCE_DIR}/../shared/corpus/dxbc")
