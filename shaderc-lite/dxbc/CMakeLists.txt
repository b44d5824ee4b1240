# The DXBC front end.

target_sources(scl_objects PRIVATE
    checksum.c tables.c
    read/container.c read/decode.c
    listing/assemble.c listing/comments.c listing/encode.c listing/listing.c listing/print.c
    listing/scan.c
    check/calls.c check/check.c check/declarations.c check/neighbours.c check/operands.c
    check/varyings.c
    lift/arithmetic.c lift/barriers.c lift/bind_resources.c lift/bind_stream_output.c
    lift/bind_varyings.c lift/bits.c lift/bounds.c lift/constants.c lift/conversions.c
    lift/describe_varyings.c lift/destinations.c lift/flow.c lift/fuse.c lift/lift.c lift/memory.c
    lift/names.c lift/plan.c lift/registers.c lift/slots.c lift/sources.c lift/textures.c
    lift/varyings.c)
