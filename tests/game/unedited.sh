#!/usr/bin/env bash
# Every shader of the game is dumped as GLSL, and unedited copies of them all change nothing on screen.
# usage: unedited.sh SET-UP
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/game.sh"

declare -A extensions=([vs]=vert [hs]=tesc [ds]=tese [gs]=geom [ps]=frag [cs]=comp)

VALIDATE=0 game_start "$1" "$liveshader" --dump-dir="$scratch/dump" --
game_save "$scratch/before.ppm"
game_stop

mkdir "$scratch/copies"
for shader in $(game_shaders); do
    hash=$(game_hash "$shader")
    cmp "$scratch/dump/$hash.dxbc" "$game_dir/shaders/$shader.dxbc"
    cp "$scratch/dump/$hash.${extensions[${shader#*.}]}" "$scratch/copies"
done

game_start "$1" "$liveshader" --override-dir="$scratch/copies" --log --
game_draw 10
game_save "$scratch/after.ppm"
game_stop
expect_no_diagnostics
for copy in "$scratch"/copies/*; do
    grep -q "^liveshader: $(basename "${copy%.*}") GLSL " "$game_log" || fail "${copy##*/} was not used"
done
"$inspect" compare "$scratch/before.ppm" "$scratch/after.ppm" 2
