# shellcheck shell=bash
# What the tests of the promises share. Each is given a build tree.
# shellcheck source=tests/compiler/checks.sh
. "$(dirname "${BASH_SOURCE[0]}")/../compiler/checks.sh"

export LC_ALL=C
release=3bfabf3
build=$1
root=$here/../..
scl=$build/bin/shaderc-lite
liveshader=$build/bin/liveshader

skip() {
    echo "Skipped: $1 is missing"
    exit 77
}

# Puts the release's sources in the folder released/.
unpack_release() {
    mkdir released
    git -C "$root" cat-file -e "$release^{commit}" 2>/dev/null || skip "the history back to $release"
    git -C "$root" archive $release shaderc-lite layer json | tar -xC released || exit 1
}
