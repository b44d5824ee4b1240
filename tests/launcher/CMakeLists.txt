# Tests of what the launcher sets up for DXVK and Steam. Its flags are tested in ../layer.

foreach(name dxvk-dump steam)
    add_test(NAME launcher/${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${PROJECT_BINARY_DIR}
             $<TARGET_FILE:VkLayer_liveshader>)
endforeach()
set_tests_properties(launcher/steam PROPERTIES LABELS layer)
