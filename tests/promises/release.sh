# shellcheck shell=bash
# What the tests of the promises share.
# shellcheck source=tests/common/checks.sh
. "$(dirname "${BASH_SOURCE[0]}")/../common/checks.sh"

export LC_ALL=C
release=3bfabf3

# Puts the release's sources in the folder released/.
unpack_release() {
    mkdir released
    git -C "$root" cat-file -e "$release^{commit}" 2>/dev/null || skip "the history back to $release is missing"
    git -C "$root" archive $release shaderc-lite layer json | tar -xC released
}
