#!/usr/bin/env bash
# With --dxvk we translate every shader of the game, and it draws DXVK's own picture.
# usage: translated.sh SET-UP
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/game.sh"

VALIDATE=0 game_start "$1"
game_save "$scratch/theirs.ppm"
game_stop

# Under Wine a path of Linux must work from any drive.
[[ $1 != wine ]] || cd "$scratch/prefix/drive_c"
game_start "$1" "$liveshader" --dxvk --log --
game_save "$scratch/first.ppm"
game_draw 30
game_save "$scratch/later.ppm"
game_stop

expect_no_diagnostics
for shader in $(game_shaders); do
    grep -qE "^liveshader: $(game_hash "$shader")\b.* DXBC " "$game_log" || fail "$shader was not translated"
done
"$inspect" compare "$scratch/theirs.ppm" "$scratch/first.ppm" 2
"$inspect" compare "$scratch/theirs.ppm" "$scratch/later.ppm" 2
