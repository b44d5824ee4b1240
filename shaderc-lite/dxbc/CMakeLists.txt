# The DXBC front end.

target_sources(scl_objects PRIVATE
    assemble.c checksum.c comments.c container.c decode.c encode.c listing.c print.c scan.c tables.c)
