#!/usr/bin/env bash
# Asks the Direct3D test game, under real DXVK, what it draws and what drew each of its objects.
# usage: game.sh SET-UP
# shellcheck source=tests/game/game.sh
. "$(dirname "$0")/../game/game.sh"

ask() {
    "$liveshader" --edit="$scratch/edits" "$@"
}

declare -A names
for name in $(game_shaders); do
    names[$(game_hash "$name")]=$name
done

# Gives "name:draws:size:marks" for each line about a shader of the game's own, as DXVK has some too.
by_name() {
    local hash draws size marks
    while IFS=$'\t' read -r hash _ draws size marks _; do
        [[ -z ${names[$hash]:-} ]] || echo "${names[$hash]}:$draws:$size:$marks"
    done
}

game_start "$1" "$liveshader" --edit="$scratch/edits" --
game_draw 5
game_save "$scratch/before.ppm"
game_play 60

scene=$((640 * ${SCALE:-100} / 100))x$((400 * ${SCALE:-100} / 100))
drawn=$(ask --drawn | by_name)
order=$(cut -d: -f1 <<<"$drawn" | grep -E '\.(ps|cs)$' | xargs)
[[ $order == "sparks.cs $(printf '%s.ps ' fence-depth fence flag floor hidden crate ball gem sign hill sky glass \
    spark glow compose)hud.ps" ]] || fail "the frame is $order"
for line in sparks.cs:1:-:- "depth.vs:6:$scene:depth-only" "hill.ds:1:$scene:-" "spark.gs:1:$scene:-" \
    glow.ps:1:160x100:- screen.vs:3:640x400:- hud.ps:1:640x400:-; do
    grep -qxF "$line" <<<"$drawn" || fail "$line is not among: $drawn"
done

# What else passes at a place, before its own shader.
declare -A beneath=([hud]=sky.ps [spark]=sky.ps [glass]=sky.ps [fence]=fence-depth.ps)
while read -r place x y shader _; do
    [[ $place != '#' ]] || continue
    picked=$(ask --pick="$x,$y" | by_name | grep '\.ps:')
    [[ $(grep likeliest <<<"$picked") == "$shader":* ]] || fail "at $place the likeliest is not $shader: $picked"
    [[ $(grep full-screen <<<"$picked" | cut -d: -f1 | xargs) == "glow.ps compose.ps" ]] ||
        fail "at $place the full-screen passes are wrong: $picked"
    [[ $(grep -v full-screen <<<"$picked" | cut -d: -f1 | xargs) == "${beneath[$place]:+${beneath[$place]} }$shader" ]] ||
        fail "at $place a neighbour is named: $picked"
done <"$root/tests/game/places.tsv"

ask --screenshot="$scratch/picture.png"
game_save "$scratch/after.ppm"
game_stop
"$inspect" compare "$scratch/before.ppm" "$scratch/after.ppm" 1
"$inspect" compare "$scratch/before.ppm" "$scratch/picture.png" 1
