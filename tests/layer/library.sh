#!/usr/bin/env bash
# The layer is a quiet guest: one export, libc and libm alone, and under 1.5 MB.
# shellcheck source=tests/common/checks.sh
. "$(dirname "$0")/../common/checks.sh"

for layer in "$@"; do
    exports=$(nm -D --defined-only --format=just-symbols "$layer")
    [[ $exports == vkNegotiateLoaderLayerInterfaceVersion ]] || fail "$layer exports: $exports"
    needs_only_libc "$layer" || fail "$layer needs more than libc"
    strip -o stripped "$layer"
    size=$(stat -c %s stripped)
    echo "$layer: $size bytes stripped"
    ((size < 1500000)) || fail "that is too large"
done
