# The GLSL front end.
target_sources(scl_objects PRIVATE
    builtins.c glsl.c language.c report.c tree.c types.c
    parse/declarations.c parse/expressions.c parse/intrinsics.c parse/qualifiers.c
    parse/statements.c parse/tokens.c parse/types.c
    check/access.c check/addresses.c check/blocks.c check/builtin_calls.c check/builtin_symbols.c
    check/calls.c check/constructors.c check/cooperative.c
    check/expressions.c check/fixed_state.c check/functions.c
    check/layouts.c check/objects.c check/operators.c
    check/precise.c check/precision.c
    check/shader.c check/stage.c check/statements.c check/symbols.c
    check/textures.c check/uniforms.c check/variables.c check/varyings.c
    lower/bits.c lower/blocks.c lower/builtin_calls.c lower/constants.c lower/constructors.c
    lower/conventions.c lower/cooperative.c lower/inlining.c lower/intrinsics.c
    lower/expressions.c lower/fetch.c lower/functions.c lower/globals.c lower/operators.c
    lower/places.c lower/resources.c lower/statements.c lower/textures.c lower/varyings.c)
