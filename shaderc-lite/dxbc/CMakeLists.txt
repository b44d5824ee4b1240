# The DXBC front end.

target_sources(scl_objects PRIVATE
    # Bytes to instructions
    checksum.c container.c decode.c tables.c
    # Listings
    assemble.c comments.c encode.c listing.c print.c scan.c
    # The checker
    check.c check_calls.c check_declarations.c check_neighbours.c check_operands.c
    # The lifter
    barriers.c bind_resources.c bind_stream_output.c bind_varyings.c describe_varyings.c lift.c
    lift_arithmetic.c lift_constants.c lift_flow.c lift_memory.c lift_registers.c lift_textures.c
    lift_varyings.c names.c plan.c)
