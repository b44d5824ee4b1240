#!/usr/bin/env bash
# The layer is a quiet guest: one export, libc and libm alone, and under 1.5 MB.
# shellcheck source=tests/layer/common.sh
. "$(dirname "$0")/common.sh"

for layer in "${@:2}"; do
    exports=$(nm -D --defined-only --format=just-symbols "$layer")
    [[ $exports == vkNegotiateLoaderLayerInterfaceVersion ]] || fail "$layer exports: $exports"
    others=$(readelf -d "$layer" | grep NEEDED | grep -Ev '\[(lib[cm]\.so|ld-linux)' || true)
    [[ -z $others ]] || fail "$layer needs: $others"
    strip -o stripped "$layer"
    size=$(stat -c %s stripped)
    echo "$layer: $size bytes stripped"
    ((size < 1500000)) || fail "that is too large"
done
