# The page: its program alone, then in a browser. See run.sh.

set(topics guards program)
# The browser's tests add little for the sanitizers to see, and take the longest.
if(NOT LIVESHADER_SANITIZE)
    list(APPEND topics page game)
endif()
foreach(topic IN LISTS topics)
    add_test(NAME page/${topic} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run.sh ${topic})
    set_tests_properties(page/${topic} PROPERTIES SKIP_RETURN_CODE 77
                         ENVIRONMENT BUILD_DIR=${PROJECT_BINARY_DIR})
endforeach()
if(TEST page/game)
    set_tests_properties(page/game PROPERTIES LABELS game)
endif()
