#!/usr/bin/env bash
# Edits the fragment shader of vkcube, which knows nothing of us and records its commands once.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need Xvfb vkcube

# vkcube puts its window at (100, 100).
start_x_server 164x164 -fbdir .

# shows RRGGBB: whether the screen has a patch of that colour.
shows() {
    (($(tail -c $((164 * 164 * 4)) Xvfb_screen0 | od -An -v -w4 -tx4 | grep -c "$1\$") > 100))
}

lacks() {
    ! shows "$1"
}

"$liveshader" --validate --edit edits -- vkcube --width 64 --height 64 >log 2>&1 &
cube=$!
wait_until grep -qs fragment edits/dump/index.tsv
wait_until shows 333333
hash=$(awk '$2 == "fragment" { print $1; exit }' edits/dump/index.tsv)
lacks 00ff00 || fail "the cube is green already"

printf '#version 450\nlayout(location = 0) out vec4 color;\nvoid main() { color = vec4(0, 1, 0, 1); }\n' \
    >"edits/$hash.frag"
wait_until shows 00ff00
wait_until grep -q "reloaded $hash.frag" log

sed -i 's/color = /colour = /' "edits/$hash.frag"
wait_until grep -q "$hash.frag:3:15: error" log
shows 00ff00 || fail "the last good shader is gone"

sed 's/^; Version: 1.0/; Version: 1.5/' "edits/dump/$hash.spvasm" |
    sed 's/^ *OpEntryPoint.*/& %tex/' >"edits/$hash.spvasm"
wait_until grep -q "spvasm: error: it is SPIR-V 1.5" log

touch "edits/$hash.paint"
wait_until shows ff00ff
rm "edits/$hash".*
wait_until lacks ff00ff
lacks 00ff00 || fail "the original is not back"
kill -0 $cube || fail "vkcube has ended"
# vkcube reuses its semaphores too soon, with or without the layer.
! grep "Validation Error" log | grep -v pSignalSemaphores-00067 || fail "the validation layer complains"
