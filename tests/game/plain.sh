#!/usr/bin/env bash
# Without the layer, the game draws what places.tsv says, the same in every frame, by the binding model asked for.
# usage: plain.sh SET-UP
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/game.sh"

declare -A models=([heaps]='Binding model: Descriptor heap' [buffers]='Binding model: Descriptor buffer'
    [sets]='Binding model: Legacy' [wine]='DXVK: v?2\.')

game_start "$1"
game_save "$scratch/first.ppm"
game_draw 5
game_save "$scratch/later.ppm"
game_stop
grep -qE "${models[$1]}" "$game_log" || fail "DXVK did not say '${models[$1]}'"
expect_untouched "$scratch/first.ppm"
"$inspect" compare "$scratch/first.ppm" "$scratch/later.ppm" 1
