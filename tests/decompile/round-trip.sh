#!/usr/bin/env bash
# Takes the shaders in cases/ and some of the test game to GLSL and back, and runs them both ways.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
decompile=$build_dir/lib/liveshader/liveshader-decompile
tools=$new_vulkan_dir/bin
[[ -x $tools/spirv-as ]] || skip "conda-forge's spirv-as is not installed"

shows() {
    grep -qE -- "$2" "$1" || { cat "$1"; return 1; }
}

mkdir shaders
for case in "$here"/cases/*; do
    name=${case##*/}
    if [[ $case == *.asm ]]; then
        shader=shaders/$name.dxbc
        "$scl" --assemble -o "$shader" "$case"
    else
        shader=shaders/$name.spv
        "$tools/spirv-as" --target-env vulkan1.3 -o "$shader" "$case"
    fi
done
check "both ways" exits 0 env NO_BUILD=1 "$root/scripts/check-dumps" shaders \
    "$build_dir"/game/shaders/{crate.ps,gem.ps,object.vs,sparks.cs}.dxbc
check "most were run" test "$(grep -c ': same: ' err)" -ge 10

"$decompile" "$build_dir/game/shaders/crate.ps.dxbc" >glsl
check "resources have their names" shows glsl 'texture\(sampler2D\(planks, sharp\)'
check "members have their names" shows glsl 'dot\(.*, sunDirection\).* \+ ambient\)'
check "a part of a member" shows glsl ' colour\.xyz'
"$decompile" "$build_dir/game/shaders/object.vs.dxbc" >glsl
check "a row of a matrix" shows glsl 'dot\(toWorld\(2\), NORMAL0\)'
"$decompile" "$build_dir/game/shaders/gem.ps.dxbc" >glsl
check "a moving index" shows glsl 'dot\(NORMAL0, lampDirections\(_[0-9]+\)\)'
check "floats in a table" shows glsl '^    uvec3\(floatBitsToUint\(0\.4\)'
"$decompile" "$build_dir/game/shaders/hill.ds.dxbc" | "$scl" -S -o back -
check "a domain shader has its domain" shows back 'OpExecutionMode .* Triangles'
check "it leaves the rest to the hull shader" test "$(grep -c 'Spacing\|VertexOrder' back)" = 0

# Names that are GLSL's own, or no names at all. Each keeps its length, so the container stays whole.
LC_ALL=C sed 's/ambient/texture/; s/colour/#if 0\n/; s/planks/sample/; s/sharp/gl_\xff"/; s/detail/xyz\x00../' \
    "$build_dir/game/shaders/crate.ps.dxbc" >odd.dxbc
check "odd names" exits 0 env NO_BUILD=1 "$root/scripts/check-dumps" odd.dxbc
check "odd names were run" shows err ': same: '

two=two.spv
"$tools/spirv-as" --target-env vulkan1.0 -o $two "$here/two-entry-points.spvasm"
check "an entry point by name" exits 0 "$decompile" "$two" comp rest
check "it is that one" shows out 'local_size_x = 9'
check "no such entry point" exits 1 "$decompile" "$two" frag
check "it says so" shows out '^#error the module has no such entry point'
head -c 150 "$two" >cut.spv
check "a module that is cut off" exits 1 "$decompile" cut.spv
check "no such stage" exits 2 "$decompile" "$two" pixel
