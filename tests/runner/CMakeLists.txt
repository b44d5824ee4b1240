add_subdirectory(../gpu ${CMAKE_CURRENT_BINARY_DIR}/../gpu)
