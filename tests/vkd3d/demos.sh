#!/usr/bin/env bash
# vkd3d's demos draw through the layer, and the triangle is the same picture as without it.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need Xvfb vkd3d-triangle vkd3d-gears
start_x_server 800x600 -fbdir . -nocursor

pixels() {
    tail -c $((800 * 600 * 4)) Xvfb_screen0
}

is_blank() {
    cmp -s <(pixels) blank
}

# A picture may arrive in parts. Each demo's window is 300 by 300, and none of the triangle's is black.
is_drawn() {
    pixels | od -An -v -w4 -tx4 | awk -v least="$1" '
        !/000000$/ { lit++; colours += !seen[$1]++ } END { exit !(lit >= least && colours > 10) }'
}

clean_up() {
    (($1 == 0)) || cat ./*.log >&2
}

# capture NAME LIT-PIXELS COMMAND...: keeps the first picture that the command draws, and its log.
capture() {
    "${@:3}" >"$1.log" 2>&1 &
    wait_until is_drawn "$2"
    pixels >"$1"
    kill $!
    wait $! || true
    wait_until is_blank
}

expect_translations() {
    cat "$1.log"
    grep -qi 'dxbc.*vertex' "$1.log"
    grep -qi 'dxbc.*fragment' "$1.log"
}

pixels >blank
capture plain $((300 * 300)) vkd3d-triangle
export LIVESHADER_LOG=info
capture triangle $((300 * 300)) "$liveshader" --vkd3d -- vkd3d-triangle
expect_translations triangle
cmp plain triangle
capture gears 1 "$liveshader" --vkd3d -- vkd3d-gears
expect_translations gears
