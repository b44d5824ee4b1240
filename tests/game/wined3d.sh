#!/usr/bin/env bash
# Wine's own Direct3D names no source, so its modules are dumped and edited in their own terms.
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/game.sh"

# The validation layer has complaints about Wine itself.
export VALIDATE=0

game_start wined3d "$liveshader" --dump-dir="$scratch/dump" --
game_save "$scratch/before.ppm"
game_stop

mkdir "$scratch/copies"
cp "$scratch"/dump/*.{vert,tesc,tese,geom,frag,comp} "$scratch/copies"
game_start wined3d "$liveshader" --override-dir="$scratch/copies" --log --watch --
game_save "$scratch/after.ppm"
"$inspect" compare "$scratch/before.ppm" "$scratch/after.ppm" 2
for module in "$scratch"/dump/*.spv; do
    grep -q "^liveshader: $(basename "$module" .spv) GLSL " "$game_log" || fail "no GLSL took the place of $module"
done

ball=$(grep -l '60\.0' "$scratch"/copies/*.frag)
sed -i 's/o0 = .*;/o0 = vec4(0, 0, 1, 1);/' "$ball"
await_colour ball 0 0 255
game_stop
expect_no_diagnostics
