#!/usr/bin/env bash
# Each of shaders/ gives what DXVK's own compile of it gives: translated by us, and replaced by GLSL. That is the GLSL
# in mods/ where there is one, and otherwise that of the dump. The stages beside a mod are still DXVK's.
# usage: samples.sh SET-UP [other]    # "other": on another device, and with no pipeline libraries
# shellcheck source=tests/fit/player.sh
. "$(dirname "$0")/player.sh"

setup=$1
export DXVK_CONFIG=d3d11.maxTessFactor=8 DXVK_SHADER_DUMP_PATH=$scratch/dxvk
if [[ ${2-} == other ]]; then
    use_other_device
    DXVK_CONFIG+=';dxvk.enableGraphicsPipelineLibrary=False'
fi
mkdir "$scratch"/{dxvk,mods}
prepare_cases "$root"/tests/fit/shaders/*.asm

# expect_same NAME EXPECTED-DIAGNOSTICS
expect_same() {
    local found hash
    found=$(cat "$scratch/$1/stopped" && compare_results theirs "$1" && new_validation_errors theirs "$1")
    [[ -z $found ]] || fail "$1: $found"
    ! grep 'SCL-[0-9]' "$scratch/$1/log" | grep -Ev "$2" >&2 || fail "$1: the layer complained"
    while read -r _ hash _; do
        grep -q "^liveshader: $hash " "$scratch/$1/log" || fail "$1: $(grep "$hash" "$scratch/index") was not replaced"
    done <"$scratch/index"
}

play "$setup" theirs
[[ ! -s $scratch/theirs/stopped ]] || fail "DXVK alone stopped at $(<"$scratch/theirs/stopped")"
while read -r name _; do
    (($(od -An -v -tx4 -w4 "$scratch/theirs/$name.result" | sort -u | wc -l) > 4)) || fail "$name wrote next to nothing"
done <"$scratch/index"

unnamed_streams='which stream each captured output is in'
play "$setup" translated "$liveshader" --dxvk --log=info --
expect_same translated "$unnamed_streams"

while read -r name hash _; do
    written=("$root/tests/fit/mods/${name#*-}".*)
    if [[ -f ${written[0]} ]]; then
        cp "${written[0]}" "$scratch/mods/$hash.${written[0]##*.}"
    else
        "$build_dir/lib/liveshader/liveshader-decompile" "$cases/$name.dxbc" >"$scratch/mods/$hash.glsl"
    fi
done <"$scratch/index"
play "$setup" replaced "$liveshader" --override-dir="$scratch/mods" --log=info --
expect_same replaced "$unnamed_streams|3Dmigoto's stereo texture|'TEXCOORD5', so it reads as zero"
