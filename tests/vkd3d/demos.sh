#!/usr/bin/env bash
# vkd3d's demos draw through the layer, and the triangle is the same picture as without it.
# usage: demos.sh LAUNCHER
set -euo pipefail
launcher=$1
for tool in Xvfb vkd3d-triangle vkd3d-gears; do
    command -v "$tool" >/dev/null || { echo "$tool is missing"; exit 77; }
done

work=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; wait; rm -rf "$work"' EXIT
mkfifo "$work/display"
Xvfb -displayfd 3 -screen 0 800x600x24 -fbdir "$work" -nocursor -noreset -nolisten tcp 3>"$work/display" &
read -r number <"$work/display"
export DISPLAY=:$number

pixels() {
    tail -c $((800 * 600 * 4)) "$work/Xvfb_screen0"
}

is_blank() {
    cmp -s <(pixels) "$work/blank"
}

is_drawn() {
    (($(pixels | od -An -w4 -tx4 | sort -u | wc -l) > 10))
}

wait_until() {
    for _ in {1..300}; do
        "$1" && return
        sleep 0.1
    done
    echo "the screen never came to pass $1" >&2
    cat "$work"/*.log >&2
    return 1
}

# capture NAME COMMAND...: keeps the first picture that the command draws, and its log.
capture() {
    "${@:2}" >"$work/$1.log" 2>&1 &
    wait_until is_drawn
    sleep 0.3
    pixels >"$work/$1"
    kill $!
    wait $! || true
    wait_until is_blank
}

expect_translations() {
    cat "$work/$1.log"
    grep -qi 'dxbc.*vertex' "$work/$1.log"
    grep -qi 'dxbc.*fragment' "$work/$1.log"
}

pixels >"$work/blank"
capture plain vkd3d-triangle
export LIVESHADER_LOG=info
capture triangle "$launcher" --vkd3d -- vkd3d-triangle
expect_translations triangle
cmp "$work/plain" "$work/triangle"
capture gears "$launcher" --vkd3d -- vkd3d-gears
expect_translations gears
