# shellcheck shell=bash
# Runs the player under real DXVK, in the set-ups of the test game. A test sources this file:
#
#   prepare_cases SHADER...                       # DXBC or listings
#   play heaps theirs                             # a set-up, a name for the results, then a command to run it with
#   play heaps ours "$liveshader" --dxvk --
#   compare_results theirs ours                   # prints a line for each case that differs
# shellcheck source=tests/game/game.sh
. "$(dirname "${BASH_SOURCE[0]}")/../game/game.sh"

game_dir=$scratch/player
cases=$game_dir/shaders
mkdir -p "$cases"
ln -s "$build_dir"/fit/player/game{,.exe} "$game_dir"
# One thread, so that the order of atomics and of writes that race is the same in each run.
export LP_NUM_THREADS=1
export VK_LAYER_ENABLE_MESSAGE_LIMIT=false
device=()

# From now on, lavapipe answers as other devices do: see other_device.c.
use_other_device() {
    local manifest=$scratch/other_device.json
    sed "s|\("'"library_path"'"\).*|\1: \"$build_dir/fit/libfit-other-device.so\"|" \
        "$new_vulkan_dir"/share/vulkan/icd.d/lvp_icd.*.json >"$manifest"
    device=(env "VK_ICD_FILENAMES=$manifest" "VK_DRIVER_FILES=$manifest" "REAL_DRIVER=$new_vulkan_dir/lib/libvulkan_lvp.so")
}

# Each line of $scratch/index is a case's name, its source hash, and its names under DXVK 2 and 3.
prepare_cases() {
    local shader name
    for shader; do
        name=$(basename "$(dirname "$shader")")-$(basename "${shader%.*}")
        echo "$name $("$build_dir/bin/fit-prepare" "$shader" "$cases/$name")"
    done >>"$scratch/index"
    "$build_dir/bin/shaderc-lite" --assemble -o "$cases/alone.vs.dxbc" "$root/tests/fit/alone.asm"
    touch "$scratch/idle"
}

last_case() {
    sed -n 's/\r//; s/^case //p' "$game_log" | tail -n 1
}

# On some data a shader never ends. Fails if the player dies, or stays at one case for $PATIENCE seconds.
play_until_stuck() {
    local at='' since=$SECONDS
    set -m
    (game_exec "$@") &>>"$game_log" </dev/null &
    game_pid=$!
    set +m
    while ! timeout 1 tail --pid="$game_pid" -s 0.05 -f /dev/null; do
        [[ $at == "$(last_case)" ]] || { at=$(last_case) && since=$SECONDS; }
        [[ -z $at ]] || ((SECONDS - since < ${PATIENCE:-240})) || kill -KILL -- "-$game_pid"
    done
    local status=0
    wait "$game_pid" || status=$?
    game_pid=''
    [[ ! -d $scratch/prefix ]] || WINEPREFIX=$scratch/prefix wineserver -k || true
    return "$status"
} 2>/dev/null

# play SET-UP NAME [COMMAND...]: leaves the results and the log in $scratch/NAME. A case that stopped the player is
# listed in its file "stopped". Those of $scratch/idle are not run.
play() {
    local results=$scratch/$2 stuck
    game_prepare "$1"
    mkdir "$results"
    : >"$game_log"
    : >"$results/stopped"
    awk 'FILENAME ~ /idle$/ { idle[$1] = " idle"; next } { print $1 idle[$1] }' "$scratch/idle" "$scratch/index" >"$cases/cases"
    until play_until_stuck "$1" "${device[@]}" "${@:3}"; do
        stuck=$(last_case)
        if [[ -z $stuck ]] || grep -qxF "$stuck" "$results/stopped"; then fail "the player does not run"; fi
        echo "$stuck" >>"$results/stopped"
        : >"$cases/$stuck.result"
        awk -v stuck="$stuck" 'seen { print } $1 == stuck { seen = 1 }' "$cases/cases" >"$scratch/rest"
        mv "$scratch/rest" "$cases/cases"
    done
    mv "$cases"/*.result "$results"
    tr -d '\r' <"$game_log" >"$results/log"
}

compare_results() {
    local result name difference
    for result in "$scratch/$1"/*.result; do
        name=$(basename "$result" .result)
        grep -qxF "$name" "$scratch/idle" ||
            difference=$("$build_dir/bin/fit-compare" "$result" "$scratch/$2/$name.result") || echo "$name: $difference"
    done
}

# validation_errors NAME SPREAD: each case and broken rule. With SPREAD 1, it counts for the cases on either side too.
validation_errors() {
    awk -v spread="$2" '
        $1 == "case" { names[++count] = $2 }
        /^Validation Error/ && !/VkDeviceCreateInfo-pNext-pNext/ { broken[count, $4] }
        END {
            for (key in broken) {
                split(key, part, SUBSEP)
                for (i = part[1] - spread; i <= part[1] + spread; i++) print names[i], part[2]
            }
        }' "$scratch/$1/log" | sort -u
}

# DXVK's own modules and calls break a few rules, and it compiles on threads that may lag by a case. Prints what only
# the second run has.
new_validation_errors() {
    comm -13 <(validation_errors "$1" 1) <(validation_errors "$2" 0)
}
