#!/usr/bin/env bash
# A mod is made live in one set-up, from the dump. It then applies unchanged in the others, and stays on.
# usage: mods.sh SET-UP OTHER-SET-UP...
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/game.sh"

for setup; do
    game_require "$setup" 2>/dev/null
done
edits=$scratch/edits
mod=$edits/mods/autumn

# save FILE SED-SCRIPT DUMPED-FILE: edits a dumped file into the mod.
save() {
    await_file "$edits/dump/$3"
    sed -E "$2" "$edits/dump/$3" >"$scratch/saved"
    ! cmp -s "$scratch/saved" "$edits/dump/$3" || fail "$2 changes nothing in $(<"$scratch/saved")"
    mv "$scratch/saved" "$mod/$1"
}

expect_mod() {
    game_save "$scratch/modded.ppm"
    expect_colour "$scratch/modded.ppm" crate 56 101 148
    expect_colour "$scratch/modded.ppm" hud 204 51 51
    expect_colour "$scratch/modded.ppm" flag 60 83 138 # the sky, so it left the depth pre-pass too
    expect_untouched "$scratch/modded.ppm" crate hud flag
}

game_start "$1" "$liveshader" --edit="$edits" --
mkdir -p "$mod"
crate=$(game_hash crate.ps)
save "$crate-a blue crate.frag" 's/^( *SV_Target0 = .*);/\1.zyxw;/' "$crate.frag"
await_colour crate 56 101 148
save "$(game_fnv hud.ps)-ps.txt" 's/(movc .*cb1\[7\])\.xyzw/\1.yxzw/' "$(game_hash hud.ps).asm"
await_colour hud 204 51 51
touch "$mod/$(game_hash flag.vs)-no flag.skip"
await_colour flag 60 83 138
game_draw 100
expect_mod
game_stop
expect_no_diagnostics

mkdir -p "$scratch/shared/mods"
cp -r "$mod" "$scratch/shared/mods"
# The first comes twice more: to fill DXVK 3's shader cache, and to play from it.
for setup in "${@:2}" "$1" "$1"; do
    # shellcheck disable=SC2016
    game_start "$setup" "$liveshader" --override-dir="$scratch/shared" -- \
        sh -c '[ -z "${DXVK_SHADER_DUMP_PATH-}" ] && exec "$@"; echo "The mod costs the shader cache." >&2' sh
    expect_mod
    game_draw 30
    expect_mod
    game_stop
    expect_no_diagnostics
done
diff -r "$mod" "$scratch/shared/mods/autumn"

# A mod from elsewhere has recorded no names.
rm "$scratch/shared/mods/autumn/sources.tsv"
game_start "${!#}" "$liveshader" --override-dir="$scratch/shared" --
expect_mod
game_stop
expect_no_diagnostics
