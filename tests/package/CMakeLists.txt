# Tests of the tarball and the .deb. from-clone.sh and bare.sh are slow, and scripts/test runs them on request.

if(LIVESHADER_SANITIZE)
    return()
endif()

add_check(make COMMAND make.sh)
set_tests_properties(package/make PROPERTIES FIXTURES_SETUP packages)

set(names contents library)
if(LIVESHADER_BUNDLE)
    list(APPEND names release)
endif()
foreach(name IN LISTS names)
    add_check(${name} COMMAND ${name}.sh)
    set_tests_properties(package/${name} PROPERTIES FIXTURES_REQUIRED packages)
endforeach()
