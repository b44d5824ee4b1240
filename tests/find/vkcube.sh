#!/usr/bin/env bash
# Asks vkcube, which records its commands once; and finds it among other processes and leftovers.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need Xvfb vkcube jq file
start_x_server 400x400

# Far too long for the address of a socket.
edits=$scratch/$(printf 'a long name %.0s' {1..15})

ask() {
    "$liveshader" --edit="$edits" "$@"
}

# start_cube SIZE
start_cube() {
    "$liveshader" --validate --edit="$edits" -- vkcube --width "$1" --height "$1" >>log 2>&1 &
    cube=$!
}

draws_at() {
    [[ $(ask --drawn 2>&1 | cut -f4 | uniq) == "$1x$1" ]]
}

sockets_are() {
    [[ $(find "$edits/.game" -type s 2>/dev/null | wc -l) == "$1" ]]
}

start_cube 100
wait_until draws_at 100
wait_until grep -qs fragment "$edits/dump/index.tsv"
fragment=$(awk '$2 == "fragment" { print $1; exit }' "$edits/dump/index.tsv")
[[ $(ask --drawn | cut -f2,3 | xargs) == "vert 1 frag 1" ]] || fail "the frame is $(ask --drawn)"
for _ in 1 2; do
    expect 0 "$fragment"$'\tfrag\t1\t100x100\tlikeliest' ask --pick=50,50
    [[ -z $(ask --pick=1,1) && $(ask --json --pick=1,1) == "[]" ]] || fail "the background has a shader"
done
[[ $(ask --json --pick=50,50 | jq -r '.[] | select(.likeliest) | "\(.hash) \(.stage) \(.width)"') == "$fragment frag 100" ]] ||
    fail "the JSON is wrong"
expect 1 "100,3 is outside the picture, which is 100 by 100" ask --pick=100,3
expect 0 '"width": 100' ask --json --screenshot=cube.png
expect 0 "PNG image data, 100 x 100" file cube.png
expect 1 "cannot write absent/cube.png" ask --screenshot=absent/cube.png

# The larger window answers, though the other's process is stopped.
small=$cube
start_cube 140
wait_until draws_at 140
kill -STOP "$small"
answered=true
draws_at 140 || answered=false
kill -CONT "$small"
$answered || fail "a stopped process keeps the other from answering"

kill -KILL "$cube"
wait "$cube" 2>/dev/null || true
wait_until draws_at 100
rm -r "$edits/.game"
wait_until draws_at 100

kill -KILL "$small" || fail "vkcube has ended"
wait "$small" 2>/dev/null || true
sockets_are 1 || fail "a killed game should have left its socket"
expect 1 "no game is running" ask --drawn
"$liveshader" --edit="$edits" -- vkcube --c 3 >>log 2>&1
sockets_are 0 || fail "a socket is left"

# vkcube reuses its semaphores too soon, with or without the layer.
! grep "Validation Error" log | grep -v pSignalSemaphores-00067 || fail "the validation layer complains"
