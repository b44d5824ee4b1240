# The pass that fits a shader into another module's place.

target_sources(scl_objects PRIVATE
    buffers.c check.c fit.c interface.c resources.c slots.c values.c varyings.c)
