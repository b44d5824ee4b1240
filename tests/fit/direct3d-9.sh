#!/usr/bin/env bash
# GLSL that was made from one module of a Direct3D 9 shader fits all its others: a library, an optimised pipeline,
# and one with flat shading.
# usage: direct3d-9.sh SET-UP
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/../game/game.sh"

setup=$1
game_dir=$build_dir/fit/nine
game_prepare "$setup"
[[ $setup != wine ]] || ln -s "$cache_dir/dxvk2/usr/lib/dxvk/wine64/d3d9.dll.so" "$scratch/windows/d3d9.dll"

# pixels LIBRARIES FLAG: what the program draws, with pipeline libraries True or False.
pixels() {
    (DXVK_CONFIG=dxvk.enableGraphicsPipelineLibrary=$1 game_exec "$setup" \
        env 'WINEDLLOVERRIDES=d3d9=n;mscoree,mshtml,winemenubuilder.exe=' "$liveshader" "$2" --) &>"$game_log" </dev/null ||
        fail "the program failed"
    ! grep 'SCL-' "$game_log" >&2 || fail "the layer complained"
    tr -d '\r' <"$game_log" | awk '$1 == "drew" { printf "%s ", $3 }'
}

broken_rules() {
    { grep -oE '^Validation Error: \[ [^ ]+' "$game_log" || true; } | sort -u
}

for libraries in True False; do
    folder=$scratch/$libraries
    [[ $(pixels $libraries --dump-dir="$folder/dump") == '80604050 80c02040 80c02040 00000000 ' ]] || fail "DXVK drew something else"
    own_errors=$(broken_rules)
    awk -F'\t' '$8 != "-" && NR > 1 { print $9 "." substr($2, 1, 4) }' "$folder/dump/index.tsv" | sort -u | while read -r name; do
        cp "$folder/dump/$name" "$folder"
    done
    [[ $(echo "$folder"/*.{vert,frag} | wc -w) == 2 ]] || fail "the modules of a shader do not share one hash"

    # The edit exchanges red and blue.
    shader=$(echo "$folder"/*.frag)
    output=$(sed -n 's/.* out vec4 \(.*\);/\1/p' "$shader")
    sed -i 's/^void main()/void original()/' "$shader"
    echo "void main() { original(); $output.rb = $output.br; }" >>"$shader"
    for other in True False; do
        drawn=$(pixels $other --override-dir="$folder")
        [[ $drawn == '80504060 804020c0 804020c0 00000000 ' ]] || fail "from libraries $libraries to $other, it drew $drawn"
        [[ $(broken_rules) == "$own_errors" ]] || fail "the validation layer found errors that DXVK alone does not have"
    done
done
