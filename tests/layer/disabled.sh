#!/usr/bin/env bash
# A recent loader heeds DISABLE_LIVESHADER only until the layer is asked for by name, so the layer must too.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"
need Xvfb vkcube
start_x_server 400x400

# lavapipe leaks when it is unloaded.
export ASAN_OPTIONS=detect_leaks=0

# cube FOLDER VARIABLE...
cube() {
    "$liveshader" --dump-dir="$1" -- env VK_INSTANCE_LAYERS=VK_LAYER_LIVESHADER_translate "${@:2}" \
        vkcube --c 1 --width 64 --height 64 || fail "vkcube failed"
}

cube enabled
[[ -e enabled/index.tsv ]] || fail "the layer does not dump"
cube disabled DISABLE_LIVESHADER=1
[[ ! -e disabled/index.tsv ]] || fail "the layer dumps although it is disabled"
